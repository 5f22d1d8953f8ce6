"""The static findings that belong to a change."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from quizlint.bank.reader import Bank, legible_questions, questions_of
from quizlint.changes import Base
from quizlint.finding import Finding, Severity
from quizlint.rules import RULES
from quizlint.rules.engine import check_each, check_together
from quizlint.rules.waivers import ById, unknown_waivers
from quizlint.survey import Survey

# These run even when they are ignored, since no judge can mark such a question.
NO_USABLE_KEY = frozenset({"blank-count", "empty-answer", "missing-key"})

# An edit can break these and leave the question the same: a clashing id, a lost pair of quotes.
_QUOTING = {"yaml-coercion"}
_FORM_RULES = _QUOTING | {name for name, rule in RULES.items() if rule.severity is Severity.ERROR}


def lint(survey: Survey, active: Collection[str], waive: ById) -> list[Finding]:
    """Every finding on the changed questions, and any fault elsewhere that no base had."""
    rules = [name for name in RULES if name in active or name in NO_USABLE_KEY]
    form_rules = [name for name in active if name in _FORM_RULES]
    questions = legible_questions(survey.banks)
    changed = [question for question in questions if question in survey.changed]
    untouched = [question for question in questions if question not in survey.changed]
    everything = [*legible_questions(survey.neighbours), *untouched, *changed]
    in_focus = set(questions)
    compared = check_together(everything, rules if changed else form_rules)
    findings = [
        *_problems(survey.banks),
        *unknown_waivers(questions, waive),
        *check_each(changed, rules),
        *check_each(untouched, _QUOTING & set(active)),
        *(finding for finding in compared if finding.about in in_focus),
    ]
    ours, faults = _parted(findings, survey)
    faults = [fault for fault in faults if fault.rule in form_rules]
    for base in survey.bases:
        faults = faults and _not_in(base, faults)
    return ours + faults


def _parted(findings: Iterable[Finding], survey: Survey) -> tuple[list[Finding], list[Finding]]:
    """Those that count whatever the base had, and the rest."""
    whole = {*questions_of(survey.whole), *(problem.about for problem in _problems(survey.whole))}
    ours: list[Finding] = []
    others: list[Finding] = []
    for finding in findings:
        # An old clash of ids is not the fault of whoever edits one of the two questions.
        edited = finding.about in survey.changed and finding.rule != "duplicate-id"
        (ours if edited or finding.about in whole else others).append(finding)
    return ours, others


def _problems(banks: Iterable[Bank]) -> list[Finding]:
    return [problem for bank in banks for problem in bank.problems]


def _not_in(base: Base, faults: Sequence[Finding]) -> list[Finding]:
    rules = {fault.rule for fault in faults}
    questions = legible_questions(base.banks)
    before = [
        *_problems(base.banks),
        *unknown_waivers(questions, base.waive),
        *check_each(questions, rules),
        *check_together(questions, rules),
    ]
    excused = Counter(map(_identity, before))
    new = []
    for fault in faults:
        excused[_identity(fault)] -= 1
        if excused[_identity(fault)] < 0:
            new.append(fault)
    return new


def _identity(fault: Finding) -> tuple[str, str | None]:
    """What stays the same of a fault when questions move: not its place, nor its message."""
    about = fault.about
    return fault.rule, about.id if fault.rule == "duplicate-id" else about.fingerprint
