"""requests and urllib3."""

from __future__ import annotations

from ..python import runtime
from ..python.http_clients import Session, replacements_for
from ..python.interface import Shim

SHIM = Shim(
    replacements={
        **replacements_for("requests", Session),
        **replacements_for("requests.exceptions", Session),
        **replacements_for("urllib3", Session),
        **dict.fromkeys(("requests.Session", "requests.session", "urllib3.PoolManager"), Session),
        "requests.codes.ok": 200,
    },
    real_if_present=("requests", "urllib3"),
    patches={"urllib3.connection": runtime.answer_connections},
)
