"""Which files of a tree are banks, and in which dialect."""

import posixpath
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from quizlint.bank.dialect import Dialect
from quizlint.bank.keys import as_list
from quizlint.bank.mapped import Mapped
from quizlint.bank.native import Native
from quizlint.bank.presets import preset
from quizlint.bank.problem import Problem
from quizlint.bank.reader import Bank, broken_bank, read_bank, unreadable_bank
from quizlint.bank.sources import Library
from quizlint.errors import QuizlintError, UnreadableError
from quizlint.settings import CONFIG_NAME, Settings
from quizlint.text import Span
from quizlint.tree import Tree
from quizlint.tree.protocol import MISSING

SUFFIXES = (".yaml", ".yml", ".json")


class Route(NamedTuple):
    """Some files, and how to read them."""

    matches: Callable[[str], bool]
    dialect: Dialect
    chosen: bool = False  # the config names the files, so they are not someone else's YAML
    name: str = ""


class Catalog:
    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.tree = tree
        self.refused: list[UnreadableError] = []  # files that may or may not be banks
        self._library = Library(tree)
        self._routes = _routes(settings)
        self._config_file = settings.config_file

    def find(self, paths: Sequence[str] = ()) -> list[Bank]:
        """The banks in some folders, or in all, and the files among the paths, which must be."""
        named = {path for path in paths if self._is_file(path)}
        files = sorted(self.within(paths).union(named))
        banks = [bank for file in files if (bank := self.read(file, file in named))]
        if not paths or "." in paths:
            self._check_routes_match(banks)
        return self._without_links(banks)

    def within(self, folders: Sequence[str]) -> set[str]:
        prefixes = tuple(f"{folder}/".removeprefix("./") for folder in folders or ["."])
        return {file for file in self.tree.files() if file.startswith(prefixes)}

    def read(self, file: str, must_be_bank: bool = False) -> Bank | None:
        routes = [route for route in self._routes if route.matches(file)]
        if not must_be_bank and (not routes or not may_be_bank(file) or file == self._config_file):
            return None
        expected = must_be_bank or (file.endswith(SUFFIXES) and any(r.chosen for r in routes))
        try:
            data = self.tree.read(file)
        except UnreadableError as error:
            if error.reason == MISSING:  # deleted, and not yet committed
                return None
            if not expected:
                self.refused.append(error)
            return unreadable_bank(error, error.reason) if expected else None
        if routes:
            bank = read_bank(self._library, file, data, [r.dialect for r in routes], expected)
        else:
            bank = self._read_unrouted(file, data)
        if bank or not must_be_bank:
            return bank
        help = "Restore them, or delete the file. If its shape is new, run `quizlint init`."
        return broken_bank(Problem(Span(file), "no questions were found in this file", help), data)

    def _read_unrouted(self, file: str, data: bytes) -> Bank | None:
        """A named file that no pattern covers is read in the dialect that suits it best."""
        dialects = [*(route.dialect for route in self._routes), Native()]
        banks = (read_bank(self._library, file, data, [dialect], True) for dialect in dialects)
        return max(filter(None, banks), key=lambda bank: len(bank.questions), default=None)

    def _is_file(self, path: str) -> bool:
        return path in self.tree.files() or (self.tree.root / path).is_file()

    def _without_links(self, banks: list[Bank]) -> list[Bank]:
        """A bank that is also reached through a link is one bank, not a set of duplicates."""
        files = {bank.file for bank in banks}
        return [bank for bank in banks if self.tree.link_target(bank.file) not in files]

    def _check_routes_match(self, banks: list[Bank]) -> None:
        for route in self._routes:
            used = (route.dialect in bank.dialects or not bank.dialects for bank in banks)
            if route.name and not any(used):
                raise QuizlintError(
                    f"{route.name} matches no question. Check its files and paths, "
                    "or run `quizlint init`."
                )


def may_be_bank(file: str) -> bool:
    name = posixpath.basename(file)
    return (name.lower().endswith(SUFFIXES) or "." not in name) and name != CONFIG_NAME


def _routes(settings: Settings) -> list[Route]:
    folder = posixpath.dirname(settings.config_file or "")
    if settings.banks:
        defaults = {"preset": settings.preset} if settings.preset else {}
        entries = [entry if "stem" in entry else {**defaults, **entry} for entry in settings.banks]
        return [
            _route(entry, folder, f"{settings.config_file}: entry {number} of `banks`")
            for number, entry in enumerate(entries, start=1)
        ]
    if settings.preset:
        return [_route({"preset": settings.preset}, "", f"the preset {settings.preset}")]
    return [Route(lambda file: file.lower().endswith(SUFFIXES), Native())]


def _route(entry: Mapping[str, Any], folder: str, name: str) -> Route:
    mapping = {**preset(entry["preset"]), **entry} if "preset" in entry else entry
    dialect = Mapped(mapping) if "stem" in mapping else Native()
    return Route(_matcher(as_list(mapping["files"]), folder), dialect, "files" in entry, name)


def _matcher(patterns: Iterable[str], folder: str) -> Callable[[str], bool]:
    """Patterns are those of .gitignore, relative to the config's folder."""
    from pathspec import GitIgnoreSpec

    spec = GitIgnoreSpec.from_lines("/" + p[2:] if p.startswith("./") else p for p in patterns)
    prefix = f"{folder}/" if folder else ""
    return lambda file: file.startswith(prefix) and spec.match_file(file.removeprefix(prefix))
