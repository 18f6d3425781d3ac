"""Each remedy, on seeds that the lesson does not use."""

import numpy as np
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import Ridge
from sklearn.svm import SVC

from lessons_lib.learners import PolynomialRidge


def test_a_simpler_model_and_a_penalty_help_and_an_overdose_underfits(lesson):
    wild, simple, penalised, flat = (
        np.median(lesson.wave_errors(PolynomialRidge(degree, alpha), range(100, 200)))
        for degree, alpha in [(12, 0), (3, 0), (12, 0.01), (12, 100)]
    )
    assert max(simple, penalised) < 0.2 < 0.5 < flat < wild


def test_the_best_penalty_lies_where_the_lesson_says(lesson):
    def error(lam):
        return np.median(lesson.wave_errors(PolynomialRidge(12, lam), range(100, 150)))

    assert 0.001 <= min(lesson.lambdas, key=error) <= 0.1


def test_useless_readings_need_fewer_features_and_not_a_penalty(lesson):
    def error(**remedy):
        return np.median(lesson.diary_errors(**remedy, seeds=range(100, 150)))

    assert error(k=3) < 0.14 < 0.25 < error(k=1) < error()
    assert min(error(lam=lam) for lam in (1e-4, 1e-3, 0.01, 0.1, 1, 10)) > 0.3


def test_the_three_features_kept_are_mostly_x_its_cube_and_a_reading(lesson):
    choices = [SelectKBest(f_regression, k=3).fit(*lesson.diary(20, s)) for s in range(100, 200)]
    powers = [choice.get_support()[:3].tolist() for choice in choices]
    assert powers.count([True, False, True]) > 55


def test_the_diary_has_the_polynomials_scale(lesson):
    X = lesson.diary(2000, 100)[0]
    assert np.allclose(np.abs(X).max(axis=0), 1, atol=0.02) and X[:, 0].min() < -0.98


def test_the_useless_readings_fit_the_noise_with_small_weights(lesson):
    weights = [Ridge(alpha=0).fit(*lesson.diary(20, seed)).coef_ for seed in range(100, 150)]
    sizes = np.median(np.abs(weights), axis=0)
    assert sizes[[0, 2]].min() > 5 * sizes[3:].max()


def test_one_pixel_upsets_the_svm_until_it_has_seen_moved_copies(lesson):
    for seed in range(3):
        rows = np.random.default_rng(seed).permutation(1000)[:100]
        X, y = lesson.pixels[rows], lesson.digit[rows]
        plain, augmented = (
            1 - SVC(C=10).fit(*training).score(lesson.X_moved, lesson.y_moved)
            for training in [(X, y), (lesson.with_shifts(X), np.tile(y, 5))]
        )
        assert augmented < 0.15 < 0.45 < plain


def test_moved_copies_help_and_mirrored_ones_hurt(lesson):
    plain, moved, mirrored = (
        np.array([lesson.digit_error(augment, seed) for seed in range(20, 30)])
        for augment in (lambda X: X, lesson.with_shifts, lesson.with_mirrors)
    )
    assert np.mean(moved < plain) > 0.8 and np.mean(mirrored > plain) > 0.8
    assert 0.15 < 1 - np.median(moved) / np.median(plain) < 0.35


def stopped_early(runs):
    return np.array([test[validation.argmin()] for _training, validation, test in runs])


def test_early_stopping_helps_in_every_run(lesson):
    runs = [lesson.watch(lesson.Network(seed), seed) for seed in range(20, 24)]
    training, validation, test = np.swapaxes(runs, 0, 1)
    assert np.all(training[:, -1] <= 0.02) and np.all(stopped_early(runs) < test[:, -1])
    assert validation[:, -1].mean() > validation.mean(axis=0).min() + 0.02


def test_dropout_helps_no_more_than_early_stopping_and_an_overdose_hurts(lesson):
    other = {
        rate: [lesson.watch(lesson.Network(seed, rate), seed) for seed in range(20, 26)]
        for rate in lesson.rates
    }
    for history in (lesson.history, other):
        curves = {rate: np.mean(runs, axis=0)[1] for rate, runs in history.items()}
        best = min(curve[-1] for curve in curves.values())
        dropped = min(np.mean(runs, axis=0)[2, -1] for runs in history.values())
        assert stopped_early(history[0]).mean() < dropped + 0.01
        assert best + 0.03 < curves[0][-1] < curves[0.95][-1]


def test_both_remedies_start_from_the_same_runs(lesson):
    assert np.array_equal(lesson.history[0], lesson.runs)


def test_the_crosses_belong_to_the_first_run(lesson):
    (X, y), *_others = lesson.careless_split(np.random.default_rng(0))
    assert np.mean(lesson.replay.predict(X) != y) == lesson.runs[0][0, -1]
    assert lesson.memorised[30].sum() < 7 and lesson.memorised[500].all()


def test_keeping_one_feature_loses_about_half_of_the_gain(lesson):
    every, three, one = (
        np.median(lesson.diary_errors(k, seeds=range(100, 300))) for k in (15, 3, 1)
    )
    assert 0.3 < (one - three) / (every - three) < 0.7
