"""The pages of the rules whose findings come from the reader, the waivers and the judges."""

from quizlint.finding import Severity
from quizlint.rules.registry import reported_elsewhere


@reported_elsewhere(Severity.ERROR)
def invalid_yaml() -> None:
    """The file can't be read as YAML.

    None of its questions can be checked, or shown to students. The usual causes are a tab, a
    legacy encoding, and unquoted text that holds a colon or starts with a sign such as `!`, `*`
    or `@`. This rule can't be turned off.

    Bad:

        - stem: Finish the saying: a stitch in time saves ____.
          answer: nine

    Good:

        - stem: 'Finish the saying: a stitch in time saves ____.'
          answer: nine
    """


@reported_elsewhere(Severity.ERROR)
def schema() -> None:
    """A field is missing, misspelt or of the wrong shape.

    A misspelt field would otherwise be ignored without a word. Start a field's name with `x-`
    to keep data of your own. This rule can't be turned off.

    Bad:

        - stem: Which vitamin prevents scurvy?
          answr: vitamin C

    Good:

        - stem: Which vitamin prevents scurvy?
          answer: vitamin C
    """


@reported_elsewhere(Severity.ERROR)
def duplicate_key() -> None:
    """One entry has the same field twice.

    YAML loaders keep one value and drop the other. Most often a dash was lost, and two questions
    have become one. This rule can't be turned off.

    Bad:

        - stem: What is the capital of Peru?
          answer: Lima
          stem: What is the capital of Chile?
          answer: Santiago

    Good:

        - stem: What is the capital of Peru?
          answer: Lima
        - stem: What is the capital of Chile?
          answer: Santiago
    """


@reported_elsewhere(Severity.ERROR)
def missing_source() -> None:
    """The `source` file, or its heading, can't be read.

    The path is relative to the bank. The file must be inside the repository, and not ignored by
    git. A source is never a URL.

    Given chapter.md:

        # Tides

        The Moon's gravity raises the tides.

    Bad:

        - stem: The Moon's ____ raises the tides.
          answer: gravity
          source: chapter.md#waves

    Good:

        - stem: The Moon's ____ raises the tides.
          answer: gravity
          source: chapter.md#tides
    """


@reported_elsewhere(Severity.ERROR)
def unknown_waiver() -> None:
    """A waiver names a rule that does not exist.

    It waives nothing, although its writer believes that it does.

    Bad:

        - stem: Which of these is not a metal?  # quizlint: ignore[negative] on purpose
          options: [iron, neon, zinc]
          answer: neon

    Good:

        - stem: Which of these is not a metal?  # quizlint: ignore[negative-stem] on purpose
          options: [iron, neon, zinc]
          answer: neon
    """


@reported_elsewhere(Severity.NOTICE)
def unused_waiver() -> None:
    """A waiver's rule ran on this question and found nothing.

    The waiver is left over, and would hide a new fault of the same kind.

    Bad:

        - stem: Which of these is a gas?  # quizlint: ignore[negative-stem] on purpose
          options: [iron, neon, zinc]
          answer: neon

    Good:

        - stem: Which of these is a gas?
          options: [iron, neon, zinc]
          answer: neon
    """


@reported_elsewhere(Severity.WARNING)
def model_missed() -> None:
    """The chat model, cast as a strong student, typed another answer.

    Students tend to reject the questions that it misses. If its answer is right too, accept it.
    Otherwise make the stem more specific. It needs `--judge llm` or `--judge all`.

    Bad:

        - stem: Lightning is a natural ____.
          answer: phenomenon

    Good:

        - stem: The sound that follows lightning is called ____.
          answer: thunder
    """


@reported_elsewhere(Severity.WARNING)
def rival_answer() -> None:
    """Another word fits the blank at least as well as the key.

    A student who types it is marked wrong for a sensible answer. Accept it, or blank a word
    that has no rival. The local model finds these.

    Bad:

        - stem: Smoking is a ____ cause of lung cancer.
          answer: prominent

    Good:

        - stem: Smoking is the leading cause of lung ____.
          answer: cancer
    """


@reported_elsewhere(Severity.WARNING)
def unpredictable_answer() -> None:
    """Neither the stem nor its paragraph leads to the key.

    Students could only answer by remembering the book's exact wording. The local model finds
    these, and spares a hard term that the sentence defines.

    Bad:

        - stem: The students put the ____ on the table.
          answer: beaker

    Good:

        - stem: Temperature is measured with a ____.
          answer: thermometer
    """


@reported_elsewhere(Severity.WARNING)
def disputed_key() -> None:
    """The chat model holds that another option is right.

    The key may be wrong, or a distractor may be right too. Models also err, so check before you
    change the key. It needs `--judge llm` or `--judge all`.

    Bad:

        - stem: Which planet is the largest?
          options: [Jupiter, Neptune, Saturn]
          answer: Saturn

    Good:

        - stem: Which planet is the largest?
          options: [Jupiter, Neptune, Saturn]
          answer: Jupiter
    """
