import numpy as np
import pytest


@pytest.mark.parametrize("seed", range(4))
def test_choosing_features_first_finds_skill_in_noise(lesson, seed):
    rng, y = np.random.default_rng(seed), np.arange(50) % 2
    runs = [lesson.selection_errors(rng.normal(size=(50, 5000)), y, rng) for _ in range(15)]
    leaky, repaired, new = np.mean(runs, axis=0)
    assert leaky < 0.01
    assert (repaired, new) == pytest.approx((0.5, 0.5), abs=0.07)


@pytest.mark.parametrize("seed", range(4))
def test_oversampling_first_hides_the_missed_watermelons(lesson, seed):
    rng = np.random.default_rng(seed)
    leaky, repaired, new = np.mean([lesson.oversampling_errors(rng) for _ in range(40)], axis=0)
    assert leaky < 0.02 and new > 0.3
    assert repaired == pytest.approx(new, abs=0.06)


def test_grunfelds_error_doubles_firm_by_firm(lesson):
    assert lesson.grouped / lesson.shuffled == pytest.approx(2, abs=0.25)


@pytest.mark.parametrize("seed", range(3))
def test_group_folds_match_the_error_on_new_firms(lesson, seed):
    rng = np.random.default_rng(seed)
    shuffled, grouped, new = np.mean([lesson.firm_errors(rng) for _ in range(20)], axis=0)
    assert shuffled < 0.6 * new
    assert grouped == pytest.approx(new, rel=0.15)


def test_only_folds_that_match_the_horizon_foresee_the_error(lesson):
    shuffled, five_folds, matched = lesson.estimates[-1]
    assert shuffled < 1 and five_folds < 0.6 * lesson.future[-1]
    assert matched == pytest.approx(lesson.future[-1], rel=0.2)
    assert np.ptp(lesson.forecast[~lesson.past]) < 1e-9


def test_matched_folds_miss_on_either_side(lesson):
    misses = lesson.estimates[:, 2] - lesson.future
    assert misses.min() < -1 and misses.max() > 1


@pytest.mark.parametrize("seed", range(4))
def test_oversampling_inflates_the_chances(lesson, seed):
    X, y = lesson.FruitStall(melon_share=0.1).sample(1000, np.random.default_rng(seed))
    plain, levelled = (
        lesson.LogisticRegression().fit(*rows).predict_proba(lesson.fruit)[:, 1].mean()
        for rows in [(X, y), lesson.oversampled(X, y)]
    )
    assert plain == pytest.approx(0.1, abs=0.02) and levelled > 0.17


@pytest.mark.parametrize("seed", range(5))
def test_the_refund_column_flatters_and_spoils_the_model(lesson, seed):
    rng = np.random.default_rng(seed)
    sold = lesson.sales(1000, rng)
    leaky, honest = (lesson.error_with(columns, *sold) for columns in ([0, 1, 2], [0, 1]))
    spoilt, sound = (lesson.error_on_the_stall(kept, *sold, rng) for kept in ([0, 1, 2], [0, 1]))
    assert leaky < 0.04 and spoilt > sound + 0.07
    assert honest == pytest.approx(sound, abs=0.03)


def test_the_oldest_block_pulls_the_ten_year_estimate_down(lesson):
    cv = lesson.time_splitters(10)[2]
    data = lesson.neighbours, lesson.dates, lesson.readings
    oldest, *later = lesson.cross_validate(*data, cv=cv, metric=lesson.rmse).scores
    assert oldest < 0.7 * lesson.future[-1] and oldest < min(later)
    train, test = next(cv.split(lesson.dates))
    assert 1960 < lesson.dates[test].mean() < 1970
    assert lesson.readings[train[-3:]].mean() > lesson.readings[test[:52]].mean() + 1
