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
    keys = [key for index in range(len(question.answers)) for key in question.accepted(index)]
    key_words = [words for key in keys if (words := _words(key))]
    if question.kind is Kind.CLOZE:
        return _set_cloze(stem, text, key_words)
    return _set_short_answer(stem, text, key_words)


def _set_cloze(stem: str, paragraph: str, keys: list[_Words]) -> Passage:
    wording = _letters(stem, keys)
    parts = list(_parts(paragraph, wording, keys))
    likeness, copies = {}, set()
    for index, part in enumerate(parts):
        if keys and not _holds_key(part, keys) and not BLANK.search(part):
            continue
        letters = _letters(part, keys)
        shared = (letters & wording).total()
        # Measured against the shorter: either may be an excerpt of the other.
        overlap = shared / (min(wording.total(), max(letters.total(), _FEWEST_LETTERS)) or 1)
        if overlap >= _REWORDED:
            likeness[index] = 2 * shared / (wording.total() + letters.total())
        if overlap >= _COPIED:
            copies.add(index)
    if not likeness:
        return Passage(BLANK.sub(OMITTED, paragraph), stem)
    own = max(likeness, key=likeness.__getitem__)
    rest = ["" if index in copies else BLANK.sub(OMITTED, part) for index, part in enumerate(parts)]
    before, after = (one_line(" ".join(side)) for side in (rest[:own], rest[own + 1 :]))
    return Passage(before, stem, after, likeness[own])


def _parts(paragraph: str, wording: Counter[str], keys: list[_Words]) -> Iterator[str]:
    """The paragraph's sentences, with neighbours joined where the stem spreads over them."""

    def is_in_stem(sentence: str) -> bool:
        letters = _letters(sentence, keys)
        return (letters & wording).total() >= _COPIED * letters.total()

    for in_stem, run in groupby(sentences(paragraph), is_in_stem):
        yield from [" ".join(run)] if in_stem else run


def _set_short_answer(stem: str, paragraph: str, keys: list[_Words]) -> Passage:
    """Its own sentence is the one with the key that says most of what the stem says."""
    wording = _letters(stem, keys)
    parts = list(sentences(paragraph))
    shared = [(_letters(part, keys) & wording).total() * _holds_key(part, keys) for part in parts]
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


def _letters(text: str, keys: list[_Words]) -> Counter[str]:
    """The words around the keys, weighed by length so that "the" and "of" count for little."""
    letters: Counter[str] = Counter()
    for word in _words(_mask(text.replace("a(n)", "a").replace("A(n)", "a"), keys)):
        word = "a" if word == "an" else word
        letters[word] += len(word)
    return letters


def _holds_key(sentence: str, keys: list[_Words]) -> bool:
    return _mask(sentence, keys) != sentence


def _mask(sentence: str, keys: list[_Words]) -> str:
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
