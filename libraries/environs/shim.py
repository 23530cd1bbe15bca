"""environs, django-environ, python-decouple and python-dotenv."""

from __future__ import annotations

from ..python import runtime
from ..python.interface import Shim
from ..python.settings import Reader

SHIM = Shim(
    replacements={
        "decouple.config": Reader(),
        **dict.fromkeys(("decouple.Config", "environ.Env", "environs.Env"), Reader),
        "dotenv.dotenv_values": lambda *_, **__: runtime.environment(),
    }
)
