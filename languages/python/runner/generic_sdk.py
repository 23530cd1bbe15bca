"""Takes the place of a provider's SDK that is not at hand.

Each method sends one request that names it, and the orchestrator answers with the provider's payload. The result reads
as those of most SDKs do, by attribute or by key, and fails as they do on a member that is absent.
"""

from __future__ import annotations

import json
import re
from collections.abc import AsyncIterator, Generator, Iterator
from typing import Any
from urllib.parse import quote

from .errors import PackageError, exception_named
from .recorded import encode
from .recorder import recorder
from .transports import exchange

_ERROR = re.compile(r"(Error|Exception)$")
_OTHER_CAUSES = re.compile(r"Signature|Verification|Card|RateLimit|Auth|Permission|Connection|Timeout|Idempotency")
_METHODS = {"GET": re.compile(r"retrieve|list|get|search|fetch"), "DELETE": re.compile(r"delete")}
_ASYNCHRONOUS = re.compile(r"^a(?=(create|retrieve|list|delete|modify|transcribe|translate)$)|_async$")
_INSTANCE_METHODS = {"save", "delete", "cancel", "modify", "refresh", "pay", "capture", "confirm"}


class ApiError(PackageError):
    """The provider answered with an error."""


class _Awaitable:
    def __await__(self) -> Generator[None, None, Any]:
        yield from ()
        return self

    async def __aiter__(self: Any) -> AsyncIterator[Any]:
        for item in self:
            yield item


class SdkList(_Awaitable, list[Any]):
    pass


class SdkObject(_Awaitable, dict[str, Any]):
    def __getattr__(self, name: str) -> Any:
        if name in self:
            return self[name]
        if name in _INSTANCE_METHODS and "object" in self:
            return lambda **fields: _send("sdk", [*self["object"].split("."), name], [self.get("id")], fields)
        raise AttributeError(name)

    def __setattr__(self, name: str, value: Any) -> None:
        self[name] = value

    def __iter__(self) -> Iterator[Any]:
        page = self.get("data")
        return iter(page) if isinstance(page, list) else super().__iter__()

    def auto_paging_iter(self) -> SdkList:
        return SdkList(self)

    def to_dict(self, **_: Any) -> Any:
        return json.loads(json.dumps(self))

    model_dump = to_dict_recursive = to_dict


def wrap(value: Any) -> Any:
    if isinstance(value, dict):
        return SdkObject({key: wrap(item) for key, item in value.items()})
    return SdkList(map(wrap, value)) if isinstance(value, list) else value


def _send(module: str, via: list[str], arguments: Any, keywords: dict[str, Any]) -> Any:
    via = [*via[:-1], _ASYNCHRONOUS.sub("", via[-1])]
    method = next((method for method, verbs in _METHODS.items() if verbs.match(via[-1])), "POST")
    fields = {key: value for part in (*arguments, keywords) if isinstance(part, dict) for key, value in part.items()}
    fields.update(fields.pop("params", None) or {})
    identifiers = [value for value in arguments if not isinstance(value, dict)]
    if identifiers and identifiers[0] is None:
        raise ApiError(f"{'.'.join(via)} needs an id, and got None")
    path = "/".join([*via, *(quote(value, safe="") for value in identifiers if isinstance(value, str))])
    body = json.dumps(fields, default=encode)
    answer = exchange(method, f"sdk://{module}/{path}", {"content-type": "application/json"}, body, via)
    if answer.status >= 400:
        raise ApiError(answer.text, http_status=answer.status, status_code=answer.status, user_message=answer.text)
    if "event-stream" in answer.headers.get("content-type", ""):
        return wrap([json.loads(data) for data in re.findall(r"^data: ?(\{.*)$", answer.text, re.MULTILINE)])
    return wrap(json.loads(answer.text or "{}"))


def _parse_delivery(values: list[Any]) -> Any:
    payload = values[0]
    return wrap(json.loads(payload) if isinstance(payload, (str, bytes)) else payload)


class SdkPath:
    """The module, or anything reached from it by name."""

    def __init__(self, module: str, names: tuple[str, ...] = (), client: bool = False) -> None:
        vars(self).update(_module=module, _names=names, _client=client)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        owner = ".".join((self._module, *self._names))
        if not self._client and f"{owner}.{name}" in recorder.options["removed"]:
            raise AttributeError(f"'{owner}' has no attribute '{name}'")
        return vars(self).setdefault(name, SdkPath(self._module, (*self._names, name), self._client))

    def __call__(self, /, *arguments: Any, **keywords: Any) -> Any:
        names = [name for name in self._names if not re.fullmatch(r"v\d+", name)]
        dotted = ".".join(["", *names])
        if _ERROR.search(dotted):
            return exception_class(self)(*arguments, **keywords)
        if dotted.endswith((".construct_from", *(f".{parser}" for parser in recorder.options["parsers"]))):
            return _parse_delivery([*arguments, *keywords.values()])
        if not names or names[-1][0].isupper() or names[-1] == "with_options":
            return SdkPath(self._module, client=True)
        return _send(self._module, names, arguments, keywords)

    def imported(self, parts: list[str], innermost: bool) -> Any:
        found = self
        for part in parts:
            # A private module's names are those that its package exports.
            found = (
                found
                if part.startswith("_")
                else getattr(found, part, None) or _no_module(".".join([self._module, *parts]))
            )
        return found if innermost else self

    def __recorded__(self) -> Any:
        return {"$": "opaque", "value": ".".join((self._module, *self._names))}

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, SdkObject)

    def __mro_entries__(self, _: Any) -> tuple[type, ...]:
        return (exception_class(self),) if _ERROR.search(self._names[-1]) else ()

    def __or__(self, _: Any) -> SdkPath:
        return self

    __ror__ = __getitem__ = __or__
    __iter__ = None


def _no_module(name: str) -> Any:
    raise ModuleNotFoundError(f"No module named '{name}'")


def exception_class(kind: Any) -> Any:
    """An SDK's general error classes catch the provider's error; those for other causes do not."""
    if not isinstance(kind, SdkPath):
        return kind
    name = kind._names[-1]
    return exception_named(name) if _OTHER_CAUSES.search(name) else ApiError
