"""`quizlint prepare`: get the local model ready, so that later runs need no network."""

import argparse

from quizlint.judges.local import prepare


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--again", action="store_true", help="rebuild it even if it is there")


def run(arguments: argparse.Namespace) -> int:
    print(f"The local model is ready in {prepare(arguments.again)}")
    return 0
