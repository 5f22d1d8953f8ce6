"""Options as a chat model is shown them, and the ones that its reply picks."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Self

from quizlint.judges.chat.replies import NoAnswerError
from quizlint.question import digest
from quizlint.text import one_line

_NAMES_LABELS = re.compile(r"(?i)\b[A-F]\)?,? (?:and|or|nor|&) \(?[A-F]\b")
_NAMES_THE_REST = re.compile(
    r"(?i)\b(?:all|both|none|neither|any) (?:of )?(?:the )?(?:\w+ )?(?:above|below|these|them)\b"
    r"|^(?:all|both|none|neither)\b(?: are \w+)?\.?$"
)
_NONE = re.compile(r"(?i)(?:none|neither)\b")
_LEAD_IN = re.compile(r"(?i)^(?:the )?(?:correct |right )?(?:answers?|options?)(?: is| are)?\b:?")
_LABELLED = re.compile(r"\(?(\w{1,4})[.):]\s+(.+)")
_SEPARATOR = re.compile(r"(?:[\s,;&().*]|\band\b)++")


def sums_up_others(option: str) -> bool:
    """As "all of the above" and "both A and C" do."""
    return not _NONE.match(option) and any(
        pattern.search(option) for pattern in (_NAMES_LABELS, _NAMES_THE_REST)
    )


@dataclass(frozen=True)
class Menu:
    rows: tuple[tuple[str, str], ...]  # label and option, as typed

    @classmethod
    def of(cls, options: Sequence[str]) -> Self:
        """Lettered, unless the reply "C" could then mean the option that reads "C"."""
        clash = any(option.upper() in tuple(ascii_uppercase) for option in options)
        clash &= not any(_NAMES_LABELS.search(option) or option.isdigit() for option in options)
        numbered = clash or len(options) > len(ascii_uppercase)
        labels = [str(n + 1) if numbered else ascii_uppercase[n] for n in range(len(options))]
        return cls(tuple(zip(labels, options, strict=True)))

    @classmethod
    def scrambled(cls, options: Iterable[str]) -> Self:
        """In an order that owes nothing to the one given."""
        return cls.of(sorted(set(map(one_line, options)), key=digest))

    @property
    def label_name(self) -> str:
        return "letter" if self.rows[0][0].isalpha() else "number"

    def __str__(self) -> str:
        return "\n".join(f"{label}. {option.strip()}" for label, option in self.rows)

    def shuffles(self) -> list[Self]:
        """Two more orders. The first moves every option, so a liking for "A" cannot agree."""
        movable = [row for row in self.rows if not _NAMES_THE_REST.search(row[1])]
        orders = (movable[1:] + movable[:1], movable[::-1])
        return [self._reordered(movable, order) for order in orders]

    def read(self, reply: str) -> list[str]:
        """The options that a reply picks, by label or by text, sorted and each on one line."""
        lines = [line.strip() for line in reply.splitlines()]
        picks = self._read_line(reply) or [
            pick for line in lines if line for pick in self._read_line(line) or [""]
        ]
        if "" not in picks:
            return sorted(set(map(one_line, picks)))
        if re.fullmatch(r"(?i)none(?: of (?:them|these|the \w+))?\.?", reply):
            return [one_line(option) for _, option in self.rows if _NONE.match(option)][:1]
        raise NoAnswerError

    def _reordered(self, movable: list[tuple[str, str]], order: list[tuple[str, str]]) -> Self:
        moves = dict(zip(movable, order, strict=True))
        rows = [moves.get(row, row) for row in self.rows]
        if not any(_NAMES_LABELS.search(option) for _, option in rows):  # else "A and C" would lie
            rows = [(old[0], new[1]) for old, new in zip(self.rows, rows, strict=True)]
        return type(self)(tuple(rows))

    def _read_line(self, line: str) -> list[str]:
        by_label = dict(self.rows)
        line = one_line(line).strip("* ")
        bare = _LEAD_IN.sub("", line).strip("* ")
        labels = [label.upper() for label in _SEPARATOR.split(bare) if label]
        if labels and all(label in by_label for label in labels):
            return [by_label[label] for label in labels]
        if (row := _LABELLED.fullmatch(bare)) and row[1].upper() in by_label:
            option = by_label[row[1].upper()]
            if _loosely(row[2]) == _loosely(option):
                return [option]
        for tidied in (one_line, _loosely):
            named = [text for _, text in self.rows if tidied(text) in (tidied(line), tidied(bare))]
            if len(named) == 1:
                return named
        parts = line.split(", ")
        picks = [self._read_line(part) for part in parts] if 1 < len(parts) <= len(by_label) else []
        return [pick for part in picks for pick in part] if all(picks) else []


def _loosely(text: str) -> str:
    return one_line(text).strip("\"'`*. ").casefold()
