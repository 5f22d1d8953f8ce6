"""Which files of a tree are banks, and in which dialect."""

import posixpath
import re
from collections.abc import Callable, Mapping, Sequence, Set
from functools import cached_property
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
    def __init__(self, tree: Tree, settings: Settings, paths: Sequence[str] = ()) -> None:
        """Banks are looked for in the folders among the paths. The files among them are banks."""
        self.tree = tree
        self.named = {
            path for path in paths if path in tree.files() or (tree.root / path).is_file()
        }
        self._folders = tuple(f"{path}/".removeprefix("./") for path in paths or ["."])
        self._library = Library(tree)
        self._routes = _routes(settings)
        self._config_file = settings.config_file
        self._output_file = settings.output_file

    @cached_property
    def files(self) -> set[str]:
        return {file for file in self.tree.files() if file.startswith(self._folders)} | self.named

    def find(
        self, among: Set[str] | None = None, containing: Set[bytes] | None = None
    ) -> list[Bank]:
        """All the banks, or those among some files, or those that hold one of some words."""
        files = sorted(self.files if among is None else self.files & among)
        banks = (self.read(file, file in self.named, containing) for file in files)
        return [bank for bank in banks if bank and not self._is_alias(bank.file)]

    def check_mappings(self, banks: Sequence[Bank] | None) -> None:
        """Refuse a mapping that matches no file or, given all that was found, no question."""
        complete = banks is not None and "" in self._folders
        used = [dialect for bank in banks or () for dialect in bank.dialects]
        for route in filter(lambda route: route.name, self._routes):
            if complete:
                matched = route.dialect in used
            else:
                excused = self.named or not route.chosen
                matched = bool(excused) or any(map(route.matches, self.tree.files()))
            if not matched:
                raise QuizlintError(
                    f"{route.name} matches no question. Check its files and paths, "
                    "or run `quizlint init`."
                )

    def other_configs(self) -> list[str]:
        configs = (file for file in self.files if posixpath.basename(file) == CONFIG_NAME)
        return sorted(file for file in configs if file != self._config_file)

    def read(
        self, file: str, must_be_bank: bool = False, containing: Set[bytes] | None = None
    ) -> Bank | None:
        routes = self._routes_for(file)
        if not routes and not must_be_bank:
            return None
        dialects = [route.dialect for route in routes]
        expected = must_be_bank or (file.endswith(SUFFIXES) and routes[0].chosen)
        try:
            data = self.tree.read(file)
        except UnreadableError as error:
            if error.reason == MISSING:  # deleted, and not yet committed
                return None
            # Unread, YAML may well be a bank. Other files seldom are.
            might_be_bank = expected or file.endswith((".yaml", ".yml"))
            return unreadable_bank(error, file, dialects) if might_be_bank else None
        if containing is not None and not _holds_any(data, containing):
            return None
        if routes:
            bank = read_bank(self._library, file, data, dialects, expected)
        else:
            bank = self._read_unrouted(file, data)
        if bank or not must_be_bank:
            return bank
        help = "Restore them, or delete the file. If its shape is new, run `quizlint init`."
        return broken_bank(
            Problem(Span(file), "no questions were found in this file", help), data, dialects
        )

    def _read_unrouted(self, file: str, data: bytes) -> Bank | None:
        """A named file that no pattern covers is read in the dialect that suits it best."""
        dialects = [*(route.dialect for route in self._routes), Native()]
        banks = (read_bank(self._library, file, data, [dialect], True) for dialect in dialects)
        return max(filter(None, banks), key=lambda bank: len(bank.questions), default=None)

    def _routes_for(self, file: str) -> list[Route]:
        if not may_be_bank(file) or file in (self._config_file, self._output_file):
            return []
        routes = [route for route in self._routes if route.matches(file)]
        return [route for route in routes if route.chosen] or routes

    def _is_alias(self, file: str) -> bool:
        """A bank that is also reached through a link is one bank, not a set of duplicates."""
        target = self.tree.resolve(file)
        is_read = target in self.named or (target in self.files and self._routes_for(target))
        return target != file and bool(is_read)


def _holds_any(data: bytes, words: Set[bytes]) -> bool:
    """Whether a file has one of some lower-case ASCII words, be it in UTF-8 or UTF-16."""
    letters = data.replace(b"\0", b"").lower()
    return any(word in letters for word in words)


def may_be_bank(file: str) -> bool:
    name = posixpath.basename(file)
    return (name.lower().endswith(SUFFIXES) or "." not in name) and name != CONFIG_NAME


def _routes(settings: Settings) -> list[Route]:
    folder = posixpath.dirname(settings.config_file or "")
    if settings.banks:
        defaults = {"preset": settings.preset} if settings.preset else {}
        entries = [entry if "stem" in entry else {**defaults, **entry} for entry in settings.banks]
        return [_route(entry, folder) for entry in entries]
    if settings.preset:
        return [_route({"preset": settings.preset}, "")]
    return [Route(lambda file: file.lower().endswith(SUFFIXES), Native())]


def _route(entry: Mapping[str, Any], folder: str) -> Route:
    mapping = {**preset(entry["preset"]), **entry} if "preset" in entry else entry
    dialect = Mapped(mapping) if "stem" in mapping else Native()
    patterns, chosen = as_list(mapping["files"]), "files" in entry
    name = f"the mapping for {', '.join(patterns)}" if chosen else f"the preset {entry['preset']}"
    return Route(_matcher(patterns, folder), dialect, chosen, name)


def _matcher(patterns: Sequence[str], folder: str) -> Callable[[str], bool]:
    """Patterns are those of .gitignore, relative to the config's folder."""
    from pathspec import GitIgnoreSpec

    try:
        spec = GitIgnoreSpec.from_lines(
            p.removeprefix(".") if p[:2] == "./" else p for p in patterns
        )
    except (ValueError, re.error):
        listed = ", ".join(patterns)
        raise QuizlintError(
            f"the config has a pattern that .gitignore would not take: {listed}"
        ) from None
    prefix = f"{folder}/" if folder else ""
    return lambda file: file.startswith(prefix) and spec.match_file(file.removeprefix(prefix))
