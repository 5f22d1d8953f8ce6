"""The local judge: a masked language model attempts each cloze on this machine."""

from quizlint.judges.local.judge import LocalJudge
from quizlint.judges.local.store import is_prepared, prepare, prepared_name

__all__ = ["LocalJudge", "is_prepared", "prepare", "prepared_name"]
