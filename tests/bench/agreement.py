"""Adjusted mutual information of two partitions (Vinh, Epps and Bailey, 2010)."""

from collections import Counter
from math import exp, lgamma, log
from typing import Hashable, Iterable, Sequence


def entropy(sizes: Iterable[int], total: int) -> float:
    return -sum(size / total * log(size / total) for size in sizes)


def information(common: int, a: int, b: int, total: int) -> float:
    """The term of two groups, of sizes `a` and `b`, that have `common` members."""
    return common / total * log(total * common / (a * b))


def log_choose(n: int, k: int) -> float:
    return lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1)


def expected_information(a: int, b: int, total: int) -> float:
    """The same if the members are drawn at random."""
    return sum(
        information(n, a, b, total)
        * exp(log_choose(a, n) + log_choose(total - a, b - n) - log_choose(total, b))
        for n in range(max(1, a + b - total), min(a, b) + 1)
    )


def adjusted_mutual_information(left: Sequence[Hashable], right: Sequence[Hashable]) -> float:
    """1 for equal partitions, and about 0 for unrelated ones; normalised by the mean entropy."""
    total, rows, columns = len(left), Counter(left), Counter(right)
    found = sum(
        information(common, rows[row], columns[column], total)
        for (row, column), common in Counter(zip(left, right)).items()
    )
    expected = sum(
        times_a * times_b * expected_information(a, b, total)
        for a, times_a in Counter(rows.values()).items()
        for b, times_b in Counter(columns.values()).items()
    )
    mean_entropy = (entropy(rows.values(), total) + entropy(columns.values(), total)) / 2
    return (found - expected) / (mean_entropy - expected)
