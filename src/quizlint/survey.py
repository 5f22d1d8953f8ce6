"""Reads the banks of a tree and of its bases, and works out what is to be checked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from quizlint.bank.catalog import Catalog
from quizlint.bank.reader import Bank
from quizlint.changes import Base, compare, questions_of, read_base
from quizlint.errors import QuizlintError
from quizlint.question import Question
from quizlint.settings import Settings
from quizlint.text import Text
from quizlint.tree import Revision, Tree


@dataclass(frozen=True)
class Focus:
    """Narrows a review to some banks. The others are still read, to find duplicates of them."""

    includes: Callable[[Bank], bool]
    whole: Callable[[Bank], bool]  # checked as if it were new


@dataclass(frozen=True)
class Survey:
    banks: Sequence[Bank]  # those to report on
    neighbours: Sequence[Bank]  # those outside the focus
    bases: Sequence[Base]
    changed: frozenset[Question]
    whole: Sequence[Bank]  # those whose old faults count too
    added_waivers: tuple[Text, ...]
    notes: tuple[str, ...]


def survey(
    head: Tree,
    settings: Settings,
    paths: Sequence[str],
    revisions: Sequence[Revision],
    focus: Focus | None,
) -> Survey:
    catalog = Catalog(head, settings)
    banks = catalog.find(paths)
    bases = [read_base(revision, head, banks, settings) for revision in revisions]
    banks += _no_longer_banks(catalog, banks, bases, paths)
    notes = tuple(f"{error}." for error in catalog.refused)
    if not focus and not any(bank.questions or bank.problems for bank in banks):
        raise QuizlintError(" ".join([_nothing_found(paths), *notes]))
    change = compare(questions_of(banks), settings, bases)
    if not focus:
        return Survey(banks, [], bases, change.questions, [], change.added_waivers, notes)
    included = [bank for bank in banks if focus.includes(bank)]
    neighbours = [bank for bank in banks if not focus.includes(bank)]
    whole = [bank for bank in included if focus.whole(bank)]
    changed = change.questions.intersection(questions_of(included)).union(questions_of(whole))
    return Survey(included, neighbours, bases, changed, whole, change.added_waivers, ())


def _no_longer_banks(
    catalog: Catalog, banks: Sequence[Bank], bases: Sequence[Base], paths: Sequence[str]
) -> list[Bank]:
    """A bank that an edit makes unrecognisable must fail, and not just drop out of sight."""
    were = {bank.file for base in bases for bank in base.banks if bank.questions}
    lost = (were - {bank.file for bank in banks}) & catalog.within(paths)
    return [bank for file in sorted(lost) if (bank := catalog.read(file, must_be_bank=True))]


def _nothing_found(paths: Sequence[str]) -> str:
    where = f" in {', '.join(paths)}" if any(path != "." for path in paths) else ""
    return (
        f"found no questions{where}. A bank is a YAML file with a top-level `questions` list, "
        "and not ignored by git; for any other shape, run `quizlint init`."
    )
