"""What an import says: English for the terminal, which the chat can put in a curator's language."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Self

from core.errors import PhotoError
from data.catalogue.motif import Language


class Phrase(str):
    """English text that remembers how it was made. phrases.toml translates its template."""

    template: str
    key: str
    values: tuple[object, ...]

    def __new__(cls, template: str, *values: object, key: str = "") -> Self:
        plain = tuple(map(_plain, values))
        phrase = super().__new__(cls, template.format(*plain))
        phrase.template, phrase.values, phrase.key = template, plain, key or template
        return phrase


def joined(separator: str, parts: Iterable[object]) -> Phrase:
    listed = list(parts)
    return Phrase(separator.join(["{}"] * len(listed)), *listed)


def in_language(said: object, language: Language) -> str:
    """A phrase, or an error that was raised with one. Anything else stays as it is."""
    if not isinstance(phrase := _plain(said), Phrase):
        return str(phrase)
    template = translations().get(phrase.key, {}).get(language)
    values = (v if isinstance(v, int) else in_language(v, language) for v in phrase.values)
    return (template or phrase.template).format(*values)


def printable(line: str) -> str:
    """One line, on which a cell or a file's name cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]", " ", line)


@cache
def translations() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("phrases.toml").read_text("utf-8"))


def _plain(value: object) -> object:
    if isinstance(value, PhotoError):  # Its fault is translated, without the English details.
        return Phrase("{}", str(value), key=value.fault)
    if isinstance(value, Exception) and value.args and isinstance(value.args[0], Phrase):
        return value.args[0]
    return value if isinstance(value, Phrase | int) else printable(str(value))
