"""The values in a results file, however a spreadsheet wrote them. None of them is guessed."""

import re
from unicodedata import normalize

_EMPTY = frozenset(["", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none", "#div/0!"])
_DECIMAL = re.compile(r"\+?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d{1,3})?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ',.])(?:\d{2,3}\1)*\d{3}(?!\d)")
_RIGHT = frozenset(["true", "t", "yes", "y", "correct", "right", "wahr", "vrai", "verdadero"])
_WRONG = frozenset(["false", "f", "no", "n", "incorrect", "wrong", "falsch", "faux", "falso"])
_DOWN = re.compile(r"(?:thumbs?[ _-]?)?down|dislike|[-−]1(?:[.,]0+)?|:-1:|👎.?")
_UP = re.compile(r"(?:thumbs?[ _-]?)?up|like|\+?1(?:[.,]0+)?|:\+1:|👍.?")


def is_empty(cell: str) -> bool:
    return cell.lower() in _EMPTY


def identifier(cell: str) -> str:
    if not cell:
        raise ValueError("filled in")
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell):
        raise ValueError("the id itself, which a spreadsheet has rounded; save the column as text")
    return cell


def student(cell: str) -> str:
    """Students often type their own name or address, and not the same way twice."""
    return normalize("NFKC", identifier(cell)).casefold().rstrip(".")


def whole_number(cell: str, decimal_mark: str) -> int:
    """The file's decimal mark tells whether "2.000" is two or two thousand."""
    grouped = _GROUPED.match(cell)
    if grouped and (grouped[1] != decimal_mark or not grouped[0].endswith("000")):
        cell = cell.replace(grouped[1], "")
    number = _decimal(cell)
    if number is None or not number.is_integer() or number > 1e9:
        raise ValueError("a whole number")
    return int(number)


def share(cell: str, percent: bool = False) -> float:
    number = _decimal(cell.removesuffix("%").strip())
    if number is not None and (percent or cell.endswith("%")):
        number /= 100
    if number is None or number > 1:
        raise ValueError("a share from 0 to 1, or a percentage with its % sign")
    return number


def score(cell: str) -> float | None:
    """One attempt: right, wrong, partly right, or none in this row."""
    if is_empty(cell):
        return None
    if (word := cell.lower()) in _RIGHT or word in _WRONG:
        return float(word in _RIGHT)
    try:
        return share(cell)
    except ValueError:
        raise ValueError("true, false, or a score from 0 to 1") from None


def thumbs_down(cell: str, zero_is_unrated: bool) -> bool | None:
    """Some platforms write 0 for thumbs down, and others for no rating."""
    if is_empty(cell) or (zero_is_unrated and _decimal(cell) == 0):
        return None
    if not is_thumbs_down(cell) and not _UP.fullmatch(cell.lower()):
        raise ValueError("up or down (or 1 or -1), or empty for no rating")
    return is_thumbs_down(cell)


def is_thumbs_down(cell: str) -> bool:
    return bool(_DOWN.fullmatch(cell.lower()))


def _decimal(cell: str) -> float | None:
    return float(cell.replace(",", ".")) if _DECIMAL.fullmatch(cell) else None
