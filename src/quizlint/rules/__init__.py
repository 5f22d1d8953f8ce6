"""The static rules. Importing this package registers them all."""

from quizlint.rules.registry import RULES

__all__ = ["RULES"]
