"""What stops a file, or one entry of it, from being read."""

from quizlint.finding import Broken, Finding, Severity
from quizlint.question import Question
from quizlint.text import Span, Text, quote

QUOTE_IT = "If it is meant as text, put the whole value in quotes."
UNKNOWN_SHAPE = "these questions are not in a shape that quizlint knows"


class Problem(Exception):  # noqa: N818 - it is collected more often than it is raised
    def __init__(
        self, span: Span, message: str, help: str, rule: str = "schema", subject: object = None
    ) -> None:
        """`subject` is content that tells this problem from others like it, wherever it moves."""
        stop = "" if message.endswith("?") else "."
        super().__init__(f"{span.file}:{span.line}:{span.column}: {message}{stop} {help}")
        self.span = span
        self.message = message
        self.help = help
        self.rule = rule
        self.subject = subject

    def finding(self, about: Question | Broken) -> Finding:
        return Finding(self.rule, Severity.ERROR, self.span, about, self.message, self.help)


class Stray(Problem):
    """A question that one mapping cannot reach. Another may."""


def swallowed_by_tag(text: Text) -> Problem:
    message = f"{quote(text.split()[0])} starts with !, so it is read as a YAML tag and not as text"
    return Problem(text.span, message, "Put the whole value in quotes.", "invalid-yaml")
