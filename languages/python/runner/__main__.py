"""Starts the runner as a package of its own, so that none of its modules can shadow one of an SDK's."""

import importlib
import json
import sys
import types

package = types.ModuleType("headwater")
package.__path__ = [sys.path.pop(0)]
sys.modules["headwater"] = package

importlib.import_module("headwater.serve").serve(json.loads(sys.argv[1]))
