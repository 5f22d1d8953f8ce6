"""When students' results reject a question: the paper's Content Improvement Service."""

from dataclasses import dataclass
from typing import NamedTuple

from quizlint.outcomes.statistics import beta_cdf


class Tally(NamedTuple):
    """What students made of one question."""

    id: str
    students: int
    mean_score: float | None  # of first attempts; None when nobody answered
    thumbs_down: int


@dataclass(frozen=True)
class Outcome:
    tally: Tally
    chance_too_low: float | None  # that the true mean score is below the minimum
    reject_mean_score: bool
    reject_thumbs_down: bool
    enough_students: bool

    @property
    def reject(self) -> bool:
        return self.reject_mean_score or self.reject_thumbs_down

    @property
    def undecided(self) -> bool:
        """A few students can condemn a question, but they cannot clear it."""
        return not self.reject and not self.enough_students


@dataclass(frozen=True)
class Criteria:
    min_score: float = 0.4
    confidence: float = 0.9
    max_thumbs_down: int = 1
    first_students: int = 100  # whose thumbs count
    min_students: int = 20
    ratings: bool = True

    def apply(self, tally: Tally) -> Outcome:
        chance = None
        if tally.mean_score is not None:
            right = tally.mean_score * tally.students
            chance = beta_cdf(self.min_score, 1 + right, 1 + tally.students - right)  # flat prior
        return Outcome(
            tally,
            chance,
            reject_mean_score=chance is not None and chance >= self.confidence,
            reject_thumbs_down=tally.thumbs_down > self.max_thumbs_down,
            enough_students=tally.students >= self.min_students,
        )
