"""People for tests, so that a story reads as it would happen.

    ani = telegram.person("Ani")
    reply = await ani.send_photo(jpeg)
    pictures = await ani.tap(reply, "Kerukunan")
    assert len(pictures.photos) == 10

Each action waits for the bot and returns its `Reply`. To act without waiting, use `ani.phone`.
"""

import asyncio
from dataclasses import dataclass

from bot.demo.standin import Message, Phone, Query, Rules, keyboards
from tests.telegram.faults import FaultyStandIn

PATIENCE_SECONDS = 120


@dataclass
class Reply:
    """The messages that the bot sent or edited in the chat after an action. False if none."""

    messages: list[Message]
    sent: Message | None = None
    query: Query | None = None

    def __bool__(self):
        return bool(self.messages)

    def __len__(self):
        return len(self.messages)

    def __getitem__(self, index):
        return self.messages[index]

    @property
    def text(self):
        return "\n".join(message.text for message in self.messages if message.text)

    @property
    def buttons(self):
        return [label for message in self.messages for label in message.buttons]

    @property
    def photos(self):
        return [message.photo for message in self.messages if message.photo]

    @property
    def documents(self):
        return [message.document for message in self.messages if message.document]

    @property
    def voices(self):
        return [message.voice for message in self.messages if message.voice]

    @property
    def toast(self):
        return self.query.toast if self.query else ""


class Telegram(FaultyStandIn):
    """Set `settled` to an async function that returns once the bot has no work left.

    Replies are then always complete, and a bot that stays silent gives an empty one. Without it,
    an action returns at the bot's first message that is not part of an album, or at a toast.
    """

    def __init__(self, rules=None):
        super().__init__(rules or Rules(flood_limits=False, plain_http_webhook=True))
        self.rules = self.world.rules
        self.settled = None

    @property
    def token(self):
        return self.world.token

    @property
    def username(self):
        return self.world.bot.username

    def person(self, name="Ani", language="id", user_id=None):
        return Person(self, Phone.new(self.world, name, language, user_id))

    def group(self, kind="supergroup", *, privacy=True, title="Penenun Siak"):
        self.rules.privacy = privacy
        return self.world.add_group(title, kind)

    async def until(self, condition, what="the condition"):
        """Wait for something about the chats or the calls to become true."""
        await self._patiently(self.world.until(condition), what)

    async def idle(self):
        """Wait until the bot has collected every update and, if `settled` is set, handled it."""
        updates = self.world.updates
        await self.until(
            lambda: updates.listening and not updates.pending and not self._repeats,
            "the bot to collect its updates",
        )
        if self.settled:
            await self._patiently(self.settled(), "the bot to finish its work")

    async def _patiently(self, waiting, what):
        try:
            await asyncio.wait_for(waiting, PATIENCE_SECONDS)
        except TimeoutError:
            calls = [
                f"  {call.method} {str(call.parameters)[:200]} -> {call.error or 'ok'}"
                for call in self.calls
                if call.method != "getUpdates" or call.error
            ]
            lines = [f"Waited {PATIENCE_SECONDS} s for {what}. The last calls:", *calls[-8:]]
            lines += [f"Updates not collected: {len(self.world.updates.pending)}", *self.problems]
            raise AssertionError("\n".join(lines)) from None


class Person:
    """Every action takes `until`: a text to wait for, or a function of the `Reply` so far."""

    def __init__(self, telegram, phone):
        self.telegram = telegram
        self.phone = phone
        self.id = phone.user.id

    @property
    def chat(self):
        return self.phone.chat

    @property
    def inbox(self):
        """All that the bot has said here."""
        return Reply([message for message in self.phone.messages if message.from_bot])

    def inside(self, group, **how):
        return Person(self.telegram, self.phone.inside(group, **how))

    async def send(self, text, **how):
        return await self._send(self.phone.send, text, **how)

    async def send_photo(self, data, caption="", **how):
        return await self._send(self.phone.send_photo, data, caption, **how)

    async def send_album(self, photos, captions=(), **how):
        return await self._send(self.phone.send_album, photos, captions, **how)

    async def send_document(self, data, name, caption="", **how):
        return await self._send(self.phone.send_document, data, name, caption, **how)

    async def send_voice(self, data=b"OggS spoken words", caption="", **how):
        return await self._send(self.phone.send_voice, data, caption, **how)

    async def send_video(self, data=b"a video", caption="", **how):
        return await self._send(self.phone.send_video, data, caption, **how)

    async def send_sticker(self, data, **how):
        return await self._send(self.phone.send_sticker, data, **how)

    async def send_location(self, latitude, longitude, **how):
        return await self._send(self.phone.send_location, latitude, longitude, **how)

    async def send_late_album_item(self, first, data, caption="", **how):
        """One more photo for the album that the message `first` belongs to."""
        return await self.send_photo(data, caption, album=first.album, **how)

    async def edit(self, message, text, **how):
        return await self._send(self.phone.edit, message, text, **how)

    async def tap(self, reply, label, *, times=1, until=None):
        """Tap the button with this label, part of a label, or index; `times` at once."""
        message, button = find_button(reply, label)
        return await self.press(message, button["callback_data"], times=times, until=until)

    async def press(self, message, data, *, times=1, until=None):
        """Send any callback data, whether or not a button has it."""
        message = message[-1] if isinstance(message, Reply) else message
        return await self.do(
            lambda: [self.phone.tap(message, data) for _ in range(times)][-1], until=until
        )

    async def inline(self, text, offset=""):
        query = self.phone.inline(text, offset)
        await self.telegram.until(lambda: query.answer is not None, f"results for {text!r}")
        return query

    async def do(self, action=lambda: None, *, until=None):
        """Run any action, or none, and wait for what the bot says from now on."""
        telegram = self.telegram
        start = telegram.world.revision
        done = action()
        done = done[0] if isinstance(done, list) else done

        def reply():
            everywhere = self.chat.messages.values()  # A reply in the wrong topic should be seen.
            return Reply(
                [each for each in everywhere if each.from_bot and each.revision > start],
                sent=done if isinstance(done, Message) else None,
                query=done if isinstance(done, Query) else None,
            )

        if isinstance(until, str):
            await telegram.until(lambda: until in reply().text, f"a reply with {until!r}")
        elif until or not telegram.settled:
            await telegram.until(lambda: (until or _complete)(reply()), f"a reply to {done}")
        if telegram.settled and not until:
            await telegram.idle()
        return reply()

    async def _send(self, send, *arguments, until=None, **how):
        if isinstance(how.get("reply_to"), Reply):
            how["reply_to"] = how["reply_to"][-1]
        return await self.do(lambda: send(*arguments, **how), until=until)


def _complete(reply):
    return reply.toast or any(not message.album for message in reply.messages)


def find_button(reply, label):
    """The message and button for a label; an exact label wins over one that contains it."""
    messages = reply.messages if isinstance(reply, Reply) else [reply]
    keys = [(message, key) for message in messages for key in keyboards.buttons(message.markup)]
    if isinstance(label, int):
        return keys[label]
    found = [each for each in keys if each[1]["text"] == label]
    found = found or [each for each in keys if label.casefold() in each[1]["text"].casefold()]
    assert found, f"No button {label!r} in {messages}"
    return found[0]
