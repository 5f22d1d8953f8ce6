"""The few statistics that the reports need. Every interval is at 95%."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import erfc, exp, lgamma, log, log1p, sqrt
from statistics import fmean, variance
from typing import NamedTuple

_Z = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float | None = None
    high: float | None = None


class ZTest(NamedTuple):
    z: float
    p: float  # two-sided


def beta_cdf(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, by its hypergeometric series (DLMF 8.17.8)."""
    if not 0 < x < 1:
        return float(x >= 1)
    mirrored = x > (a + 1) / (a + b + 2)  # the terms shrink only on one side of this
    if mirrored:
        x, a, b = 1 - x, b, a
    total, term, step = 0.0, 1.0, 0
    while term > 1e-16 * total:
        total += term
        term *= x * (a + b + step) / (a + 1 + step)
        step += 1
    tail = total / a * exp(a * log(x) + b * log1p(-x) + lgamma(a + b) - lgamma(a) - lgamma(b))
    return 1 - tail if mirrored else tail


def proportion(hits: int, total: int) -> Estimate | None:
    """With Wilson's interval, which stays sensible for the handful that one rule flags."""
    if not total:
        return None
    centre = (hits + _Z**2 / 2) / (total + _Z**2)
    reach = _Z * sqrt(hits * (total - hits) / total + _Z**2 / 4) / (total + _Z**2)
    return Estimate(hits / total, max(0.0, centre - reach), min(1.0, centre + reach))


def f1(hits: int, mistakes: int) -> Estimate | None:
    """F1 rises with hits / (hits + mistakes), so that proportion's interval carries over."""
    overlap = proportion(hits, hits + mistakes)
    return overlap and Estimate(
        *(2 * bound / (1 + bound) for bound in overlap if bound is not None)
    )


def auc(rejected: Sequence[float], kept: Sequence[float]) -> Estimate | None:
    """The chance that a rejected question scores above a kept one, with DeLong's interval."""
    if not rejected or not kept:
        return None
    sides = (_placements(rejected, kept), _placements(kept, rejected))
    area = fmean(sides[0])
    if min(map(len, sides)) < 2:
        return Estimate(area)
    reach = _Z * sqrt(sum(variance(side) / len(side) for side in sides))
    return (
        Estimate(area, max(0.0, area - reach), min(1.0, area + reach)) if reach else Estimate(area)
    )


def z_test(first: float, second: float, size: int) -> ZTest:
    """Two proportions, each over `size` questions, as the paper compares them."""
    pooled = (first + second) / 2
    error = sqrt(2 * pooled * (1 - pooled) / size)
    z = (first - second) / error if error else 0.0
    return ZTest(z, erfc(abs(z) / sqrt(2)))


def _placements(scores: Sequence[float], others: Sequence[float]) -> list[float]:
    """For each score, the share of the others below it. Ties count half."""
    ranked = sorted(others)
    return [(bisect_left(ranked, s) + bisect_right(ranked, s)) / 2 / len(ranked) for s in scores]
