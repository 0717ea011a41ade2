from collections import Counter
from itertools import combinations, combinations_with_replacement, permutations, product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simstud.metrics.bounds import bounds
from simstud.metrics.measures import STRATEGY_METRICS, majority, measure, measure_students

quick = settings(max_examples=60, derandomize=True, deadline=None)
shares = st.lists(st.integers(1, 5), min_size=1, max_size=4).map(
    lambda sizes: {name: size / sum(sizes) for name, size in zip("abcd", sizes, strict=False)}
)
solutions = st.lists(st.sampled_from("abcxy"), max_size=7)


def test_appendix_e():
    students = {"punch:time": 0.476, "minutes": 0.286, "cups": 0.238}
    values = measure({"minutes": 1, "cups": 3, "x": 1, "y": 1, "z": 1}, students)
    assert values["n_strategies"] == 5
    assert values["cov_all"] == pytest.approx(2 / 3)
    assert values["cov_majority"] == 1 / 2
    assert round(values["tvd"], 3) == 0.619
    assert round(values["ood"], 3) == 0.429


def test_no_solutions_cover_nothing_and_have_no_distance():
    assert list(measure({}, {"a": 1.0}).values()) == [0, 0, 0, None, None]


def test_without_shares_only_the_count_is_known():
    assert list(measure({"a": 2, "b": 1}, {}).values()) == [2, None, None, None, None]


@pytest.mark.parametrize(
    ("sizes", "weights"),
    [
        ([0.51, 0.49], [1]),
        ([0.5, 0.3, 0.2], [1, 1]),
        ([0.5, 0.5], [1, 1]),
        ([0.4, 0.3, 0.3], [1, 0.5, 0.5]),
        ([0.25] * 4, [0.75] * 4),
        ([0.28, 0.22000000000000006, 0.2, 0.18, 0.12], [1, 1, 1]),
    ],
)
def test_a_majority_is_strictly_more_than_half(sizes, weights):
    assert list(majority(dict(enumerate(sizes))).values()) == weights


@quick
@given(shares, solutions)
def test_majority_coverage_is_the_mean_over_orders_of_tied_strategies(shares, labels):
    outcomes = []
    for order in permutations(shares):
        top = []
        for name in sorted(order, key=shares.get, reverse=True):
            if sum(shares[chosen] for chosen in top) < 0.5001:
                top.append(name)
        outcomes.append(len(set(top) & set(labels)) / len(top))
    assert measure(Counter(labels), shares)["cov_majority"] == pytest.approx(sum(outcomes) / len(outcomes))


@quick
@given(shares, solutions.filter(bool))
def test_tvd_is_half_the_absolute_differences_and_at_least_ood(shares, labels):
    values = measure(Counter(labels), shares)
    gaps = [abs(labels.count(name) / len(labels) - shares.get(name, 0)) for name in {*labels, *shares}]
    assert values["tvd"] == pytest.approx(sum(gaps) / 2, abs=1e-9)
    assert 0 <= values["ood"] <= values["tvd"] + 1e-9 <= 1 + 1e-9


@quick
@given(shares, solutions.filter(bool), st.integers(1, 8))
def test_equal_n_is_the_mean_over_every_subset(shares, labels, n):
    subsets = [measure(Counter(kept), shares) for kept in combinations(labels, min(n, len(labels)))]
    expected = {metric: sum(s[metric] for s in subsets) / len(subsets) for metric in STRATEGY_METRICS}
    assert measure(Counter(labels), shares, n) == pytest.approx(expected, abs=1e-9)


@quick
@given(shares, st.integers(1, 3))
def test_resampled_students_are_the_mean_over_every_class(shares, n):
    classes = [(prod(map(shares.get, c)), measure(Counter(c), shares)) for c in product(shares, repeat=n)]
    expected = {metric: sum(chance * v[metric] for chance, v in classes) for metric in STRATEGY_METRICS}
    assert measure_students(shares, n) == pytest.approx(expected, abs=1e-9)


def test_thousands_of_students_do_not_overflow():
    assert measure_students({"a": 0.5, "b": 0.5}, 5000)["tvd"] == pytest.approx(0.00564, abs=1e-5)


@quick
@given(shares, solutions, st.integers(1, 3), st.none() | st.integers(1, 5))
def test_bounds_are_the_extremes_over_every_labelling(shares, labels, unclear, n):
    labellings = combinations_with_replacement("abcdxy123", unclear)
    outcomes = [measure(Counter([*labels, *extra]), shares, n) for extra in labellings]
    for found, end in zip(bounds(Counter(labels), unclear, shares, n), (min, max), strict=True):
        assert found == pytest.approx({m: end(o[m] for o in outcomes) for m in STRATEGY_METRICS}, abs=1e-9)
