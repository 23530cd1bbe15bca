"""Every time zone is UTC, as the frozen clock is."""

from __future__ import annotations

import datetime

from ..python.interface import Shim

_UTC = datetime.timezone.utc

SHIM = Shim(
    replacements={
        **dict.fromkeys(("pytz.utc", "pytz.UTC", "dateutil.tz.UTC"), _UTC),
        **dict.fromkeys(("pytz.timezone", "dateutil.tz.tzutc", "dateutil.tz.gettz"), lambda *_: _UTC),
    }
)
