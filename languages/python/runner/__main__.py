"""Starts the runner and the libraries as packages, so that none of their modules can shadow one of an SDK's."""

import importlib
import json
import sys
import types

options = json.loads(sys.argv[1])
for name, folder in {"headwater": sys.path.pop(0), "libraries": options["libraries"]}.items():
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].__path__ = [folder]

importlib.import_module("headwater.serve").serve(options)
