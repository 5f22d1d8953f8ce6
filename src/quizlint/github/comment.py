"""The one comment that quizlint keeps on a pull request."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from quizlint.github.api import Api, ApiError

DEFAULT_LOGIN = "github-actions[bot]"


@dataclass(frozen=True)
class Comment:
    api: Api
    pull_request: int
    head: str
    key: str  # tells apart the comments of checks that cover different questions

    def write(self, markdown: str, create: bool) -> str:
        """Edit the comment, or create it if that is wanted. Returns what happened."""
        return self.api.persist(lambda: self._write(self._marker + markdown, create))

    def _write(self, body: str, create: bool) -> str:
        comments = f"issues/{self.pull_request}/comments"
        ours = [comment for comment in self.api.pages(comments) if self._is_ours(comment)]
        if not ours and not create:
            return "There is nothing to comment on."
        if self.api.call("GET", f"pulls/{self.pull_request}")["head"]["sha"] != self.head:
            return "The pull request has a newer commit, so the comment is left to its run."
        if not ours:
            self.api.call("POST", comments, body=body)
            return "Posted the comment."
        if ours[0]["body"] != body:
            self.api.call("PATCH", f"issues/comments/{ours[0]['id']}", body=body)
        for twin in ours[1:]:  # two runs at once can each have posted one
            self.api.call("DELETE", f"issues/comments/{twin['id']}")
        return "Updated the comment."

    def _is_ours(self, comment: Any) -> bool:
        """Anyone can copy the marker, so the author must match too."""
        if not (comment.get("body") or "").startswith(self._marker.strip()):
            return False
        author = comment["user"] or {}
        # GraphQL may leave off the suffix of an app's name.
        return author.get("login") in (self._login, f"{self._login}[bot]")

    @property
    def _marker(self) -> str:
        return f"<!-- quizlint:{self.key} -->\n"

    @cached_property
    def _login(self) -> str:
        try:
            return self.api.login() or DEFAULT_LOGIN
        except ApiError as error:
            if error.pause is not None:
                raise
            return DEFAULT_LOGIN
