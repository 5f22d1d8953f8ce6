"""Text that quizlint reads as it was typed, but that the bank's own site may not."""

import math
import re
from collections.abc import Iterator

from quizlint.finding import Severity
from quizlint.question import Question
from quizlint.rules.registry import Hit, rule
from quizlint.rules.structure import answer_texts
from quizlint.text import quote

_WORDS = {
    spelling: meaning
    for meaning, words in (
        ("the flag true", "yes true on"),
        ("the flag false", "no false off"),
        ("no value at all", "null ~"),
        ("infinity", ".inf +.inf -.inf"),
        ("an invalid number", ".nan .NaN"),
        ("an instruction, and refuse the file", "= <<"),
    )
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
}
_NUMBER_STARTS = frozenset("0123456789+-.")
_LONGEST_NUMBER = 200
_LARGEST_EXACT = 2**53  # past it, JavaScript rounds
_DATE = (
    r"\d{4}-\d\d-\d\d|\d{4}-\d\d?-\d\d?(?:[Tt]| ++)\d\d?:\d\d:\d\d(?:\.\d*+)?"
    r"(?: *+(?:Z|[-+]\d\d?(?::\d\d)?))?"
)


@rule(Severity.WARNING)
def yaml_coercion(question: Question) -> Iterator[Hit]:
    """A common YAML loader would change this text, because it has no quotes.

    quizlint reads every value as it was typed, but the site that shows the bank probably does
    not: `No` becomes false, `1.10` becomes 1.1, `010` becomes 8 and `1:20` becomes 80. The rule
    follows YAML 1.1 and 1.2 as Python and JavaScript read them, and spares a number that prints
    back unchanged. `quizlint check --fix` adds the quotes.

    Bad:

        - stem: What is the formula of nitric oxide?
          answer: NO

    Good:

        - stem: What is the formula of nitric oxide?
          answer: 'NO'
    """
    seen = set()
    for text in (question.stem, *answer_texts(question)):
        if not text.plain or not (text in _WORDS or text[:1] in _NUMBER_STARTS):
            continue
        if text.span not in seen and not text.span.file.endswith(".json"):
            seen.add(text.span)
            if meaning := _WORDS.get(text) or _as_number_or_date(text):
                message = f"a YAML loader may read {quote(text)} as {meaning}"
                yield Hit(text, message, f"Put it in quotes: {quote(text)}.", fix=f"'{text}'")


def _as_number_or_date(text: str) -> str | None:
    """What the text would turn into, unless that looks the same."""
    if len(text) > _LONGEST_NUMBER or not text.isascii():
        return None
    if (number := _number(text)) is None:
        return "a date" if re.fullmatch(_DATE, text) else None
    if abs(number) > _LARGEST_EXACT:
        return "a rounded number" if abs(number) < math.inf else "infinity"
    printed = str(int(number) if number == int(number) else number)
    return None if printed == text else f"the number {printed}"


def _number(text: str) -> float | None:
    digits = text.replace("_", "")
    if re.fullmatch(r"[-+]?0(?:x_*+[\da-fA-F][\da-fA-F_]*+|o[0-7]++|b_*+[01][01_]*+)", text):
        return int(digits, 0)
    if re.fullmatch(r"[-+]?\d[\d_]*+", text):
        return int(digits, 8 if re.fullmatch(r"[-+]?0[0-7]++", digits) else 10)
    if re.fullmatch(r"[-+]?(?:\d[\d_]*+(?:\.[\d_]*+)?|\.\d[\d_]*+)(?:[eE][-+]?\d++)?", text):
        return float(digits)
    if re.fullmatch(r"[-+]?(?:[1-9]|0(?=.*\.))[\d_]*+(?::[0-5]?\d)++(?:\.[\d_]*+)?", text):
        places = reversed(digits.lstrip("+-").split(":"))
        total = sum(float(part) * 60.0**power for power, part in enumerate(places))
        return -total if text[0] == "-" else total
    return None
