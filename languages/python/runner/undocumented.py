"""Members that a provider sends but its types leave out, so that no payload made from the types has them.

When the code fails for want of one that is not under test, a hint proposes it. In a later run that takes the hint,
the provider's objects hold a stand-in under that name, on both sides alike.
"""

from __future__ import annotations

from typing import Any

from .recorder import recorder
from .stand_in import StandIn

PREFIX = "payload."


def propose(error: BaseException) -> None:
    name = error.args[0] if isinstance(error, (KeyError, AttributeError)) and error.args else None
    under_test = {*recorder.options["newMembers"], *(probe["name"] for probe in recorder.setup["probes"])}
    if type(name) is str and name.isidentifier() and name not in under_test:
        recorder.hint("standIn", PREFIX + name, "present")


def supplied(payload: Any) -> Any:
    paths = [path for path in recorder.run.get("world", {}).get("choices", ()) if path.startswith(PREFIX)]
    pending = [payload] if paths else []
    for value in pending:
        if type(value) is dict:
            pending.extend(value.values())
            for path in paths if "id" in value or value is payload else ():
                value.setdefault(path.removeprefix(PREFIX), StandIn(path))
        elif type(value) is list:
            pending.extend(value)
    return payload
