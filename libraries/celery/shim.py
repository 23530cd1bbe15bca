"""A task stays a plain function. The members that queue it are stand-ins, so their calls are recorded."""

from __future__ import annotations

from ..python.interface import Shim

SHIM = Shim(decorator_members=("delay", "apply_async", "s", "si", "send", "queue", "command", "group", "retry"))
