"""One file to one bank: its questions, and all that is wrong with its form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from quizlint.bank.comments import find_waivers
from quizlint.bank.dialect import Dialect, Entry
from quizlint.bank.document import Map, parse
from quizlint.bank.problem import UNKNOWN_SHAPE, Problem
from quizlint.bank.sources import Library, Shelf
from quizlint.encoding import decode
from quizlint.errors import UnreadableError
from quizlint.finding import Broken, Finding
from quizlint.question import Question, digest
from quizlint.text import Span, Text


@dataclass(frozen=True)
class Bank:
    file: str
    text: str = ""
    questions: tuple[Question, ...] = ()
    problems: tuple[Finding, ...] = ()
    uses: frozenset[str] = frozenset()  # the other files that it was read from
    dialects: tuple[Dialect, ...] = ()  # those that found something in it


def read_bank(
    library: Library, file: str, data: bytes, dialects: Sequence[Dialect], expected: bool
) -> Bank | None:
    """None if the file is no bank. One that is `expected` to be must at least parse."""
    try:
        text = decode(data, file)
    except UnreadableError as error:
        legible = data.decode("ascii", "replace")
        meant = expected or any(dialect.resembles(legible) for dialect in dialects)
        return unreadable_bank(error, data) if meant else None
    if not expected and not any(dialect.mentioned_in(text, file) for dialect in dialects):
        return None
    shelf = Shelf(library, file)
    try:
        documents, repeated_keys = parse(text, file)
    except Problem as problem:
        meant = expected or any(dialect.resembles(text) for dialect in dialects)
        return broken_bank(problem, data, text, tuple(dialects)) if meant else None

    # Where mappings overlap, the first that fits an entry has it.
    claimed: dict[int, Dialect] = {}
    entries = [
        entry
        for dialect in dialects
        for entry in dialect.entries(documents, shelf, expected)
        if claimed.setdefault(id(entry.node), dialect) is dialect
    ]
    if not entries:
        return None
    if any(problem.message == UNKNOWN_SHAPE for problem in entries[0].problems):
        repeated_keys = []  # they can wait until the file can be read
    if len(dialects) > 1:
        entries.sort(key=lambda entry: entry.node.span)
    for index, waivers in find_waivers(text, file, entries).items():
        if question := entries[index].question:
            entries[index] = entries[index]._replace(
                question=replace(question, waivers=tuple(waivers))
            )
    problems = [
        *(problem.finding(_about(entry)) for entry in entries for problem in entry.problems),
        *(problem.finding(Broken(None, digest(problem.subject))) for problem in repeated_keys),
    ]
    questions = tuple(entry.question for entry in entries if entry.question)
    used_dialects = tuple(dialect for dialect in dialects if dialect in claimed.values())
    return Bank(file, text, questions, tuple(problems), frozenset(shelf.used), used_dialects)


def broken_bank(
    problem: Problem, content: object, text: str = "", dialects: tuple[Dialect, ...] = ()
) -> Bank:
    """A file that gives no questions. Any edit to its content makes the problem a new one."""
    finding = problem.finding(Broken(None, digest(content)))
    return Bank(problem.span.file, text, problems=(finding,), dialects=dialects)


def unreadable_bank(error: UnreadableError, content: object) -> Bank:
    span = Span(error.file, error.line, 1, error.line, 1)
    help = "None of its questions was checked."
    return broken_bank(Problem(span, f"this file {error.reason}", help, "invalid-yaml"), content)


def _about(entry: Entry) -> Question | Broken:
    if entry.question:
        return entry.question
    node = entry.node
    given_id = node.get("id") if isinstance(node, Map) else None
    content = sorted(node.items(), key=lambda field: field[0]) if isinstance(node, Map) else node
    return Broken(str(given_id) if isinstance(given_id, Text) else None, digest(content))
