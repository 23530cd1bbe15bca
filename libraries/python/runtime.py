"""What the Python runner hands to a library's code, which imports nothing of the runner's.

The runner sets each of these before it loads a shim. Write `runtime.resolve(...)`, and import none of them by name.
"""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any


@dataclass
class Answer:
    status: int
    headers: dict[str, str]
    text: str


run: Callable[[], dict[str, Any]]
"""The current `Run` of languages/protocol.ts."""
has_reached_site: Callable[[], bool]
has_imported: Callable[[str], bool]
version_of: Callable[[str], str]
"""The version of a package that the repository uses, or "" if it is unknown."""

stand_in: Callable[[str], Any]
"""A value that has every member and records every call."""
is_stand_in: Callable[[object], bool]
member: Callable[[Any, str], Any]
"""A stand-in's member, as another stand-in."""
resolve: Callable[[str], Any]
"""A made-up value that suits the path's last name, or else a stand-in."""
exception_named: Callable[[str], Any]
"""One class for each name, so that a `raise` meets its `except`."""
variable: Callable[[str, Any], Any]
"""A setting, given its name and the application's default."""
environment: Callable[[], dict[str, str]]
datetime: Any
"""The `datetime` module with a frozen clock."""

encode: Callable[[Any], Any]
"""A value as it is recorded."""
fields_of: Callable[[Any], dict[str, Any]]
exchange: Callable[[str, Any, Any, Any], Answer]
"""Sends a request, given its method, URL, headers and body."""
answer_connections: Callable[[Any], None]
"""Answers in memory the connections of a module that is like `http.client`."""

call: Callable[[Any], Awaitable[Any]]
"""Calls a function of the application's, with arguments chosen as for an entry point."""
after_response: Callable[[Callable[[], Any]], None]
folders_above_entry: Callable[[], list[str]]
import_from: Callable[[str, str], Any]
"""Imports a module as the given file of the application would."""
