"""Questions back to YAML, as a bank in quizlint's own format."""

from collections.abc import Iterable
from textwrap import indent
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from quizlint.bank.document import Tagged
from quizlint.question import Kind, Question, kind_of
from quizlint.text import Text, one_line

_RESOLVER: Any = yaml.resolver.Resolver()
_TAG = "tag:yaml.org,2002:"


def bank_text(questions: Iterable[Question]) -> str:
    """A bank that stands alone: each `source` becomes the paragraph that was found in it."""
    entries = "".join(indent(_entry(question), "  ") for question in questions)
    return f"questions:\n{entries}" if entries else "questions: []\n"


def _entry(question: Question) -> str:
    # libyaml's emitter, since ruamel.yaml's takes ten times as long over a generated bank.
    text = yaml.serialize(
        _node([_fields(question)]), Dumper=yaml.CSafeDumper, width=96, allow_unicode=True
    )
    waivers = f"# quizlint: ignore[{one_line(', '.join(question.waivers))}]\n"
    return f"{waivers * bool(question.waivers)}{text}"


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


def _node(value: Any) -> Node:
    if isinstance(value, dict):
        fields = [(_node(name), _node(held)) for name, held in value.items()]
        return MappingNode(f"{_TAG}map", fields, flow_style=False)
    if not isinstance(value, str):
        return SequenceNode(f"{_TAG}seq", [_node(held) for held in value], flow_style=False)
    if not isinstance(value, Text):
        return ScalarNode(f"{_TAG}str", value)
    typed = value.typed
    if isinstance(value, Tagged):
        return ScalarNode(*typed.partition(" ")[::2])
    # What was unquoted stays so and what was quoted stays so, for the site's loader to read alike.
    if value.plain:
        return ScalarNode(_RESOLVER.resolve(ScalarNode, typed, (True, False)), typed)
    return ScalarNode(f"{_TAG}str", typed, style="|" if "\n" in typed else "'")
