"""The paper's method: a chat model attempts each question, and a miss flags it."""

from quizlint.judges.chat.judge import ChatJudge

__all__ = ["ChatJudge"]
