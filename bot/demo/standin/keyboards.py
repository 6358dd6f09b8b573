"""What Telegram accepts as a `reply_markup`."""

from bot.demo.standin.errors import Json, Malformed

MAX_DATA_BYTES = 64
MAX_IN_ROW = 8
MAX_BUTTONS = 100
ACTIONS = {"callback_data", "url", "switch_inline_query"}


def buttons(markup: Json | None, kind: str = "inline_keyboard") -> list[Json]:
    rows = (markup or {}).get(kind, [])
    return [{"text": key} if isinstance(key, str) else key for row in rows for key in row]


def checked(markup: Json | None, *, private: bool = False, inline_only: bool = False) -> Json:
    """The markup as it is stored; an inline keyboard with no buttons is no keyboard."""
    if not markup:
        return {}
    if "inline_keyboard" not in markup:
        if inline_only:
            raise Malformed("inline keyboard expected")
        if not private and any(key.get("request_location") for key in buttons(markup, "keyboard")):
            raise Malformed("location can be requested in private chats only")
        return markup
    keys = buttons(markup)
    if len(keys) > MAX_BUTTONS or any(len(row) > MAX_IN_ROW for row in markup["inline_keyboard"]):
        raise Malformed("reply markup is too long")
    for key in keys:
        if not ACTIONS & key.keys():
            raise Malformed(
                "can't parse inline keyboard button: "
                "Text buttons are unallowed in the inline keyboard"
            )
        if not 1 <= len(key.get("callback_data", "-").encode()) <= MAX_DATA_BYTES:
            raise Malformed("BUTTON_DATA_INVALID")
    return {"inline_keyboard": [row for row in markup["inline_keyboard"] if row]} if keys else {}
