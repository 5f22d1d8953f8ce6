"""The pipeline: tree, banks, changed questions, findings, verdict."""

from collections.abc import Sequence

from quizlint.bank.reader import questions_of
from quizlint.finding import Broken
from quizlint.gate import by_subject, excuse_for, result_of, worst_first
from quizlint.judges.panel import Panel, Progress, choose_judges, no_progress
from quizlint.lint import lint
from quizlint.rules.engine import active_rules, graded
from quizlint.settings import Settings
from quizlint.survey import Focus, survey
from quizlint.tree import Revision, Tree
from quizlint.verdict import Verdict


def review(
    head: Tree,
    settings: Settings,
    paths: Sequence[str] = (),
    bases: Sequence[Revision] = (),
    progress: Progress = no_progress,
    advise: bool = True,
    focus: Focus | None = None,
    attempt: bool = True,
) -> Verdict:
    """Check the questions under some paths that differ from the bases: with no base, them all.

    Without `attempt` no judge runs, as in the pass that comes before fixing or planning.
    """
    active = active_rules(settings)
    scope = survey(head, settings, paths, bases, focus)
    static = by_subject(lint(scope, active, settings.waive))
    questions = [q for q in questions_of(scope.banks) if q in scope.changed or q in static]
    broken = [about for about in static if isinstance(about, Broken)]
    if shard := settings.shard:
        questions = [question for question in questions if shard.holds(question.fingerprint)]
        broken = [entry for entry in broken if shard.holds(entry.fingerprint)]

    panel = Panel(choose_judges(settings, active) if attempt else [], settings, progress)
    excuses = {q: excuse_for(q, static[q], bool(panel.judges), active, settings) for q in questions}
    heard = panel.hear([question for question in questions if not excuses[question]])
    results = [
        result_of(q, static[q], heard.get(q, {}), excuses[q], active, settings.waive)
        for q in questions
    ]
    if advise:
        results = panel.advise(results)

    unread = graded((finding for entry in broken for finding in static[entry]), active)
    return Verdict(
        root=head.root,
        results=tuple(results),
        findings=tuple(worst_first(results, unread)),
        threshold=settings.max_flagged,
        judges={judge.name: judge.model for judge in panel.judges},
        usage=panel.usage,
        failure=panel.failure,
        added_waivers=scope.added_waivers,
        config_changed=any(base.config_changed for base in scope.bases),
        notes=(*scope.notes, *panel.notes),
        texts={bank.file: bank.text for bank in scope.banks},
    )
