"""What a rule or a judge has to say."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from quizlint.question import Question
from quizlint.text import Span


class Severity(StrEnum):
    ERROR = "error"  # the bank is broken
    WARNING = "warning"  # students are likely to reject the question
    NOTICE = "notice"  # advice


class Broken(NamedTuple):
    """A file, or an entry of one, that does not read as questions."""

    id: str | None
    fingerprint: str


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    severity: Severity
    span: Span
    about: Question | Broken
    message: str  # the evidence; may cite users' text, so escape it when it is shown
    help: str  # what to do; likewise
    fix: str | None = None  # YAML that can replace the span without changing what it means
