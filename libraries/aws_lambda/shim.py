"""The event that API Gateway gives a function."""

from __future__ import annotations

import re
from typing import Any

from ..python.interface import NO_RULE, Shim, Wanted
from ..python.web_requests import Fields, Request


def _event() -> dict[str, Any]:
    """API Gateway's event, with the fields of both its formats."""
    request = Request()
    return {
        "body": request._text,
        "headers": request.headers,
        "httpMethod": request.method,
        "path": request.path,
        "rawPath": request.path,
        "isBase64Encoded": False,
        "queryStringParameters": request.args,
        "pathParameters": Fields({}, "request.params"),
        "requestContext": Fields({"http": {"method": request.method, "path": request.path}}, "request.context"),
    }


async def _argument(wanted: Wanted) -> Any:
    is_event = wanted.name == "event" and len(wanted.names) == 2 and re.fullmatch(r"_*(context|ctx)?", wanted.names[1])
    return _event() if is_event else NO_RULE


SHIM = Shim(argument=_argument)
