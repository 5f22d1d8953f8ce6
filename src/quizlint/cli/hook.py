"""`quizlint hook`: what pre-commit runs, on files of every kind."""

import argparse
import os
from pathlib import Path

from quizlint.cli.options import add_review_options, open_project
from quizlint.cli.output import progress_bar, publish
from quizlint.review import review
from quizlint.survey import Focus
from quizlint.tree import Revision, WorkTree, find_root
from quizlint.tree.git import find_commit, merge_base


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="the files of the commit")
    add_review_options(parser)


def run(arguments: argparse.Namespace) -> int:
    project, settings, _ = open_project(arguments)
    passed = {os.path.relpath(file, project.root).replace(os.sep, "/") for file in arguments.files}
    tree = WorkTree(project.root, untracked=passed)  # a draft is no part of the commit
    bases = [Revision(tree.root, commit) for commit in _base_commits(tree.root)]
    focus = _focus(tree, passed, bases)
    with progress_bar() as progress:
        verdict = review(tree, settings, (), bases, progress, settings.format != "concise", focus)
    if not verdict.findings and not verdict.failure:
        return 0
    return publish(verdict, settings.format)


def _base_commits(root: Path) -> list[str]:
    """None before the first commit, and two during a merge, which brings in others' questions."""
    if not find_root(root):
        return []
    if start := os.environ.get("PRE_COMMIT_FROM_REF"):
        return [merge_base(root, start, os.environ.get("PRE_COMMIT_TO_REF", "HEAD"))]
    return [commit for ref in ("HEAD", "MERGE_HEAD") if (commit := find_commit(root, ref))]


def _focus(tree: WorkTree, passed: set[str], bases: list[Revision]) -> Focus:
    """Nothing signals `--all-files`, but a commit never passes a file that it does not change."""
    unedited = passed.difference(*(tree.differences(base.commit) for base in bases))
    all_files = bool(unedited) and tree.files() <= passed
    return Focus(passed, whole=passed if all_files else unedited)
