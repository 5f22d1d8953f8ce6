"""Waivers: an author's word that a rule is wrong about one question."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from quizlint.finding import Finding, Severity
from quizlint.question import Question
from quizlint.rules import RULES
from quizlint.rules.engine import ALWAYS_ON
from quizlint.text import Text, did_you_mean, shorten

ById = Mapping[str, tuple[Text, ...]]


def waivers_of(question: Question, by_id: ById) -> tuple[Text, ...]:
    """The rule names that its comments and the config waive for a question."""
    return question.waivers + by_id.get(question.id, ()) if by_id else question.waivers


def is_waived(finding: Finding, by_id: ById) -> bool:
    if not isinstance(finding.about, Question) or finding.rule in ALWAYS_ON:
        return False
    return finding.rule in waivers_of(finding.about, by_id)


def unknown_waivers(questions: Iterable[Question], by_id: ById) -> Iterator[Finding]:
    help = "Write `# quizlint: ignore[rule] reason`. `quizlint explain` lists the rules."
    for question in questions:
        for name in waivers_of(question, by_id):
            if name not in RULES:
                message = f"`{shorten(name, 60)}` is not a rule{did_you_mean(name, RULES)}"
                yield Finding("unknown-waiver", Severity.ERROR, name.span, question, message, help)


def unused_waivers(
    question: Question, by_id: ById, ran: Collection[str], found: Collection[str]
) -> Iterator[Finding]:
    for name in waivers_of(question, by_id):
        if name in ran and name not in found:
            message, help = f"`{name}` has nothing to say of this question", "Remove the waiver."
            yield Finding("unused-waiver", Severity.NOTICE, name.span, question, message, help)
