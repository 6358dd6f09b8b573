"""Text as Telegram stores it: plain characters, plus entities measured in UTF-16 units."""

import html
import re

from bot.demo.standin.errors import Json, Malformed

MAX_RAW_BYTES = 32_768
MAX_LENGTH = {"text": 4096, "caption": 1024}
TOO_LONG = {"text": "message is too long", "caption": "message caption is too long"}
ENTITY_FIELD = {"text": "entities", "caption": "caption_entities"}

TAGS = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em"], "italic"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **dict.fromkeys(["s", "strike", "del"], "strikethrough"),
    "a": "text_link",
    "tg-spoiler": "spoiler",
    **{name: name for name in ["code", "pre", "blockquote"]},
}
TAG = re.compile(
    r"""<(?P<end>/?)(?P<name>[^\s>]*)(?P<rest>(?:"[^"]*"|'[^']*'|[^>])*+)(?P<shut>>?)"""
)
HREF = re.compile(r"""href\s*=\s*(["'])(.*?)\1""")
CHARACTER = re.compile(r"&(lt|gt|amp|quot|#\d{1,7}|#x[0-9a-fA-F]{1,6});")
DETECTED = re.compile(
    r"(?P<url>https?://[^\s<>]*[^\s<>.,;:!?)])"
    r"|(?<![\w/<>])(?P<bot_command>/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?)(?![\w/<>])"
    r"|(?<!\w)(?P<mention>@[A-Za-z0-9_]{4,32})(?!\w)"
)


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def written(field: str, raw: str | None, parse_mode: str | None = None) -> Json:
    """The fields that hold a message's `text` or `caption`."""
    text, entities = raw or "", list[Json]()
    if len(text.encode()) > MAX_RAW_BYTES:
        raise Malformed("text is too long")
    if parse_mode:
        if parse_mode.lower() != "html":
            raise Malformed(f"the stand-in does not know parse_mode {parse_mode}")
        text, entities = _parse_html(text)
    text, entities = _trim(text, entities)
    if not text:
        if field == "text":
            raise Malformed("message text is empty")
        return {}
    if len(text) > MAX_LENGTH[field]:
        raise Malformed(TOO_LONG[field])
    entities += [
        {"type": found.lastgroup, "offset": units(text[: found.start()]), "length": units(found[0])}
        for found in DETECTED.finditer(text)
    ]
    entities.sort(key=lambda entity: (entity["offset"], -entity["length"]))
    return {field: text} | ({ENTITY_FIELD[field]: entities} if entities else {})


def _unescape(raw: str) -> str:
    """Telegram knows only four named characters: `&nbsp;` stays as it was typed."""
    return CHARACTER.sub(lambda found: html.unescape(found[0]), raw)


def _parse_html(raw: str) -> tuple[str, list[Json]]:
    text, position = "", 0
    entities: list[Json] = []
    opened: list[tuple[str, Json]] = []
    for tag in TAG.finditer(raw):
        text += _unescape(raw[position : tag.start()])
        position, name = tag.end(), tag["name"].lower()
        where = f"at byte offset {len(raw[: tag.start()].encode())}"
        if not tag["end"] and name not in TAGS:
            raise _unparsable(f'Unsupported start tag "{name}" {where}')
        if not tag["shut"]:
            raise _unparsable(f"Unclosed {'end' if tag['end'] else 'start'} tag {where}")
        if not tag["end"]:
            opened.append((name, _entity(name, tag["rest"]) | {"offset": units(text)}))
            continue
        if not opened:
            raise _unparsable(f"Unexpected end tag {where}")
        expected, entity = opened.pop()
        if name != expected:
            raise _unparsable(
                f'Unmatched end tag {where}, expected "</{expected}>", found "</{name}>"'
            )
        if entity.get("url") != "":
            entities.append(entity | {"length": units(text) - entity["offset"]})
    if opened:
        raise _unparsable(f'Can\'t find end tag corresponding to start tag "{opened[-1][0]}"')
    return text + _unescape(raw[position:]), entities


def _entity(name: str, attributes: str) -> Json:
    if name == "a":
        link = HREF.search(attributes)
        return {"type": TAGS[name], "url": _unescape(link[2]) if link else ""}
    return {"type": TAGS[name]}


def _unparsable(reason: str) -> Malformed:
    return Malformed(f"can't parse entities: {reason}")


def _trim(text: str, entities: list[Json]) -> tuple[str, list[Json]]:
    lead, size = len(text) - len(text.lstrip()), units(text.strip())
    kept = []
    for entity in entities:
        start = max(entity["offset"] - lead, 0)
        end = min(entity["offset"] + entity["length"] - lead, size)
        if end > start:
            kept.append(entity | {"offset": start, "length": end - start})
    return text.strip(), kept
