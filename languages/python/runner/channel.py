"""The lines of JSON exchanged with the orchestrator, as languages/protocol.ts describes them."""

from __future__ import annotations

import json
import os
import threading
from typing import Any

# The real streams move out of the application's reach: what it prints or reads meets the null device.
_input = os.fdopen(os.dup(0), "rb")
_output = os.fdopen(os.dup(1), "wb")
for _descriptor in (0, 1):
    os.dup2(os.open(os.devnull, os.O_RDWR), _descriptor)

_turn = threading.Lock()


def receive() -> Any:
    line = _input.readline()
    if not line:
        os._exit(0)
    return json.loads(line)


def send(message: dict[str, Any]) -> None:
    _output.write(json.dumps(message).encode() + b"\n")
    _output.flush()


def ask(kind: str, **question: Any) -> Any:
    with _turn:
        send({"ask": kind, **question})
        return receive()
