"""A rule is one decorated function. Its name is the rule's, and its docstring is its page."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from quizlint.finding import Severity
from quizlint.question import Kind, Question
from quizlint.text import Text


class Hit(NamedTuple):
    at: Text  # the value to underline
    message: str
    help: str
    fix: str | None = None


QuestionCheck = Callable[[Question], Iterable[Hit]]
GroupCheck = Callable[[Sequence[Question]], Iterable[tuple[Question, Hit]]]
Function = TypeVar("Function", bound=Callable[..., object])


@dataclass(frozen=True)
class Rule:
    name: str
    severity: Severity
    documentation: str
    kinds: frozenset[Kind]
    english_only: bool
    opt_in: bool
    check_question: QuestionCheck | None = None
    check_group: GroupCheck | None = None


RULES: dict[str, Rule] = {}


def rule(
    severity: Severity, *kinds: Kind, english_only: bool = False, opt_in: bool = False
) -> Callable[[QuestionCheck], QuestionCheck]:
    """A rule about one question, of any kind unless some are named."""

    def register(check: QuestionCheck) -> QuestionCheck:
        _register(check, severity, kinds, english_only, opt_in, check_question=check)
        return check

    return register


def group_rule(severity: Severity, *kinds: Kind) -> Callable[[GroupCheck], GroupCheck]:
    """A rule that compares questions. It gets those of every bank, and the changed ones last."""

    def register(check: GroupCheck) -> GroupCheck:
        _register(check, severity, kinds, check_group=check)
        return check

    return register


def reported_elsewhere(severity: Severity) -> Callable[[Function], Function]:
    """The page of a rule whose findings come from the reader, the waivers or a judge."""

    def register(page: Function) -> Function:
        _register(page, severity, ())
        return page

    return register


def _register(
    function: Callable[..., object],
    severity: Severity,
    kinds: Sequence[Kind],
    english_only: bool = False,
    opt_in: bool = False,
    check_question: QuestionCheck | None = None,
    check_group: GroupCheck | None = None,
) -> None:
    name = function.__name__.replace("_", "-")
    RULES[name] = Rule(
        name,
        severity,
        function.__doc__ or "",
        frozenset(kinds or Kind),
        english_only,
        opt_in,
        check_question,
        check_group,
    )
