"""Downloads the model and prepares it, once. A run that is cut short leaves nothing half done."""

import logging
import os
import shutil
import warnings
from pathlib import Path

from quizlint.errors import JudgeError
from quizlint.folders import model_folder
from quizlint.text import shorten

MODEL = "answerdotai/ModernBERT-large"
REVISION = "45bb4654a4d5aaff24dd11d4781fa46d39bf8c13"
MAX_TOKENS = 320
GRAPH, TOKENIZER = "model.onnx", "tokenizer.json"

_FORMAT = 1  # raise it whenever the prepared files change
_CHECKPOINT = (TOKENIZER, "config.json", "model.safetensors")
_OR_GO_WITHOUT = "or pass `--judge none` to check without a model"


def prepared_name() -> str:
    """The name of the prepared model's folder. It changes whenever its files would."""
    return f"modernbert-large-{REVISION[:8]}-{_FORMAT}"


def is_prepared() -> bool:
    return (model_folder() / prepared_name() / GRAPH).is_file()


def prepare(again: bool = False) -> Path:
    """The folder of the prepared model. Once that exists, this neither writes nor goes online."""
    target = model_folder() / prepared_name()
    try:
        if again or not is_prepared():
            from filelock import FileLock

            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(target.with_suffix(".lock")):
                if again or not is_prepared():  # another run may have got there first
                    _build(download(), target)
    except OSError as error:
        raise JudgeError(
            f"could not prepare the local model in {target.parent}: {error.strerror or error}. "
            f"Set QUIZLINT_MODEL_DIR to a writable folder with 600 MB free, {_OR_GO_WITHOUT}."
        ) from error
    return target


def download() -> Path:
    """The folder of the original model, in Hugging Face's own cache."""
    from huggingface_hub import constants, hf_hub_download

    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)  # it would log every retry
    try:
        with warnings.catch_warnings(action="ignore"):
            files = [hf_hub_download(MODEL, name, revision=REVISION) for name in _CHECKPOINT]
    except Exception as error:  # the hub's errors, its HTTP client's and the disk's share no base
        if isinstance(error, OSError) and error.strerror:
            problem = f"into {constants.HF_HUB_CACHE}: {error.strerror}"
            remedy = "Set HF_HOME to a writable folder with 1.6 GB free"
        else:
            cause = shorten(str(error.__cause__ or error), 120).rstrip(".")
            problem = f"from {constants.ENDPOINT}: {cause}"
            remedy = "It needs the network once: run `quizlint prepare` when you are online"
        message = f"could not download the local model {problem}. {remedy}, {_OR_GO_WITHOUT}."
        raise JudgeError(message) from error
    return Path(files[0]).parent


def _build(checkpoint: Path, target: Path) -> None:
    """Work in a draft folder, and give it its real name only when it is safely on disk."""
    from safetensors import SafetensorError

    from quizlint.judges.local.graph import write_graph

    draft = target.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        shutil.copyfile(checkpoint / TOKENIZER, draft / TOKENIZER)
        write_graph(checkpoint, draft / GRAPH, MAX_TOKENS)
        for path in draft.iterdir():
            with path.open("ab") as file:
                os.fsync(file.fileno())
        shutil.rmtree(target, ignore_errors=True)
        draft.rename(target)
    except (SafetensorError, ValueError) as error:
        folder = checkpoint.parent.parent
        raise JudgeError(f"the local model's download is damaged; delete {folder}") from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)
