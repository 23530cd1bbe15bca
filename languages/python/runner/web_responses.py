"""The responses of Flask, Django, Django REST framework, Starlette and Lambda, and the outcome that each means."""

from __future__ import annotations

import json
from typing import Any

from .errors import exception_named
from .recorded import encode


class Response(dict[str, Any]):
    """A mapping, since Django sets headers by key."""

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


def _abort(*arguments: Any, **options: Any) -> None:
    raise HttpError(*arguments, **options)


def _with_status(status: int) -> type[Response]:
    return type(f"Response{status}", (Response,), {"default_status": status})


def _render(template: Any, context: Any = None, **options: Any) -> Response:
    return Response({"template": template, "context": context}, options.get("status"))


def _url(name: Any, *arguments: Any, **values: Any) -> str:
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
    return Response(None, 404) if isinstance(error, exception_named("Http404")) else None


def outcome_of(response: Response) -> dict[str, Any]:
    body = encode(response.content)
    if isinstance(body, str) and body.startswith(("{", "[")):
        try:
            body = json.loads(body)
        except ValueError:
            pass
    location = {} if response.location is None else {"location": str(response.location)}
    return {"kind": "responded", "status": int(response.status_code), "body": body, **location}


_DJANGO_STATUSES = {"BadRequest": 400, "Forbidden": 403, "NotFound": 404, "NotAllowed": 405, "ServerError": 500}
_STARLETTE_KINDS = ("", "JSON", "ORJSON", "HTML", "PlainText", "Streaming")
_DJANGO = {
    **dict.fromkeys(("HttpResponse", "JsonResponse", "StreamingHttpResponse"), Response),
    **{f"HttpResponse{name}": _with_status(status) for name, status in _DJANGO_STATUSES.items()},
    "HttpResponseRedirect": Redirect,
}
_STARLETTE = {**{f"{kind}Response": Response for kind in _STARLETTE_KINDS}, "RedirectResponse": Redirect}
_FLASK = {
    "Response": Response,
    "abort": _abort,
    "jsonify": lambda *values, **fields: Response(values[0] if len(values) == 1 else list(values) or fields),
    "json": json,
    "make_response": lambda *parts: as_response(parts[0] if len(parts) == 1 else parts),
    "redirect": Redirect,
    "render_template": lambda template, **context: _render(template, context),
    "stream_with_context": lambda stream: stream,
    "url_for": _url,
}
_MODULES: dict[str, dict[str, Any]] = {
    "flask": _FLASK,
    "django.http": _DJANGO,
    "django.http.response": _DJANGO,
    "django.shortcuts": {**_DJANGO, "redirect": Redirect, "render": lambda _, *rest, **more: _render(*rest, **more)},
    "django.urls": {"reverse": _url, "reverse_lazy": _url},
    "rest_framework.response": {"Response": Response},
    "fastapi": {"Response": Response, "HTTPException": HttpError},
    "fastapi.encoders": {"jsonable_encoder": lambda value, **_: value},
    "fastapi.exceptions": {"HTTPException": HttpError},
    "fastapi.responses": _STARLETTE,
    "starlette.exceptions": {"HTTPException": HttpError},
    "starlette.responses": _STARLETTE,
    "aiohttp.web": {"Response": Response, "json_response": Response},
}

REPLACEMENTS = {f"{module}.{name}": value for module, names in _MODULES.items() for name, value in names.items()}
