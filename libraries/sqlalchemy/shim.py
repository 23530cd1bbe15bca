"""How SQLAlchemy's look-ups say that there is no row."""

from __future__ import annotations

from ..python.interface import Shim

SHIM = Shim(
    empty_when_missing=r"\.(filter_by|scalars)\(\)$",
    none_when_missing=r"(_or_none|\.scalar|\b(query(\(\))?|session)\.get)$",
    raises_when_missing={r"\.(one|scalar_one)$": "NoResultFound"},
)
