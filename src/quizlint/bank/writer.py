"""Questions back to YAML, as a bank in quizlint's own format."""

import io
from collections.abc import Iterable
from textwrap import indent
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, Node, ScalarNode, SequenceNode

from quizlint.bank.document import Tagged
from quizlint.question import Kind, Question, kind_of
from quizlint.text import Text, one_line

_TAG = "tag:yaml.org,2002:"


def bank_text(questions: Iterable[Question]) -> str:
    """A bank that stands alone: each `source` becomes the paragraph that was found in it."""
    entries = "".join(indent(_entry(question), "  ") for question in questions)
    return f"questions:\n{entries}" if entries else "questions: []\n"


def _entry(question: Question) -> str:
    writer, text = YAML(), io.StringIO()
    writer.width = 98
    writer.serialize(_node([_fields(question)], writer), text)
    waivers = f"# quizlint: ignore[{one_line(', '.join(question.waivers))}]\n"
    return waivers * bool(question.waivers) + text.getvalue()


def _fields(question: Question) -> dict[str, object]:
    answers, accept = question.answers, question.accept
    implied = Kind.MATCHING if question.pairs else kind_of(question.stem, bool(question.options))
    fields = {
        "id": question.given_id,
        "type": question.kind is not implied and question.kind.value,
        "language": question.language != "en" and question.language,
        "stem": question.stem,
        "options": question.options,
        "answer": answers[0] if len(answers) == 1 else answers,
        "accept": accept[0] if len(accept) == 1 else accept,
        "pairs": dict(question.pairs),
        "paragraph": question.paragraph,
    }
    return {name: value for name, value in fields.items() if value} | dict(question.extras)


def _node(value: Any, writer: YAML) -> Node:
    if isinstance(value, dict):
        fields = [(_node(name, writer), _node(held, writer)) for name, held in value.items()]
        return MappingNode(f"{_TAG}map", fields, flow_style=False)
    if not isinstance(value, str):
        return SequenceNode(f"{_TAG}seq", [_node(held, writer) for held in value], flow_style=False)
    typed = value.typed if isinstance(value, Text) else value
    if isinstance(value, Tagged):
        return ScalarNode(*typed.partition(" ")[::2])
    # What was unquoted stays so and what was quoted stays so, for the site's loader to read alike.
    if value.plain if isinstance(value, Text) else len(value) > 3:
        return ScalarNode(writer.resolver.resolve(ScalarNode, typed, (True, False)), typed)
    return ScalarNode(f"{_TAG}str", typed, style="|" if "\n" in typed else "'")
