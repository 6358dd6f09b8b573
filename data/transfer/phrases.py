"""What an import says: English for the terminal, which the chat can put in a curator's language."""

import re
from collections.abc import Iterable
from functools import cache, partial
from string import ascii_lowercase
from typing import Self

from core.errors import PhotoError, TransferError
from data.catalogue.motif import Language
from data.home import OUTGOING
from data.text import LOCALES, translate

SENT = "Telegram"  # The folder of files from the chat, since a message may name a folder.

# Files are unpacked or fetched into the home. A message gives the user's own names for them.
_TEMPORARY = re.compile(rf"^.*[/\\]{OUTGOING}[/\\](tmp|songket-)\w{{8}}[/\\]({SENT}[/\\])?")


class Phrase(str):
    """English text that remembers how it was made. phrases.ftl translates its template."""

    template: str
    message: str | None
    values: tuple[object, ...]

    def __new__(cls, template: str, *values: object, message: str | None = None) -> Self:
        plain = tuple(map(_plain, values))
        phrase = super().__new__(cls, template.format(*plain))
        phrase.template, phrase.values, phrase.message = template, plain, message
        return phrase

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Phrase, self.template, *self.values, message=self.message), ()


def fault(template: str, *values: object) -> TransferError:
    return TransferError(Phrase(template, *values))


def joined(separator: str, parts: Iterable[object]) -> Phrase:
    listed = list(parts)
    return Phrase(separator.join(["{}"] * len(listed)), *listed)


def in_language(said: object, language: Language) -> str:
    """A phrase, or an error that was raised with one. Anything else stays as it is."""
    if not isinstance(phrase := _plain(said), Phrase) or language == "en":
        return str(phrase)
    values = [v if isinstance(v, int) else in_language(v, language) for v in phrase.values]
    if not (message := phrase.message or message_of(phrase.template)):
        return phrase.template.format(*values)
    return translate(
        language, message, **dict(zip(ascii_lowercase, map(str, values), strict=False))
    )


def message_of(template: str) -> str | None:
    """None for a template with no words of its own, such as `{}: {}`."""
    return _messages().get(template.replace("{:,}", "{}"))


def printable(line: str) -> str:
    """One line, on which a cell or a file's name cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]", " ", line)


@cache
def _messages() -> dict[str, str]:
    """By their English text."""
    files = (LOCALES / "en").glob("phrases*.ftl")
    ids = re.findall(r"(?m)^[\w-]+", "\n".join(path.read_text("utf-8") for path in files))
    blanks = dict.fromkeys(ascii_lowercase, "{}")
    return {translate("en", message, **blanks): message for message in ids}


def _plain(value: object) -> object:
    if isinstance(value, PhotoError):  # Its fault is translated, without the English details.
        return Phrase("{}", str(value), message=f"said-fault-{value.fault}")
    if isinstance(value, Exception) and value.args and isinstance(value.args[0], Phrase):
        return value.args[0]
    return value if isinstance(value, Phrase | int) else _TEMPORARY.sub("", printable(str(value)))
