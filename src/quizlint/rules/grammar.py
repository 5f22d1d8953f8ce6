"""Options that grammar alone can tell apart."""

import re
from collections.abc import Iterator

from quizlint.english import FUNCTION_WORDS, singular, word_set
from quizlint.finding import Severity
from quizlint.question import Kind, Question
from quizlint.rules.choices import Choices, Option, read
from quizlint.rules.registry import Hit, rule
from quizlint.text import quote

_ARTICLES = word_set("a an the")
_SUBJECTS = word_set("it they he she we you there")
_PREPOSITIONS = word_set("by of for with from in on at about through as into")
_VOWEL_SOUND = r"(?!uni(?![mnd])|u[bcrst][aeiou]|eu|one\b|once)[aeiou]|h(?:our|onest|onou?r|eir)"
_SINGULAR_VERBS = word_set("is was has does occurs refers involves describes")
_PLURAL_VERBS = word_set("are were have do occur refer involve describe")
_NUMBER_UNCLEAR = r"(?:ics|ies|data|media|etes|sles|umps|ss|fish|sheep)$|^(?:people|police)$"
_FORMS = {
    "to": "starts with 'to'",
    "because": "starts with 'because'",
    "by": "starts with 'by'",
    **dict.fromkeys(_SUBJECTS, "is a whole sentence"),
}


@rule(Severity.NOTICE, Kind.CHOICE, english_only=True)
def grammar_cue(question: Question) -> Iterator[Hit]:
    """Grammar or form sets the key apart.

    Students rule out an option that does not follow from the stem: after "an", say, or before
    "are". They also notice a key that is the only one of its form, such as the only sentence or
    the only one with a full stop.

    Bad:

        - stem: An animal that eats both plants and meat is an ____.
          options: [carnivore, herbivore, omnivore]
          answer: omnivore

    Good:

        - stem: An animal that eats both plants and meat is a(n) ____.
          options: [carnivore, herbivore, omnivore]
          answer: omnivore
    """
    choices = read(question)
    key = choices.key
    if not key or not choices.distractors or not all(option.words for option in choices.answers):
        return
    if any("¤" in option.prose for option in choices.answers):
        return
    before, after = _around_the_gap(choices.lead_in)
    if not _clash(before, key, after):
        for option in choices.distractors:
            if clash := _clash(before, option, after):
                message = f"{quote(clash)} is bad grammar, which rules this option out"
                advice = "Make every option fit the stem, as with 'a(n)' or 'is/are'."
                yield Hit(option.text, message, advice)
                return
    if difference := _odd_one_out(key, choices):
        yield Hit(key.text, difference, "Give every option the same form.")


def _around_the_gap(lead_in: str) -> tuple[str, str]:
    """The words on either side of where an option goes, if it completes the stem."""
    before, blank, after = lead_in.partition("____")
    if "____" in after or (not blank and ("?" in before or re.search(r"[^.]\.$", before))):
        return "", ""
    previous = before.rstrip(" :.…").rpartition(" ")[2]
    # "Vitamin A" ends in no article, and only a gap that opens the sentence is surely its subject.
    opens = before.strip().lower() in ("", "the")
    return previous.lower() if previous != "A" or before.strip() == "A" else "", (
        after.split()[0] if opens and after.strip() else ""
    )


def _clash(before: str, option: Option, after: str) -> str | None:
    first = option.words[0]
    if before in ("a", "an"):
        is_spelt_out = first.isalpha() and len(first) > 2 and not option.text[:2].isupper()
        wrong_sound = is_spelt_out and bool(re.match(_VOWEL_SOUND, first)) != (before == "an")
        if wrong_sound or first in _ARTICLES or _is_plural(option):
            return f"{before} {option.text}"
    elif before == "the" and first in _ARTICLES:
        return f"{before} {option.text}"
    elif before in _PREPOSITIONS and before != "as" and first in ("to", "they", "he", "she", "we"):
        return f"{before} {option.text}"
    wrong_verbs = {True: _SINGULAR_VERBS, False: _PLURAL_VERBS, None: ()}
    return f"{option.text} {after}" if after and after in wrong_verbs[_is_plural(option)] else None


def _is_plural(option: Option) -> bool | None:
    """None unless the option is a short common noun phrase, whose last word then decides."""
    head = option.words[-1]
    is_name = option.text.rpartition(" ")[2][:1].isupper()
    if len(option.words) > 3 or is_name or not head.isalpha() or re.search(_NUMBER_UNCLEAR, head):
        return None
    return singular(head) != head if FUNCTION_WORDS.isdisjoint(option.words) else None


def _odd_one_out(key: Option, choices: Choices) -> str | None:
    if len(choices.distractors) < 2:
        return None
    theirs = [_traits(option) for option in choices.distractors]
    own = _traits(key)
    if only := own.difference(*theirs):
        return f"only the key {min(only)}"
    if missing := set.intersection(*theirs) - own:
        return f"every option but the key {min(missing)}"
    return None


def _traits(option: Option) -> set[str]:
    traits = set()
    if len(option.words) > 2:
        if form := _FORMS.get(option.words[0]):
            traits.add(form)
        if option.prose.endswith(")") and " (" in option.prose:
            traits.add("has a remark in brackets")
    if option.text.endswith(".") and "." not in option.prose:
        traits.add("ends in a full stop")
    return traits
