"""`quizlint check`: the main job."""

import argparse

from quizlint.cli.options import add_review_options, bases_since, open_project
from quizlint.cli.output import progress_bar, publish
from quizlint.review import review


def configure(parser: argparse.ArgumentParser) -> None:
    option = parser.add_argument
    option("paths", nargs="*", metavar="PATH", help="banks, or folders to look in (default: .)")
    option("--since", metavar="REF", help="only questions that differ from the merge base with REF")
    add_review_options(parser)


def run(arguments: argparse.Namespace) -> int:
    tree, settings, paths = open_project(arguments, arguments.paths)
    bases = bases_since(tree, arguments.since)
    with progress_bar() as progress:
        shows_help = settings.format != "concise"
        verdict = review(tree, settings, paths, bases, progress, advise=shows_help)
    return publish(verdict, settings.format)
