"""What a judge must do. The panel does the rest: caching, the budget and progress."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from quizlint.finding import Finding
from quizlint.question import Question
from quizlint.verdict import Usage

Evidence = dict[str, Any]
"""What a model said, as JSON values. It is cached, so it holds no thresholds and no positions."""

Remember = Callable[[object, Callable[[], Evidence]], Evidence]
"""Given a cache key and the work, returns the cached evidence, or does the work and caches it."""


@dataclass(frozen=True, slots=True)
class Judgement:
    findings: tuple[Finding, ...] = ()
    risk: float = 0.0
    predictability: float | None = None
    not_judged: str | None = None


class Judge(Protocol):
    """Built from the settings, as `Judge(settings)`. Only `attempt` and `advise` may be slow."""

    name: str  # "local" or "llm"
    model: str
    usage: Usage

    def decline(self, question: Question) -> str | None:
        """Why this judge cannot fairly attempt the question, as a phrase: "the key is a number"."""

    def cache_key(self, question: Question) -> object:
        """Plain values that hold all that can change the evidence."""

    def attempt(self, questions: Sequence[Question]) -> Iterator[tuple[Question, Evidence]]:
        """Yield results as they come, in any order, and raise JudgeError when out of service.

        Evidence of the form {"not_judged": reason} is not assessed, and is asked for again.
        """

    def assess(self, question: Question, evidence: Evidence) -> Judgement:
        """Turn evidence into findings."""

    def advise(self, finding: Finding, remember: Remember) -> Finding:
        """Add a way out to the help of any finding that will be shown, or return it as it is."""
