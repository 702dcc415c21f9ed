"""A story that is being played."""

from __future__ import annotations

from collections.abc import Callable

from ._library import Json


class Session:
    """The mediator keeps its plot alive. Each turn returns a TurnReply of mediator.proto."""

    def __init__(self, call: Callable[[str, Json], Json], start: Json) -> None:
        self._call = call
        self.data: Json = start["session"]  # The Session message, as of the last turn.
        self.warnings: list[str] = start["warnings"]

    @property
    def status(self) -> str:
        """PLAYING, GOAL_REACHED or DEAD_END."""
        return str(self.data["status"])

    @property
    def actions(self) -> list[str]:
        """What the player may do."""
        return [step["text"] for step in self.data["actions"]]

    def act(self, action: str = "wait") -> Json:
        return self._turn("Act", {"action": action})

    def say(self, words: str) -> Json:
        """In a story that is told: what the player typed, such as "take the key"."""
        return self._turn("Act", {"words": words})

    def undo(self) -> Json:
        return self._turn("Undo", {})

    def restart(self) -> Json:
        return self._turn("Restart", {})

    def save(self) -> Json:
        """For Engine.resume."""
        return self._call("Mediator.SaveSession", {"id": self.data["id"]})

    def close(self) -> None:
        self._call("Mediator.DeleteSession", {"id": self.data["id"]})

    def _turn(self, method: str, request: Json) -> Json:
        reply = self._call(f"Mediator.{method}", {"id": self.data["id"], **request})
        self.data = reply.get("session", self.data)
        return reply
