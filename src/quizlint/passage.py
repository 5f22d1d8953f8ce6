"""A question set in its paragraph, so that its own sentence does not give the key away."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from quizlint.english import singular
from quizlint.prose import sentences
from quizlint.question import BLANK, Kind, Question
from quizlint.text import one_line, tidy

GAP = "____"
OMITTED = "[...]"  # another question's blank, which a model would try to fill

# Shares of wording in common. Textbooks love parallel sentences, so a copy must come close.
_REWORDED = 0.6
_COPIED = 0.85
_FEWEST_LETTERS = 12  # less than this in common is no sign of a copy

# Chinese and Japanese put no spaces between words, so each character counts as one.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")

_Words = tuple[str, ...]
_Keys = list[_Words]


class Passage(NamedTuple):
    """A cloze stands where its sentence stood. Any other stem follows its paragraph."""

    before: str
    stem: str  # on one line, with its blanks as they were typed
    after: str = ""
    likeness: float = 0.0  # of the question's own sentence to the stem: 0 (absent) to 1

    @property
    def found(self) -> bool:
        return self.likeness > 0

    @property
    def text(self) -> str:
        return " ".join(filter(None, (self.before, self.stem, self.after)))


def locate(question: Question, paragraph: str | None = None) -> Passage:
    """Set the question in its own paragraph, or in the one given.

    The key stays visible in the other sentences, as it does for a student. Only the keys of a
    cloze or a short answer are masked: options are in plain view anyway.
    """
    stem = one_line(question.stem)
    text = one_line(tidy(question.paragraph if paragraph is None else paragraph))
    if not text or question.kind not in (Kind.CLOZE, Kind.SHORT_ANSWER):
        return Passage(text, stem)
    blanks = [
        [words for key in question.accepted(index) if (words := _words(key))]
        for index in range(len(question.answers))
    ]
    keys = [key for blank in blanks for key in blank]
    if question.kind is Kind.CLOZE:
        return _set_cloze(stem, text, keys, blanks)
    return _set_short_answer(stem, text, keys)


def _set_cloze(stem: str, paragraph: str, keys: _Keys, blanks: list[_Keys]) -> Passage:
    """Each blank's own sentence is the one with its key that is most like the stem."""
    wording = _letters(stem, keys)
    parts = list(_parts(paragraph, wording, keys))
    likeness, copies = {}, set()
    for index, part in enumerate(parts):
        letters = _letters(part, keys)
        shared = (letters & wording).total()
        # Measured against the shorter, as either may be an excerpt of the other.
        shorter = min(wording.total(), max(letters.total(), _FEWEST_LETTERS))
        if shared and shared >= _REWORDED * shorter:
            likeness[index] = 2 * shared / (wording.total() + letters.total())
            if shared >= _COPIED * wording.total() and _gives_away(part, keys):
                copies.add(index)
    best_first = sorted(likeness, key=likeness.__getitem__, reverse=True)
    own = {next((i for i in best_first if _gives_away(parts[i], b)), None) for b in blanks}
    place = next((index for index in best_first if index in own), None)
    if place is None:
        return Passage(BLANK.sub(OMITTED, paragraph), stem)
    replaced = own | copies
    rest = ["" if i in replaced else BLANK.sub(OMITTED, part) for i, part in enumerate(parts)]
    before, after = (one_line(" ".join(side)) for side in (rest[:place], rest[place:]))
    return Passage(before, stem, after, likeness[place])


def _parts(paragraph: str, wording: Counter[str], keys: _Keys) -> Iterator[str]:
    """The paragraph's sentences, with neighbours joined where the stem spreads over them."""

    def is_in_stem(sentence: str) -> bool:
        letters = _letters(sentence, keys)
        return (letters & wording).total() >= _COPIED * letters.total()

    for in_stem, run in groupby(sentences(paragraph), is_in_stem):
        neighbours = list(run)
        yield from [" ".join(neighbours)] if in_stem else neighbours


def _set_short_answer(stem: str, paragraph: str, keys: _Keys) -> Passage:
    """Its own sentence is the one with the key that says most of what the stem says."""
    wording = _letters(stem, keys)
    parts = list(sentences(paragraph))
    shared = [(_letters(part, keys) & wording).total() * _gives_away(part, keys) for part in parts]
    most = max(shared, default=0)
    if not most:
        return Passage(paragraph, stem)
    masked = (
        _mask(part, keys) if letters >= _COPIED * most else part
        for part, letters in zip(parts, shared, strict=True)
    )
    return Passage(" ".join(masked), stem, likeness=most / wording.total())


def _words(text: str) -> _Words:
    return tuple(singular(word.casefold()) for word in _WORD.findall(text))


def _letters(text: str, keys: _Keys) -> Counter[str]:
    """The words around the keys, weighed by length so that "the" and "of" count for little."""
    letters: Counter[str] = Counter()
    for word in _words(_mask(text.replace("a(n)", "a").replace("A(n)", "a"), keys)):
        word = "a" if word == "an" else word
        letters[word] += len(word)
    return letters


def _gives_away(sentence: str, keys: _Keys) -> bool:
    """It has a key or a blank. A key made of symbols is not looked for: it may be anywhere."""
    return not keys or bool(BLANK.search(sentence)) or _mask(sentence, keys) != sentence


def _mask(sentence: str, keys: _Keys) -> str:
    """Put a gap for each key, whatever its case or number."""
    words = _words(sentence)
    places = list(_WORD.finditer(sentence))
    pieces, kept_from, next_word = [], 0, 0
    for index, word in enumerate(words):
        lengths = [len(k) for k in keys if k[0] == word and words[index : index + len(k)] == k]
        if lengths and index >= next_word:
            next_word = index + max(lengths)
            pieces += [sentence[kept_from : places[index].start()], GAP]
            kept_from = places[next_word - 1].end()
    return "".join(pieces) + sentence[kept_from:]
