"""The Action's two steps: planning what must be installed, and the check itself."""

import sys
import traceback
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from quizlint.errors import JudgeError, QuizlintError
from quizlint.github.event import Change, read_change
from quizlint.github.history import History
from quizlint.github.job import Job, add_summary, set_outputs
from quizlint.github.publish import Publisher
from quizlint.github.request import Request, gather
from quizlint.judges.panel import choose_judges
from quizlint.report import render
from quizlint.report.github import inert
from quizlint.review import review
from quizlint.rules.engine import active_rules
from quizlint.settings import Settings
from quizlint.tree import find_root
from quizlint.verdict import Verdict


def plan(job: Job, request: Request) -> None:
    """Say which judges have a question to attempt. Any failure is for the check to report."""
    needed = {"local": False, "llm": False}
    with suppress(QuizlintError):
        history = _history(job)
        if isinstance(change := read_change(job, history), Change):
            head, settings, paths, bases, _ = gather(request, change, history)
            verdict = review(head, settings, paths, bases, attempt=False)
            for judge in choose_judges(settings, active_rules(settings)):
                declined = (judge.decline(result.question) for result in verdict.results)
                needed[judge.name] = not all(declined)
    set_outputs({**needed, "scope": request.scope})


def check(job: Job, request: Request) -> int:
    """A failure is published like any other verdict, so that no earlier pass is left standing."""
    publisher = Publisher(job, request)
    try:
        history = _history(job)
        change = read_change(job, history)
        if isinstance(change, str):
            print(f"Skipped: {change}.")
            add_summary(f"quizlint was skipped: {change}.\n")
            return 0
        publisher.begin(change)
        verdict = _review(request, change, history, publisher)
    except Exception as error:
        if not isinstance(error, QuizlintError):
            _log(traceback.format_exc(), to_stderr=True)
            error = QuizlintError(f"this is a bug in quizlint, or in its installation: {error!r}")
        verdict = Verdict(Path.cwd(), (), (), Settings.max_flagged, failure=error)
    return publisher.finish(verdict)


def _review(request: Request, change: Change, history: History, publisher: Publisher) -> Verdict:
    head, settings, paths, bases, notes = gather(request, change, history)
    verdict = review(head, settings, paths, bases, _progress)
    if "local" in verdict.judges:
        from quizlint.judges.local import is_prepared

        set_outputs({"model-prepared": is_prepared()})
    if isinstance(verdict.failure, JudgeError) and not request.fail_on_outage:
        notes.append(f"A judge was out of service, which this check forgives: {verdict.failure}")
        publisher.warn(notes[-1])
        verdict = replace(verdict, failure=None)
    verdict = replace(verdict, notes=(*notes, *verdict.notes))
    _log(render(verdict, request.overrides.get("format", "concise")))
    return verdict


def _history(job: Job) -> History:
    if root := find_root(Path.cwd()):
        return History(root, job)
    raise QuizlintError("there is no git repository here; run actions/checkout first")


def _progress(model: str, done: int, total: int) -> None:
    if done % 100 == 0:
        _log(f"{model}: {done:,} of {total:,}", to_stderr=True)


def _log(text: str, to_stderr: bool = False) -> None:
    lines = map(inert, text.rstrip("\n").split("\n"))
    print(*lines, sep="\n", file=sys.stderr if to_stderr else sys.stdout, flush=True)
