"""The responses that frameworks have in common, and the outcome that each means."""

from __future__ import annotations

import json
from typing import Any

from . import runtime
from .interface import SHIMS


class Response(dict[str, Any]):
    """A mapping, since some frameworks set headers by key."""

    default_status = 200

    def __init__(self, content: Any = None, status: Any = None, *_: Any, **options: Any) -> None:
        named = (options[name] for name in ("data", "response", "text", "body") if name in options)
        self.content = self.data = next(named, content)
        given = options.get("status_code", status)
        self.status_code = given if isinstance(given, int) else self.default_status
        self.headers = self
        self.location: Any = None

    def set_cookie(self, *_: Any, **__: Any) -> None:
        pass

    def __bool__(self) -> bool:
        return True

    delete_cookie = set_cookie


class Redirect(Response):
    default_status = 302

    def __init__(self, to: Any = None, *_: Any, **options: Any) -> None:
        super().__init__(None, options.get("code"), **options)
        self.location = options.get("url", to)


class HttpError(Exception):
    def __init__(self, status_code: int = 500, detail: Any = None, **options: Any) -> None:
        super().__init__(status_code, detail)
        self.status_code, self.detail = status_code, options.get("description", detail)


def rendered(template: Any, context: Any = None, **options: Any) -> Response:
    return Response({"template": template, "context": context}, options.get("status"))


def url_named(name: Any, *arguments: Any, **values: Any) -> str:
    shown = [*map(str, arguments), *(f"{key}={value}" for key, value in values.items() if not key.startswith("_"))]
    return f"/{name}?{'&'.join(shown)}" if shown else f"/{name}"


def as_response(value: Any) -> Response:
    """What a framework makes of a handler's result."""
    if isinstance(value, Response):
        return value
    if type(value) is tuple and len(value) > 1 and isinstance(value[1], int) and 200 <= value[1] < 600:
        response = as_response(value[0])
        response.status_code = value[1]
        return response
    if isinstance(value, dict) and isinstance(value.get("statusCode"), int):
        return Response(value.get("body"), value["statusCode"])
    return Response(value)


def error_response(error: BaseException) -> Response | None:
    if isinstance(error, HttpError):
        return Response(error.detail, error.status_code)
    statuses = {name: status for shim in SHIMS for name, status in shim.error_statuses.items()}
    known = (status for name, status in statuses.items() if isinstance(error, runtime.exception_named(name)))
    return next((Response(None, status) for status in known), None)


def outcome_of(response: Response) -> dict[str, Any]:
    body = runtime.encode(response.content)
    if isinstance(body, str) and body.startswith(("{", "[")):
        try:
            body = json.loads(body)
        except ValueError:
            pass
    location = {} if response.location is None else {"location": str(response.location)}
    return {"kind": "responded", "status": int(response.status_code), "body": body, **location}
