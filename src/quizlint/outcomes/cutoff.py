"""Chooses the risk at which the local judge flags, and tests that choice on unseen questions."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

FOLDS = 10


class Point(NamedTuple):
    """The questions flagged at one cut-off."""

    cutoff: float
    flagged: int
    found: int  # those of them that students rejected


class Scored(NamedTuple):
    risk: float  # inf for a question that is flagged whatever the cut-off, -inf for one never
    rejected: bool


class Recommendation(NamedTuple):
    fitted: Point
    held_out: Point  # each question under a cut-off that was chosen without it


def curve(questions: Sequence[Scored]) -> Iterator[Point]:
    """From the highest cut-off to the lowest."""
    flagged = found = 0
    for risk, tied in groupby(sorted(questions, reverse=True), lambda question: question.risk):
        rejections = [question.rejected for question in tied]
        flagged, found = flagged + len(rejections), found + sum(rejections)
        yield Point(risk, flagged, found)


def recommend(questions: Sequence[Scored], precision: float) -> Recommendation | None:
    """The cut-off that finds most at the given precision, if any reaches it."""
    if not (fitted := _choose(questions, precision)):
        return None
    # Dealt out in turn, so that each fold has its share of rejections.
    dealt = sorted(questions, key=lambda question: question.rejected)
    flagged: list[Scored] = []
    for fold in range(FOLDS):
        chosen = _choose([q for index, q in enumerate(dealt) if index % FOLDS != fold], precision)
        flagged += [q for q in dealt[fold::FOLDS] if q.risk >= (chosen.cutoff if chosen else inf)]
    found = sum(question.rejected for question in flagged)
    return Recommendation(fitted, Point(fitted.cutoff, len(flagged), found))


def _choose(questions: Sequence[Scored], precision: float) -> Point | None:
    points = [point for point in curve(questions) if point.cutoff > -inf]
    good = [point for point in points if point.found and point.found / point.flagged >= precision]
    if not good:
        return None
    best = max(good, key=lambda point: point.found)  # of equals, the first flags fewest
    below = max((point.cutoff for point in points if point.cutoff < best.cutoff), default=0.0)
    return best._replace(cutoff=_between(below, min(best.cutoff, 1.0)))


def _between(low: float, high: float) -> float:
    """A short number midway, so that neither neighbour sits on the edge."""
    rounded = (round((low + high) / 2, digits) for digits in range(2, 10))
    return next((number for number in rounded if low < number <= high), high)
