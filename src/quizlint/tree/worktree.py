"""The files on disk."""

import os
import shutil
import stat
from collections.abc import Iterator, Set
from functools import cached_property
from pathlib import Path

from quizlint.errors import UnreadableError
from quizlint.tree.git import changed_paths, git_answer, git_paths
from quizlint.tree.protocol import MISSING, OUTSIDE, beside, check_size


def find_root(folder: Path) -> Path | None:
    """The top level of the git repository that holds a folder."""
    top = next((above for above in (folder, *folder.parents) if (above / ".git").exists()), None)
    return top if top and shutil.which("git") else None


class WorkTree:
    def __init__(self, root: Path, named: Set[str] = frozenset()) -> None:
        """Files that the user `named` are read wherever they lead. No others leave the root."""
        self.root = root.resolve()
        self._named = named
        self._in_git = find_root(self.root) is not None

    def files(self) -> Set[str]:
        return self._files

    def read(self, path: str) -> bytes:
        try:
            location = self.root / path if path in self._named else self._confined(path)
            status = location.stat()
            if not stat.S_ISREG(status.st_mode):
                raise UnreadableError(path, "is not a regular file")
            check_size(path, status.st_size)
            return location.read_bytes()
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise UnreadableError(path, MISSING) from None
        except OSError as error:
            raise UnreadableError(path, f"cannot be read: {error.strerror}") from None

    def link_target(self, path: str) -> str | None:
        location = self.root / path
        return beside(path, str(location.readlink())) if location.is_symlink() else None

    def differences(self, commit: str) -> set[str]:
        return changed_paths(self.root, commit) | self._untracked

    def tracked(self) -> Set[str]:
        return self._files - self._untracked

    def _confined(self, path: str) -> Path:
        real = os.path.realpath(os.path.join(self.root, path))  # noqa: PTH118 - pathlib is slow here
        prefix = os.path.join(self.root, "")  # noqa: PTH118
        if not real.startswith(prefix):
            raise UnreadableError(path, OUTSIDE)
        inside = real.removeprefix(prefix).replace(os.sep, "/")
        if ".git" in inside.lower().split("/"):
            raise UnreadableError(path, "is one of git's own files, so it was not read")
        unlisted = self._in_git and inside not in self._files and Path(real).exists()
        if unlisted and self._is_ignored(Path(real)):
            raise UnreadableError(path, "is ignored by git, so it was not read")
        return Path(real)

    def _is_ignored(self, location: Path) -> bool:
        # Asked in the file's own folder, so that a submodule answers for its files.
        question = ("check-ignore", "--", f"./{location.name}")
        own_root = find_root(location.parent) or self.root
        return git_answer(location.parent, *question) is not None or (
            own_root != self.root and self._is_ignored(own_root)
        )

    @cached_property
    def _files(self) -> Set[str]:
        if not self._in_git:
            return set(self._walk())
        return git_paths(self.root, "ls-files") | self._untracked

    @cached_property
    def _untracked(self) -> set[str]:
        return git_paths(self.root, "ls-files", "--others", "--exclude-standard")

    def _walk(self) -> Iterator[str]:
        for folder, subfolders, names in os.walk(self.root):
            # With no git to say what is ignored, leave out what it nearly always would.
            subfolders[:] = [
                name for name in subfolders if name[0] != "." and name not in _INSTALLED
            ]
            prefix = f"{Path(folder).relative_to(self.root).as_posix()}/".removeprefix("./")
            yield from (prefix + name for name in names)


_INSTALLED = {"node_modules", "site-packages"}
