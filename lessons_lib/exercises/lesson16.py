"""Comparing many learners."""

from itertools import combinations, product

import numpy as np

from lessons_lib._language import N_
from lessons_lib._types import Array
from lessons_lib.exercises._judging import SLIP, Case, Examples, Exercise, Mistake
from lessons_lib.exercises._simulation import Simulation


def _tables() -> list[Case]:
    tables = [
        [[0.3, 0.1, 0.2], [0.4, 0.2, 0.5]],
        [[0.1, 0.2, 0.2], [0.3, 0.3, 0.4]],
        [[0.2, 0.2, 0.2, 0.1], [0.5, 0.1, 0.3, 0.3], [0.05, 0.4, 0.2, 0.1]],
    ]
    return [{"table": np.array(table)} for table in tables]


def _mean_ranks(table: Array, tie: float = 0.5) -> Array:
    """`tie` is how much of a place each equal rival costs."""
    own, rivals = table[:, :, None], table[:, None, :]
    return (1 + (rivals < own).sum(axis=2) + tie * ((rivals == own).sum(axis=2) - 1)).mean(axis=0)


def _by_sorting(table: Array) -> Array:
    return table.argsort(axis=1).argsort(axis=1).mean(axis=0)


_SHARE_TIES = N_("Tied learners must share the mean of their places: 2 and 3 become 2.5 and 2.5.")
_FROM_ONE = N_("Your ranks start at 0. The best learner has rank 1.")

MEAN_RANKS = Examples(
    right=_mean_ranks,
    cases=_tables,
    mistakes=[
        Mistake(
            lambda table: _mean_ranks(-table),
            N_("You give rank 1 to the highest value. These are errors, so the lowest is best."),
        ),
        Mistake(lambda table: _by_sorting(table) + 1, _SHARE_TIES, SLIP),
        Mistake(lambda table: _mean_ranks(table, tie=0), _SHARE_TIES, SLIP),
        Mistake(lambda table: _mean_ranks(table, tie=1), _SHARE_TIES, SLIP),
        Mistake(_by_sorting, _FROM_ONE),
        Mistake(lambda table: _mean_ranks(table) - 1, _FROM_ONE),
        Mistake(
            lambda table: table.argsort(axis=1).mean(axis=0) + 1,
            N_("argsort says which learner is in each place, not which place each learner has."),
        ),
        Mistake(
            lambda table: _mean_ranks(table.mean(axis=0, keepdims=True)),
            N_("You average the errors and then rank. Rank each row first, and then average."),
        ),
        Mistake(
            lambda table: np.full(table.shape[1], (len(table) + 1) / 2),
            N_("You rank down the columns. Rank the learners within each row, with axis=1."),
        ),
        Mistake(
            lambda table: _mean_ranks(table) * len(table),
            N_("Those are the sums of the ranks. Divide by the number of data sets."),
            SLIP,
        ),
    ],
)


def _fields() -> list[Case]:
    rows = [
        ([1.0, 2.125, 2.875], 4, 2.344),
        ([2.875, 1.0, 2.125], 10, 2.344),
        ([3.1, 1.4, 4.6, 2.2, 3.7], 12, 2.728),
        ([2.4, 2.6, 1.9, 3.1], 5, 2.569),
        ([3.5, 1.25, 2.3, 2.95], 40, 2.569),
        ([1.0, 2.125, 2.875], 8, 2.052),  # the next differs only in q, which is for 5%, not 10%
        ([1.0, 2.125, 2.875], 8, 2.344),
    ]
    rng = np.random.default_rng(16)
    for k, n in rng.integers([3, 4], [9, 30], size=(40, 2)).tolist():
        ranks = rng.permutation(np.linspace(1, k, k) + rng.uniform(-0.45, 0.45, k)).clip(1, k)
        rows.append((ranks.round(2).tolist(), n, round(rng.uniform(1.7, 3.6), 3)))
    return [{"ranks": np.array(ranks), "N": n, "q": q} for ranks, n, q in rows]


def _cd(k: int, n: int, q: float) -> float:
    return float(q * np.sqrt(k * (k + 1) / (6 * n)))


def _apart(ranks: Array, yardstick: float) -> int:
    return int(sum(abs(a - b) > yardstick for a, b in combinations(ranks, 2)))


COUNT_DIFFERENT = Examples(
    right=lambda r, n, q: _apart(r, _cd(len(r), n, q)),
    cases=_fields,
    mistakes=[
        Mistake(
            lambda r, n, q: 2 * _apart(r, _cd(len(r), n, q)),
            N_("You count each pair twice, once in each order."),
            SLIP,
        ),
        Mistake(
            lambda r, n, q: _apart(r, _cd(len(r), n, q) / 2),
            N_("Compare each gap with the whole critical difference, not with half of it."),
        ),
        Mistake(
            lambda r, n, q: _apart(r, _cd(len(r), 2 * n, q)),
            N_("Under the root you divide by 12N. A gap between two ranks varies more: use 6N."),
            SLIP,
        ),
        Mistake(
            lambda r, n, q: _apart(r, _cd(len(r), n, 1)),
            N_("You never use q. The critical difference is q times the root."),
        ),
        Mistake(
            lambda r, n, q: _apart(r, _cd(n, len(r), q)),
            N_("k and N are swapped. k is the number of learners, and N of data sets."),
        ),
        Mistake(
            lambda r, n, q: _apart(r, _cd(len(r), n, q) ** 2 / q),
            N_("You multiply q by the variance of a gap. Take its square root first."),
        ),
        *(
            Mistake(
                lambda r, n, q, sign=sign: sum(
                    sign * (b - a) > _cd(len(r), n, q) for a, b in combinations(r, 2)
                ),
                N_("The ranks are not sorted. Take the absolute value of each gap."),
            )
            for sign in (1, -1)
        ),
    ],
)


def _ranks_by_size(d: Array) -> Array:
    return np.argsort(np.argsort(abs(d))) + 1


def _leads(d: Array, weights: Array) -> tuple[Array, float]:
    """The first learner's lead under every run of tosses, and its real lead."""
    return np.array(list(product([-1, 1], repeat=len(d)))) @ weights, float(np.sign(d) @ weights)


def _as_lopsided(d: Array, weights: Array, margin: float = -1e-9) -> float:
    tossed, real = _leads(d, weights)
    return float(np.mean(abs(tossed) > abs(real) + margin))


def _on_one_side(d: Array, side: float) -> float:
    tossed, real = _leads(d, _ranks_by_size(d))
    return float(np.mean(side * tossed >= side * real))


def _toss_outcomes(d: Array) -> tuple[Array, Array]:
    p = _as_lopsided(d, _ranks_by_size(d))
    return np.array([1.0, 0.0]), np.array([p, 1 - p])


_ONE_SIDE = N_("You count a lead for only one of the learners. Either may be the lopsided winner.")

TOSS_P_VALUE = Simulation(
    outcomes=_toss_outcomes,
    cases=[
        {"d": np.array(d)}
        for d in (
            [0.05, -0.02, 0.01, 0.08],
            [-0.03, 0.3, -0.02, -0.01, -0.04, -0.05],
            [-0.06, 0.01, -0.05, 0.02, 0.03, -0.04],
            [0.02, 0.07, 0.04],
        )
    ],
    mistakes=[
        *(Mistake(lambda d, side=side: _on_one_side(d, side), _ONE_SIDE) for side in (1, -1)),
        Mistake(lambda d: _as_lopsided(d, _ranks_by_size(d)) / 2, _ONE_SIDE),
        Mistake(
            lambda d: _as_lopsided(d, _ranks_by_size(d), margin=0.5),
            N_("A replay that is exactly as lopsided counts too. Compare with >=."),
            SLIP,
        ),
        Mistake(
            lambda d: _as_lopsided(d, np.ones(len(d))),
            N_("You count wins. Weigh each win by the rank of its size."),
        ),
        Mistake(
            lambda d: _as_lopsided(d, abs(d)),
            N_("You add up the differences themselves, so one large one rules. Use their ranks."),
        ),
        Mistake(
            lambda d: _as_lopsided(d, np.argsort(np.argsort(d)) + 1),
            N_("You rank the differences with their signs. Rank their sizes, abs(d)."),
        ),
        Mistake(
            lambda d: _as_lopsided(d, np.argsort(abs(d)) + 1),
            N_("One argsort says which difference is in each place. A second gives the ranks."),
        ),
    ],
)


def _families() -> list[Case]:
    rows = [
        [0.04, 0.01, 0.015],
        [0.03, 0.04, 0.005, 0.01],
        [0.6, 0.02, 0.7],
        [0.02, 0.3, 0.02, 0.001, 0.25],
        [0.03],
    ]
    return [{"p": np.array(row)} for row in rows]


def _places(p: Array) -> Array:
    """How many p-values come before each one, from the smallest up."""
    return np.argsort(np.argsort(p))


def _multiplied(p: Array) -> Array:
    return np.asarray(p * (len(p) - _places(p)))


def _lifted(p: Array, products: Array, cap: float = 1) -> Array:
    """Each product, raised to the largest that belongs to a smaller p-value."""
    return np.minimum(np.maximum.accumulate(products[np.argsort(p)]), cap)[_places(p)]


def _holm(p: Array) -> Array:
    return _lifted(p, _multiplied(p))


_NEVER_FALL = N_("A result may not fall below that of a smaller p-value. Keep the largest so far.")

HOLM = Examples(
    right=_holm,
    cases=_families,
    mistakes=[
        *(
            Mistake(
                lambda p, cap=cap: np.minimum(p * len(p), cap),
                N_("You multiply them all by n. Holm's factor drops by one at each step."),
            )
            for cap in (1, np.inf)
        ),
        Mistake(lambda p: np.minimum(_multiplied(p), 1), _NEVER_FALL),
        Mistake(_multiplied, _NEVER_FALL),
        Mistake(
            lambda p: np.array([_multiplied(p)[p >= own].min() for own in p]),
            N_("You lower a result to match a later one. Raise the later one instead."),
        ),
        Mistake(
            lambda p: _lifted(p, p * (_places(p) + 1)),
            N_("Your factors run the wrong way. The smallest p-value gets the largest, n."),
        ),
        Mistake(
            lambda p: _lifted(p, _multiplied(p) - p),
            N_("Your factors are one too small. They run from n down to 1."),
            SLIP,
        ),
        Mistake(
            lambda p: _lifted(np.arange(len(p)), p * np.arange(len(p), 0, -1)),
            N_("The p-values are not sorted. Work from the smallest up."),
        ),
        Mistake(
            lambda p: np.sort(_holm(p)),
            N_("Your results are sorted. Put each back where its p-value stood."),
            SLIP,
        ),
        Mistake(
            lambda p: np.sort(_holm(p))[np.argsort(p)],
            N_("Indexing by the order again does not undo the sort. Assign to corrected[order]."),
            SLIP,
        ),
        Mistake(
            lambda p: _lifted(p, _multiplied(p), cap=np.inf),
            N_("A p-value cannot exceed 1. Cap the results with np.minimum."),
            SLIP,
        ),
    ],
)

EXERCISES = [
    Exercise(
        "mean_ranks",
        MEAN_RANKS,
        N_("With shared ties, every row's ranks have the same total."),
        ready_made=["friedman_test", "nemenyi_test"],
    ),
    Exercise("count_different", COUNT_DIFFERENT, N_("One yardstick serves for all the pairs.")),
    Exercise(
        "toss_p_value",
        TOSS_P_VALUE,
        N_("Try it on the lesson's d, with n=100_000, against wilcoxon_test."),
        ready_made=["wilcoxon_test"],
    ),
    Exercise("holm", HOLM, N_("It needs only p-values, so it can follow any test.")),
]
