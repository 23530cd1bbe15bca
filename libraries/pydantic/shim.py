"""The part of pydantic that decides whether a payload is accepted: required fields, nulls and nested models."""

from __future__ import annotations

import datetime
import enum
import json
import sys
import types
import typing
from typing import Any

from ..python import runtime
from ..python.interface import Shim, evaluate
from ..python.settings import convert

_UNSET: Any = ...


class ValidationError(ValueError):
    def errors(self) -> list[dict[str, Any]]:
        return [{"loc": ("",), "msg": str(self), "type": "missing"}]


class Field:
    def __init__(self, default: Any = _UNSET, *, default_factory: Any = None, **options: Any) -> None:
        self.default = default_factory() if default_factory else default
        names = (options.get(option) for option in ("validation_alias", "alias", "env"))
        self.alias = next((name for name in names if type(name) is str), None)


class SecretStr(str):
    def get_secret_value(self) -> str:
        return str(self)


def is_model(annotation: Any) -> bool:
    return BaseModel in getattr(annotation, "__mro__", ())


def _is_version_two() -> bool:
    return not runtime.version_of("pydantic").startswith("1.")


def _declared(model: type) -> dict[str, tuple[Any, Field]]:
    declared = {}
    for owner in reversed(model.__mro__):
        for name, annotation in getattr(owner, "__annotations__", {}).items():
            default = getattr(model, name, _UNSET)
            kind = evaluate(annotation, vars(sys.modules[owner.__module__]))
            # In pydantic 1, an optional field needs no default.
            if default is _UNSET and type(None) in typing.get_args(kind) and not _is_version_two():
                default = None
            declared[name] = (kind, default if isinstance(default, Field) else Field(default))
    return {name: declaration for name, declaration in declared.items() if not name.startswith("_")}


def _is_union(kind: Any) -> bool:
    return typing.get_origin(kind) in (typing.Union, getattr(types, "UnionType", typing.Union))


def _first_that_fits(value: Any, kinds: tuple[Any, ...], where: str) -> Any:
    errors = []
    for kind in kinds:
        try:
            return _coerce(value, kind, where)
        except ValidationError as error:
            errors.append(error)
    raise errors[0]


def _member(value: Any, members: Any, where: str) -> Any:
    for member in members:
        if value in (member, getattr(member, "value", member)):
            return member
    raise ValidationError(f"{where} cannot be {value!r}")


def _coerce(value: Any, kind: Any, where: str) -> Any:
    origin, parts = typing.get_origin(kind), typing.get_args(kind)
    if runtime.is_stand_in(value) or kind in (Any, object) or Any in parts[:1]:
        return value
    if _is_union(kind):
        options = tuple(part for part in parts if part is not type(None))
        return None if value is None and options != parts else _first_that_fits(value, options, where)
    if origin is typing.Literal:
        return _member(value, parts, where)
    if origin is list and parts and isinstance(value, list):
        return [_coerce(item, parts[0], where) for item in value]
    if origin or not isinstance(kind, type):
        return value
    if value is None:
        raise ValidationError(f"{where} must not be None")
    if issubclass(kind, enum.Enum):
        return _member(value, kind, where)
    if issubclass(kind, datetime.datetime) and isinstance(value, (int, float)):
        return datetime.datetime.fromtimestamp(value, datetime.timezone.utc)
    return kind(**value) if is_model(kind) and isinstance(value, dict) else value


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return value.model_dump() if isinstance(value, BaseModel) else value


class BaseModel:
    def __init_subclass__(cls, **_: Any) -> None:
        pass

    def __class_getitem__(cls, _: Any) -> type:
        return cls

    def __init__(self, /, **given: Any) -> None:
        for name, (kind, field) in _declared(type(self)).items():
            where = f"{type(self).__name__}.{name}"
            key = field.alias if field.alias in given else name
            if key not in given and field.default is _UNSET:
                raise ValidationError(f"{where} is required")
            is_default = key not in given or (given[key] is None and field.default is None)
            setattr(self, name, field.default if is_default else _coerce(given[key], kind, where))

    @classmethod
    def model_validate(cls, value: Any, **_: Any) -> Any:
        if isinstance(value, str):
            return value
        return cls(**(value if isinstance(value, dict) else runtime.fields_of(value)))

    @classmethod
    def model_validate_json(cls, text: str) -> Any:
        return cls.model_validate(json.loads(text))

    def model_dump(self, *, exclude_none: bool = False, **_: Any) -> Any:
        return {
            name: _plain(value)
            for name, value in runtime.fields_of(self).items()
            if value is not None or not exclude_none
        }

    def model_dump_json(self, **options: Any) -> str:
        return json.dumps(self.model_dump(**options), default=str)

    parse_obj = from_orm = model_validate
    parse_raw = model_validate_json
    dict = model_dump
    json = model_dump_json


def invented(model: type, path: str) -> Any:
    """A request body that nobody supplied: its required fields are stand-ins."""
    body: Any = object.__new__(model)
    for name, (kind, field) in _declared(model).items():
        setattr(
            body, name, convert(runtime.resolve(f"{path}.{name}"), kind) if field.default is _UNSET else field.default
        )
    return body


class BaseSettings(BaseModel):
    def __init__(self, /, **given: Any) -> None:
        for name, (kind, field) in _declared(type(self)).items():
            default = None if field.default is _UNSET else field.default
            value = (
                given[name]
                if name in given
                else convert(runtime.variable((field.alias or name).upper(), default), kind)
            )
            if is_model(kind) and not isinstance(value, BaseModel):
                value = BaseSettings.nested(kind)
            is_secret = SecretStr in (kind, *typing.get_args(kind)) and value is not None
            setattr(self, name, SecretStr(value) if is_secret else value)

    @staticmethod
    def nested(model: type) -> Any:
        settings: Any = object.__new__(model)
        BaseSettings.__init__(settings)
        return settings


_PARTS = (BaseModel, BaseSettings, Field, SecretStr, ValidationError)

SHIM = Shim(
    replacements={
        **{f"pydantic.{part.__name__}": part for part in _PARTS},
        "pydantic_settings.BaseSettings": BaseSettings,
    },
    is_model=is_model,
)
