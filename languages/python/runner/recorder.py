"""What one run has done so far. Each run has a process of its own, so there is one recorder."""

from __future__ import annotations

import contextlib
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

from libraries.python import runtime

from .recorded import encode

HOOKS = "__headwater__"
"""The global through which instrumented code reports. It also marks a frame as the application's."""

STANDARD_LIBRARY = os.path.dirname(os.__file__)
HARNESS = (os.path.dirname(__file__), os.path.dirname(os.path.dirname(runtime.__file__)))
"""The folders of the runner and of the libraries' shims."""
MOST_EFFECTS = 2000
MOST_HINTS = 200


class Stop(BaseException):
    """Ends a run that would go on for ever. With no reason, it is a polling loop that has shown enough."""


def is_application(frame: FrameType | None) -> bool:
    return frame is not None and HOOKS in frame.f_globals


def called_by_application(through: str = STANDARD_LIBRARY) -> bool:
    """Whether the nearest caller outside the runner and `through` is the application, and not an SDK."""
    frame: FrameType | None = sys._getframe(1)
    while frame and not is_application(frame):
        file = frame.f_code.co_filename
        if "-packages" in file or not file.startswith((*HARNESS, through, "<")):
            return False
        frame = frame.f_back
    return frame is not None


class Recorder:
    def __init__(self) -> None:
        self.options: dict[str, Any] = {}
        """What launch.ts says of the repository and its SDKs."""
        self.setup: dict[str, Any] = {}
        self.run: dict[str, Any] = {}
        self.effects: list[dict[str, Any]] = []
        self.hits: list[int] = []
        self.swallowed: list[dict[str, Any]] = []
        self.loaded: list[str] = []
        self.hints: list[dict[str, Any]] = []
        self.missing: list[str] = []
        self.packages: set[str] = set()
        """The third-party packages that the application imported."""
        self.origins: dict[str, tuple[str, str]] = {}
        """Which stand-in or variable each text came from."""
        self.after_response: list[Callable[[], Any]] = []
        self.importing = 0

    @property
    def rows_missing(self) -> bool:
        return bool(self.run["world"]["branch"] == "missing")

    def effect(self, kind: str, name: str, arguments: Any = (), keywords: dict[str, Any] | None = None) -> None:
        if self.importing:
            return
        if len(self.effects) >= MOST_EFFECTS:
            raise Stop(f"It made more than {MOST_EFFECTS} calls.")
        values = [*arguments, keywords] if keywords else arguments
        self.effects.append({"kind": kind, "name": name, "arguments": [encode(value) for value in values]})

    def hint(self, subject: str, key: str, wanted: Any, **seen: Any) -> None:
        hint = {"subject": subject, "key": key, **seen, "wanted": wanted}
        if not self.importing and len(self.hints) < MOST_HINTS and hint not in self.hints:
            self.hints.append(hint)

    def relative(self, file: str) -> str:
        return file[len(self.setup["root"]) :].replace(os.sep, "/").strip("/") or "."

    def without_root(self, text: object) -> str:
        """A report must not depend on where the repository is checked out."""
        return str(text).replace(self.setup["root"], ".")

    def failure(self, error: BaseException) -> dict[str, Any]:
        failure: dict[str, Any] = {"name": type(error).__name__, "message": encode(self.without_root(error).strip())}
        for frame, line in traceback.walk_tb(error.__traceback__):
            if is_application(frame):
                failure["at"] = {"file": self.relative(frame.f_code.co_filename), "line": line}
        return failure

    @contextlib.contextmanager
    def swallowing(self) -> Iterator[None]:
        """For work whose failure the handler's caller would never see."""
        try:
            yield
        except Exception as error:
            self.swallowed.append(self.failure(error))

    def result(self, outcome: dict[str, Any]) -> dict[str, Any]:
        lists = {name: getattr(self, name) for name in ("effects", "swallowed", "loaded", "hints", "missing")}
        return {"outcome": outcome, "reached": sorted(set(self.hits)), **lists}


recorder = Recorder()
