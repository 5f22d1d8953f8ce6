"""The static rules. Importing this package registers them all.

Their patterns are kept as strings, so that a run compiles only those that it uses.
"""

from quizlint.rules import (  # noqa: F401
    answers,
    bias,
    coercion,
    cues,
    duplicates,
    elsewhere,
    giveaway,
    grammar,
    numbers,
    options,
    placeholders,
    references,
    stems,
    structure,
    wording,
)
from quizlint.rules.registry import RULES

__all__ = ["RULES"]
