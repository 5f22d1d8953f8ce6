"""`quizlint outcomes`: which live questions the students' results reject."""

import argparse
import json
from dataclasses import fields
from pathlib import Path

from quizlint.cli.options import parsed_by, whole_number
from quizlint.outcomes import cells, outcomes_report
from quizlint.outcomes.criteria import Criteria
from quizlint.outcomes.reading import read_outcomes


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", metavar="FILE", type=Path, help="CSV: a row a question, or an event"
    )
    add_outcome_options(parser)


def run(arguments: argparse.Namespace) -> int:
    criteria = criteria_from(arguments)
    outcomes = read_outcomes(arguments.file, criteria)
    if arguments.format == "json":
        print(json.dumps(outcomes_report.as_json(outcomes, criteria), indent=2))
    else:
        print(outcomes_report.as_text(outcomes, criteria))
    return 0


def add_outcome_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=("full", "json"), default="full", help="of the report")
    share, number = parsed_by(cells.share), parsed_by(whole_number)
    group = parser.add_argument_group("when students reject a question")
    for name, metavar, parse, help in (
        ("min_score", "SHARE", share, "the mean score of first attempts is below this"),
        ("confidence", "SHARE", share, "with at least this probability"),
        ("max_thumbs_down", "N", number, "or more students than this give it a thumbs down"),
        ("first_students", "N", number, "among this many first students, in a file of events"),
        ("min_students", "N", number, "fewer students than this are too few to tell"),
    ):
        group.add_argument(
            f"--{name.replace('_', '-')}",
            metavar=metavar,
            type=parse,
            default=getattr(Criteria, name),
            help=f"{help} (default: %(default)s)",
        )
    group.add_argument(
        "--no-ratings", dest="ratings", action="store_false", help="go by the mean score alone"
    )


def criteria_from(arguments: argparse.Namespace) -> Criteria:
    return Criteria(**{field.name: getattr(arguments, field.name) for field in fields(Criteria)})
