"""A CSV file as a spreadsheet saves it: any delimiter, with titles and blank rows about."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from quizlint import limits
from quizlint.encoding import decode
from quizlint.errors import QuizlintError, UnreadableError
from quizlint.text import did_you_mean, printable, quote, tidy

Value = TypeVar("Value")

ID = "question_id"
_DELIMITERS = ",;\t|"
_MOST_TITLE_ROWS = 50
# Capitalised, since a question about averages may well have the id "average".
_SUMMARY = re.compile(r"(?=[A-Z])(?i:(?:grand |sub)?totals?|sum|average):?")


@dataclass(frozen=True)
class Table:
    file: str
    header: list[str]
    rows: list[tuple[int, list[str]]]  # each with the line that it starts on

    def has(self, name: str) -> bool:
        return _key(name) in map(_key, self.header)

    def heading(self, name: str) -> str:
        """The column's name as the file spells it."""
        return self.header[self._index(name)]

    def column(self, name: str, parse: Callable[[str], Value]) -> list[Value]:
        """`parse` raises ValueError with what the cell must be."""
        index = self._index(name)
        values = []
        for row, (_, cells) in enumerate(self.rows):
            cell = cells[index] if index < len(cells) else ""
            try:
                values.append(parse(cell))
            except ValueError as wanted:
                found = quote(cell) if cell else "empty"
                raise self.error(row, f"`{name}` is {found}; it must be {wanted}") from None
        return values

    def error(self, row: int, message: str) -> QuizlintError:
        return QuizlintError(printable(f"{self.file}:{self.rows[row][0]}: {message}"))

    def _index(self, name: str) -> int:
        found = [index for index, cell in enumerate(self.header) if _key(cell) == _key(name)]
        if len(found) > 1:
            raise UnreadableError(self.file, f"has more than one `{name}` column")
        if not found:
            guess = printable(did_you_mean(name, self.header))
            raise UnreadableError(self.file, f"has no `{name}` column{guess}")
        return found[0]


def read_table(path: Path) -> Table:
    file = str(path)
    csv.field_size_limit(limits.FILE_BYTES)  # columns that we ignore may hold whole paragraphs
    text = _read(path)
    for delimiter in _DELIMITERS:
        records = _records(text, delimiter, file)
        for _, header in islice(records, _MOST_TITLE_ROWS):
            if len(header) > 1 and _key(ID) in map(_key, header):
                return _table(file, header, records)
    raise UnreadableError(file, f"has no header row with a `{ID}` column")


def _read(path: Path) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise UnreadableError(str(path), f"cannot be read: {error.strerror}") from None
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"PAR1")):
        raise UnreadableError(str(path), "is a workbook or other binary file; save it as CSV")
    return decode(data, str(path))


def _records(text: str, delimiter: str, file: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, each with its first line."""
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for record in reader:
            cells = [cell.strip() if cell.isascii() else _clean(cell) for cell in record]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise UnreadableError(file, f"does not read as CSV: {error}", line) from None


def _table(file: str, header: list[str], records: Iterator[tuple[int, list[str]]]) -> Table:
    """Leave out what stands around the data: notes, totals, and headers of joined files."""
    id_index = [*map(_key, header)].index(_key(ID))
    rows = []
    for line, cells in records:
        if any(cells[len(header) :]):
            reason = "has more cells here than in its header; quote any value that holds a comma"
            raise UnreadableError(file, reason, line)
        first = next(filter(None, cells))
        is_note = first.startswith("#") and sum(map(bool, cells)) == 1
        is_header = cells[id_index : id_index + 1] == [header[id_index]]
        if not (is_note or is_header or _SUMMARY.fullmatch(first)):
            rows.append((line, cells))
    if not rows:
        raise UnreadableError(file, "has a header but no rows")
    return Table(file, header, rows)


def _clean(cell: str) -> str:
    return tidy("".join(c for c in cell if unicodedata.category(c) != "Cf")).strip()


def _key(name: str) -> str:
    """`Mean Score (%)` and `meanScore` both name `mean_score`."""
    return re.sub(r"[\W_]", "", name.casefold())
