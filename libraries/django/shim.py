"""Django's requests, responses, settings, time zones and ORM, with Django REST framework and asgiref."""

from __future__ import annotations

import asyncio
import datetime
import functools
import os
import re
import sys
from typing import Any

from ..python import runtime
from ..python.interface import Shim, members_of
from ..python.settings import Settings
from ..python.web_requests import Request
from ..python.web_responses import Redirect, Response, rendered, url_named

_UTC = datetime.timezone.utc
_SETTINGS_MODULE = re.compile(r"""DJANGO_SETTINGS_MODULE["'],\s*["']([\w.]+)""")


class DjangoRequest(Request):
    def __init__(self) -> None:
        super().__init__()
        self.body = self._text.encode()
        self.META, self.GET = self.headers, self.args
        self.data = self.POST = self.parsed()

    def build_absolute_uri(self, location: str = "/") -> str:
        return f"https://{self.url.netloc}{location}"


class Choices:
    """Enumerations, whose members are written as a value and a label."""

    def __init_subclass__(cls) -> None:
        pairs = {name: value for name, value in vars(cls).items() if name.isupper()}
        values = {name: value[0] if isinstance(value, tuple) else value for name, value in pairs.items()}
        for name, value in values.items():
            setattr(cls, name, type(name, (type(value),), {"value": value, "label": name.title()})(value))
        for name, value in {"choices": list(pairs.values()), "values": list(values.values())}.items():
            setattr(cls, name, value)


def _to_asynchronous(function: Any = None, **_: Any) -> Any:
    if function is None:
        return _to_asynchronous

    async def later(*arguments: Any, **keywords: Any) -> Any:
        return function(*arguments, **keywords)

    return later if isinstance(function, str) else functools.wraps(function)(later)


def _to_synchronous(function: Any) -> Any:
    if isinstance(function, str):
        return function
    return lambda *arguments, **keywords: asyncio.run(function(*arguments, **keywords))


def _with_status(status: int) -> type[Response]:
    return type(f"Response{status}", (Response,), {"default_status": status})


@functools.cache
def _settings_module() -> Any:
    """The one that the nearest `manage.py` names."""
    scripts = (os.path.join(folder, "manage.py") for folder in runtime.folders_above_entry())
    for manage in filter(os.path.isfile, scripts):
        with open(manage, encoding="utf-8", errors="replace") as source:
            named = _SETTINGS_MODULE.search(source.read())
        if named:
            return runtime.import_from(named[1], manage)
    return None


def _own_settings() -> dict[str, Any]:
    return vars(_settings_module()) if type(_settings_module()) is type(sys) else {}


_STATUSES = {"BadRequest": 400, "Forbidden": 403, "NotFound": 404, "NotAllowed": 405, "ServerError": 500}
_RESPONSES = {
    **dict.fromkeys(("HttpResponse", "JsonResponse", "StreamingHttpResponse"), Response),
    **{f"HttpResponse{name}": _with_status(status) for name, status in _STATUSES.items()},
    "HttpResponseRedirect": Redirect,
}
_SHORTCUTS = {**_RESPONSES, "redirect": Redirect, "render": lambda _, *rest, **more: rendered(*rest, **more)}
_TIMEZONE = {
    "utc": _UTC,
    **dict.fromkeys(("get_current_timezone", "get_default_timezone"), lambda *_: _UTC),
    "now": lambda: runtime.datetime.datetime.now(_UTC),
    "make_aware": lambda value, *_, **__: value.replace(tzinfo=_UTC),
    "datetime": runtime.datetime.datetime,
    "timedelta": datetime.timedelta,
    "timezone": datetime.timezone,
}

SHIM = Shim(
    replacements={
        **members_of("django.http", _RESPONSES),
        **members_of("django.http.response", _RESPONSES),
        **members_of("django.shortcuts", _SHORTCUTS),
        **members_of("django.utils.timezone", _TIMEZONE),
        **dict.fromkeys(("django.urls.reverse", "django.urls.reverse_lazy"), url_named),
        "django.conf.settings": Settings(_own_settings),
        "django.db.transaction.on_commit": lambda function, **_: function(),
        "rest_framework.response.Response": Response,
        **dict.fromkeys(("asgiref.sync.sync_to_async", "channels.db.database_sync_to_async"), _to_asynchronous),
        "asgiref.sync.async_to_sync": _to_synchronous,
    },
    requests=dict.fromkeys(("django", "rest_framework"), DjangoRequest),
    bases={r"Choices$": Choices},
    error_statuses={"Http404": 404},
    error_synonyms={"ObjectDoesNotExist": "DoesNotExist"},
    empty_when_missing=r"\.(exclude|values|values_list)\(\)$",
    raises_when_missing={r"\.objects\b.*\.a?(get|latest|earliest)$": "DoesNotExist", r"_or_404$": "Http404"},
    creates_when_missing=r"\.a?(get|update)_or_create$",
)
