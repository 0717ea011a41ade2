"""How far a cell's unclear solutions could move its metrics, were each given a strategy."""

from collections import Counter
from collections.abc import Callable, Iterable

from simstud.metrics.measures import (
    STRATEGY_METRICS,
    Counts,
    Shares,
    Values,
    chance_kept,
    majority,
    measure,
    overlap_kept,
)


def bounds(counts: Counts, unclear: int, shares: Shares, n: int | None = None) -> tuple[Values, Values]:
    """The least and the most of each metric over every way to label the unclear solutions."""
    outcomes = [measure(extreme, shares, n) for extreme in _extremes(counts, unclear, shares, n)]
    known = {m: [value for o in outcomes if (value := o[m]) is not None] for m in STRATEGY_METRICS}
    return (
        {metric: min(values, default=None) for metric, values in known.items()},
        {metric: max(values, default=None) for metric, values in known.items()},
    )


def _extremes(counts: Counts, unclear: int, shares: Shares, n: int | None) -> list[Counts]:
    """The labellings that between them reach both ends of every metric."""
    if not unclear:
        return [counts]
    total = sum(counts.values()) + unclear
    kept = min(n or total, total)
    unused = "?" * (1 + max(map(len, [*counts, *shares]), default=0))
    commonest = max(counts, key=counts.__getitem__, default=unused)
    extremes: list[Counts] = [
        {**counts, **{f"{unused}{i}": 1 for i in range(unclear)}},
        {**counts, commonest: counts.get(commonest, 0) + unclear},
    ]
    if shares:
        top = majority(shares)
        extremes += [
            _allot(counts, unclear, shares, lambda _, count: chance_kept(count, total, kept)),
            _allot(counts, unclear, top, lambda name, count: top[name] * chance_kept(count, total, kept)),
            _allot(
                counts, unclear, shares, lambda name, count: overlap_kept(count, total, kept, shares[name])
            ),
        ]
    return extremes


def _allot(counts: Counts, unclear: int, names: Iterable[str], worth: Callable[[str, int], float]) -> Counts:
    """Give each solution to the strategy that gains most, which is optimal since returns diminish."""
    allotted = Counter(counts)

    def gain(name: str) -> float:
        return worth(name, allotted[name] + 1) - worth(name, allotted[name])

    gains = {name: gain(name) for name in names}
    for left in reversed(range(unclear)):
        best = max(gains, key=gains.__getitem__)
        allotted[best] += 1
        if left:
            gains[best] = gain(best)
    return allotted
