"""Tells the modules that a run imported from those that were there before its fork.

Looking at an object writes its reference count, and a fork copies each page that it writes to. So a run that looked
through all modules would spend much of its time copying them.
"""

from __future__ import annotations

import itertools
import sys

_MARK = "headwater.end_of_preloaded"


def mark() -> None:
    """Called before each fork. `sys.modules` keeps its order, so whatever the run imports comes after the mark."""
    sys.modules.pop(_MARK, None)
    sys.modules[_MARK] = sys.modules[__name__]


def names() -> list[str]:
    """In the order of `sys.modules`."""
    return list(itertools.takewhile(_MARK.__ne__, reversed(sys.modules)))[::-1]
