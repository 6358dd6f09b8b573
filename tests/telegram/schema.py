"""Check Bot API traffic against aiogram's models, which were written independently of ours."""

from functools import cache

from aiogram import methods
from aiogram.types import Update
from pydantic import BaseModel, TypeAdapter, ValidationError

from bot.demo.standin.files import Upload


def update_problems(update):
    return _problems(Update, update, "update")


def request_problems(method, parameters):
    return _problems(_model(method), _without_uploads(parameters), method)


def result_problems(method, result):
    return _problems(_model(method).__returning__, result, f"{method} result")


def _model(method):
    return getattr(methods, method[0].upper() + method[1:])


_adapter = cache(TypeAdapter)


def _problems(model, value, where):
    try:
        parsed = _adapter(model).validate_python(value)
    except ValidationError as error:
        return [f"{where}: {error}"]
    return [f"{path} is not in the Bot API" for path in _unknown_fields(parsed, where)]


def _unknown_fields(value, path):
    """aiogram keeps fields that it does not know instead of rejecting them."""
    if isinstance(value, list):
        for item in value:
            yield from _unknown_fields(item, path)
    elif isinstance(value, BaseModel):
        yield from (f"{path}.{name}" for name in value.model_extra or {})
        for name in value.model_fields_set:
            yield from _unknown_fields(getattr(value, name), f"{path}.{name}")


def _without_uploads(value):
    if isinstance(value, dict):
        return {name: _without_uploads(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_without_uploads(item) for item in value]
    return "attach://upload" if isinstance(value, Upload) else value
