"""The part of pydantic that decides whether a payload is accepted: required fields, nulls and nested models."""

from __future__ import annotations

import json
import sys
import typing
from typing import Any

from .recorded import fields_of
from .settings import convert, variable
from .stand_in import resolve

_UNSET: Any = ...


class ValidationError(ValueError):
    def errors(self) -> list[dict[str, Any]]:
        return [{"loc": (), "msg": str(self), "type": "missing"}]


class Field:
    def __init__(self, default: Any = _UNSET, *, default_factory: Any = None, **options: Any) -> None:
        self.default = default_factory() if default_factory else default
        names = (options.get(option) for option in ("validation_alias", "alias", "env"))
        self.alias = next((name for name in names if type(name) is str), None)


class SecretStr(str):
    def get_secret_value(self) -> str:
        return str(self)


def evaluate(annotation: Any, namespace: dict[str, Any]) -> Any:
    """An annotation that was left as text, or `Any` where it names what only a type checker imports."""
    try:
        return eval(annotation, namespace) if type(annotation) is str else annotation
    except Exception:
        return Any


def is_model(annotation: Any) -> bool:
    return BaseModel in getattr(annotation, "__mro__", ())


def _declared(model: type) -> dict[str, tuple[Any, Field]]:
    declared = {}
    for owner in reversed(model.__mro__):
        for name, annotation in getattr(owner, "__annotations__", {}).items():
            default = getattr(model, name, _UNSET)
            kind = evaluate(annotation, vars(sys.modules[owner.__module__]))
            declared[name] = (kind, default if isinstance(default, Field) else Field(default))
    return {name: declaration for name, declaration in declared.items() if not name.startswith("_")}


def _coerce(value: Any, kind: Any, where: str) -> Any:
    if value is None and isinstance(kind, type) and not typing.get_args(kind) and kind not in (Any, object):
        raise ValidationError(f"{where} must not be None")
    model = next(filter(is_model, (kind, *typing.get_args(kind))), None)
    if model and isinstance(value, list):
        return [_coerce(item, model, where) for item in value]
    return model(**value) if model and isinstance(value, dict) and typing.get_origin(kind) is not dict else value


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
            setattr(self, name, _coerce(given[key], kind, where) if key in given else field.default)

    @classmethod
    def model_validate(cls, value: Any, **_: Any) -> Any:
        if isinstance(value, str):
            return value
        return cls(**(value if isinstance(value, dict) else fields_of(value)))

    @classmethod
    def model_validate_json(cls, text: str) -> Any:
        return cls.model_validate(json.loads(text))

    def model_dump(self, *, exclude_none: bool = False, **_: Any) -> Any:
        return {name: _plain(value) for name, value in fields_of(self).items() if value is not None or not exclude_none}

    def model_dump_json(self, **options: Any) -> str:
        return json.dumps(self.model_dump(**options), default=str)

    parse_obj = from_orm = model_validate
    parse_raw = model_validate_json
    dict = model_dump
    json = model_dump_json


def invented(model: type, path: str) -> Any:
    """A request body that nobody supplied: its required fields are stand-ins."""
    required = {name: kind for name, (kind, field) in _declared(model).items() if field.default is _UNSET}
    return model(**{name: convert(resolve(f"{path}.{name}"), kind) for name, kind in required.items()})


class BaseSettings(BaseModel):
    def __init__(self, /, **given: Any) -> None:
        for name, (kind, field) in _declared(type(self)).items():
            default = None if field.default is _UNSET else field.default
            value = given[name] if name in given else convert(variable((field.alias or name).upper(), default), kind)
            if is_model(kind) and not isinstance(value, BaseModel):
                value = BaseSettings.nested(kind)
            is_secret = SecretStr in (kind, *typing.get_args(kind)) and value is not None
            setattr(self, name, SecretStr(value) if is_secret else value)

    @staticmethod
    def nested(model: type) -> Any:
        settings: Any = object.__new__(model)
        BaseSettings.__init__(settings)
        return settings


REPLACEMENTS = {
    **{f"pydantic.{part.__name__}": part for part in (BaseModel, BaseSettings, Field, SecretStr, ValidationError)},
    "pydantic_settings.BaseSettings": BaseSettings,
}
