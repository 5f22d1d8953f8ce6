"""Files from the working folder or from a git revision, behind one protocol."""

from quizlint.tree.protocol import Tree
from quizlint.tree.revision import Revision
from quizlint.tree.worktree import WorkTree, find_root

__all__ = ["Revision", "Tree", "WorkTree", "find_root"]
