"""orjson parses as the standard library does."""

import json

from ..python.interface import Shim

SHIM = Shim(replacements={"orjson.loads": lambda text: json.loads(text)})
