"""The files of a commit, read from git's objects as data. Nothing is checked out or run."""

import os
import subprocess
import weakref
from collections.abc import Set
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from quizlint import limits
from quizlint.errors import QuizlintError, UnreadableError
from quizlint.tree.git import changed_paths, git_paths
from quizlint.tree.protocol import MISSING, OUTSIDE, TOO_LARGE, beside

_LINK = "120000"


class _File(NamedTuple):
    mode: str
    blob: str


class Revision:
    def __init__(self, root: Path, commit: str) -> None:
        self.root = root
        self.commit = commit

    def files(self) -> Set[str]:
        return self._entries.keys()

    def read(self, path: str) -> bytes:
        if path.startswith(("/", "../")):
            raise UnreadableError(path, OUTSIDE)
        if path not in self._entries:
            raise UnreadableError(path, MISSING)
        # A link is followed one step, and only to a regular file of the same commit.
        entry = self._entries.get(self.link_target(path) or path)
        if not entry or entry.mode == _LINK:
            raise UnreadableError(path, "is a link to no tracked file, so it was not read")
        return self._blob(entry.blob, path)

    def link_target(self, path: str) -> str | None:
        entry = self._entries.get(path)
        if not entry or entry.mode != _LINK:
            return None
        return beside(path, os.fsdecode(self._blob(entry.blob, path)))

    def differences(self, commit: str) -> set[str]:
        return changed_paths(self.root, commit, self.commit)

    def _blob(self, name: str, path: str) -> bytes:
        requests, replies = self._reader.stdin, self._reader.stdout
        assert requests and replies
        requests.write(f"{name}\n".encode())
        requests.flush()
        header = replies.readline().split()
        if len(header) != 3:
            raise QuizlintError(f"git does not have {path} as of {self.commit}; fetch that commit")
        if (size := int(header[2])) > limits.FILE_BYTES:
            self._reader.kill()  # rather than take it all in; the next read starts another
            del self._reader
            raise UnreadableError(path, TOO_LARGE)
        content = replies.read(size)
        replies.readline()
        return content

    @cached_property
    def _entries(self) -> dict[str, _File]:
        entries = {}
        for line in git_paths(self.root, "ls-tree", "-r", "--full-tree", self.commit):
            facts, _, path = line.partition("\t")
            mode, kind, name = facts.split()
            if kind == "blob":
                entries[path] = _File(mode, name)
        return entries

    @cached_property
    def _reader(self) -> "subprocess.Popen[bytes]":
        """One git process serves every read."""
        pipe = subprocess.PIPE
        reader = subprocess.Popen(
            ["git", "cat-file", "--batch"], cwd=self.root, stdin=pipe, stdout=pipe
        )
        weakref.finalize(self, reader.communicate)
        return reader
