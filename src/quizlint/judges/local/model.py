"""The prepared model, loaded: text to tokens, and a masked token to its probabilities."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from quizlint.errors import JudgeError
from quizlint.judges.local.store import GRAPH, TOKENIZER, prepare
from quizlint.text import shorten

Tokens = tuple[int, ...]
Item = TypeVar("Item")
Result = TypeVar("Result")

_MOST_THREADS = 8  # a sentence is too small a job to share further


class Model:
    def __init__(self, folder: Path) -> None:
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER))
        self._tokenizer.encode_special_tokens = True  # "[MASK]" in a bank is only text
        self._start, self._mask, self._end = map(
            self._tokenizer.token_to_id, ("[CLS]", "[MASK]", "[SEP]")
        )
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 4
        options.intra_op_num_threads = min(_cores(), _MOST_THREADS)
        # Busy waiting gains nothing on idle cores, and wastes shared ones.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            folder / GRAPH, options, ["CPUExecutionProvider"], enable_fallback=False
        )

    def encode(self, text: str) -> Tokens:
        return tuple(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, token: int) -> str:
        """A token's text, with the space before it. A special token has none."""
        return str(self._tokenizer.decode([token]))

    def predict(self, left: Sequence[int], masks: int, right: Sequence[int]) -> NDArray[np.float32]:
        """The probability of each token as the first of so many masked ones.

        Texts are never batched, so that no result depends on what else was asked.
        """
        ids = [self._start, *left, *[self._mask] * masks, *right, self._end]
        inputs = {"ids": np.array(ids, np.int64), "rows": np.array([len(left) + 1], np.int64)}
        probabilities: NDArray[np.float32] = np.exp(self._session.run(None, inputs)[0][0])
        return probabilities

    def map(self, job: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Run jobs that use the model two at a time, so that each fills the other's pauses."""
        pool = ThreadPoolExecutor(2)
        try:
            yield from pool.map(job, items)
        finally:
            pool.shutdown(cancel_futures=True)


def load() -> Model:
    """Prepare the model if need be, and afresh if its files turn out to be damaged."""
    folder = prepare()
    try:
        return Model(folder)
    except Exception:  # neither library has an error class of its own to catch
        prepare(again=True)
    try:
        return Model(folder)
    except Exception as error:
        reason = shorten(str(error), 200)
        raise JudgeError(f"could not load the local model from {folder}: {reason}") from error


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
