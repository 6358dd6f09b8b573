"""The stand-in itself, over HTTP. Expected strings are those of Telegram's open source."""

import asyncio
import html
import io
import json

import aiohttp
import pytest
from aiogram import Bot, types
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiohttp import web
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from bot.demo.standin.markup import written
from bot.demo.standin.server import listen
from tests.telegram import schema


def picture(width=64, height=48, **options):
    buffer = io.BytesIO()
    Image.new("RGB", (width, height), "maroon").save(buffer, "JPEG", **options)
    return buffer.getvalue()


JPEG = picture()


def keyboard(*rows):
    return {"inline_keyboard": [[{"text": "x", "callback_data": d} for d in row] for row in rows]}


@pytest.fixture
async def api(telegram):
    """Call a method with form fields. Gives its result, or the description of its refusal."""

    async def call(method, **parameters):
        form = aiohttp.FormData()
        for name, value in parameters.items():
            if isinstance(value, bytes):
                form.add_field(name, io.BytesIO(value), filename="application.octet-stream")
            else:
                form.add_field(name, value if isinstance(value, str) else json.dumps(value))
        async with session.post(f"/bot{telegram.token}/{method}", data=form) as response:
            call.body = await response.json()
        assert response.status == call.body.get("error_code", 200)
        return call.body["result" if call.body["ok"] else "description"]

    async def download(file_id):
        path = (await call("getFile", file_id=file_id))["file_path"]
        async with session.get(f"/file/bot{telegram.token}/{path}") as response:
            return await response.read() if response.ok else response.status

    async with aiohttp.ClientSession(telegram.url) as session:
        call.download, call.session = download, session
        yield call


@pytest.fixture
def ani(telegram):
    phone = telegram.person().phone
    phone.send("/start")
    return phone


def album(count):
    return {"media": [{"type": "photo", "media": "attach://a"}] * count, "a": JPEG}


def markup(reply_markup):
    return {"text": "x", "reply_markup": reply_markup}


def formatted(text):
    return {"text": text, "parse_mode": "HTML"}


MALFORMED = [
    ("sendMessage", {"text": " \n"}, "message text is empty"),
    ("sendMessage", {"text": "x" * 4097}, "message is too long"),
    ("sendMessage", formatted("<b></b>" * 5000 + "x"), "text is too long"),
    ("sendMessage", formatted("é <x>"), 'Unsupported start tag "x" at byte offset 3'),
    ("sendMessage", formatted("1 < 2"), 'Unsupported start tag "" at byte offset 2'),
    ("sendMessage", formatted("<b>x"), 'end tag corresponding to start tag "b"'),
    ("sendMessage", formatted("<b>x</i>"), 'expected "</b>", found "</i>"'),
    ("sendMessage", markup(keyboard(["é" * 33])), "BUTTON_DATA_INVALID"),
    ("sendMessage", markup(keyboard("123456789")), "reply markup is too long"),
    ("sendMessage", markup(keyboard(*"x" * 101)), "reply markup is too long"),
    ("sendMessage", markup({"inline_keyboard": [[{"text": "x"}]]}), "in the inline keyboard"),
    ("sendMessage", {"text": "x", "colour": "red"}, "sendMessage's parameter colour"),
    ("sendPhoto", {}, "there is no photo in the request"),
    ("sendPhoto", {"photo": b""}, "file must be non-empty"),
    ("sendPhoto", {"photo": JPEG, "caption": "x" * 1025}, "message caption is too long"),
    ("sendPhoto", {"photo": picture(420, 20)}, "PHOTO_INVALID_DIMENSIONS"),
    ("sendPhoto", {"photo": bytes(10 * 2**20 + 1)}, "the maximum size is 10485760 bytes"),
    ("sendMediaGroup", album(0), "there are no messages to send"),
    ("sendMediaGroup", album(1), "an album must include 2-10 items"),
    ("sendMediaGroup", album(11), "too many messages to send as an album"),
    ("sendMediaGroup", {"media": album(2)["media"]}, "can't parse InputMedia: media not found"),
]


@pytest.mark.parametrize(("method", "fields", "reason"), MALFORMED, ids=[m[2] for m in MALFORMED])
async def test_a_malformed_request_is_refused_and_noted(telegram, api, ani, method, fields, reason):
    refusal = await api(method, chat_id=ani.chat.id, **fields)
    assert refusal.startswith("Bad Request: ")
    assert refusal.endswith(reason)
    assert telegram.problems[-1] == f"{method}: {refusal}"
    assert len(ani.messages) == 1
    telegram.problems.clear()


async def test_requests_at_the_limits_pass(api, ani):
    text = f"<b>{'😀' * 4096}</b>"
    keys = keyboard(["é" * 32] * 8, *"x" * 92)
    sent = await api("SENDMESSAGE", chat_id=ani.chat.id, **formatted(text), reply_markup=keys)
    assert sent["entities"] == [{"type": "bold", "offset": 0, "length": 8192}]
    assert len(await api("sendMediaGroup", chat_id=ani.chat.id, **album(10))) == 10


async def test_wrong_token_and_unknown_method(telegram, api):
    async with api.session.post("/bot1:wrong/getMe") as response:
        assert (response.status, (await response.json())["description"]) == (401, "Unauthorized")
    assert await api("sendCloth") == "Not Found: method not found"
    assert telegram.problems.pop() == "sendCloth: Not Found: method not found"


def test_html_becomes_text_and_entities():
    raw = ' 😀 <b>a <i>&lt;b&gt;</i></b> <a href="https://example.org/?a&amp;b">c</a> &nbsp; /cari '
    assert written("text", raw, "HTML") == {
        "text": "😀 a <b> c &nbsp; /cari",
        "entities": [
            {"type": "bold", "offset": 3, "length": 5},
            {"type": "italic", "offset": 5, "length": 3},
            {"type": "text_link", "offset": 9, "length": 1, "url": "https://example.org/?a&b"},
            {"type": "bot_command", "offset": 18, "length": 5},
        ],
    }


@settings(derandomize=True, deadline=None)
@given(st.text(), st.text())
def test_escaped_text_survives_and_its_entity_covers_it(before, inside):
    message = written("text", f"[{html.escape(before)}<b>({html.escape(inside)})</b>]", "HTML")
    assert message["text"] == f"[{before}({inside})]"
    (bold,) = (entity for entity in message["entities"] if entity["type"] == "bold")
    units = message["text"].encode("utf-16-le")[2 * bold["offset"] :][: 2 * bold["length"]]
    assert units.decode("utf-16-le") == f"({inside})"


async def test_photos_are_resized_and_stripped_but_documents_are_untouched(api, ani):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    original = picture(2000, 1000, exif=exif, comment=b"home")
    sizes = ani.send_photo(original).content["photo"]
    assert [size["height"] for size in sizes] == [90, 320, 800, 1280]
    for size in sizes:
        image = Image.open(io.BytesIO(await api.download(size["file_id"])))
        assert image.size == (size["width"], size["height"]) == (image.height // 2, image.height)
        assert not {"exif", "comment"} & image.info.keys()
    document = ani.send_document(original, "a.jpg").content["document"]
    assert await api.download(document["file_id"]) == original
    huge = ani.send_document(bytes(20 * 2**20 + 1), "b.jpg").content["document"]
    assert await api("getFile", file_id=huge["file_id"]) == "Bad Request: file is too big"


async def test_voice_notes_videos_stickers_and_edits_reach_the_bot(api, ani):
    voice = ani.send_voice(b"OggS", seconds=7).content["voice"]
    photo, _ = ani.send_album([JPEG, b"film"], videos={1})
    ani.send_sticker(b"RIFF")
    ani.edit(photo, "Pulir", photo=picture(80, 80))
    *_, first, video, sticker, edited = await api("getUpdates")
    assert video["message"]["video"]["mime_type"] == "video/mp4"
    assert video["message"]["media_group_id"] == first["message"]["media_group_id"]
    assert await api.download(sticker["message"]["sticker"]["file_id"]) == b"RIFF"
    changed = edited["edited_message"]
    assert (changed["caption"], changed["photo"][-1]["width"]) == ("Pulir", 80)
    assert (await api("sendVoice", chat_id=ani.chat.id, voice=voice["file_id"]))["voice"] == voice
    await api("sendVoice", chat_id=ani.chat.id, voice=b"OggS again")
    assert ani.messages[-1].voice == b"OggS again"


async def test_a_file_id_is_tied_to_its_bot_and_type(telegram, api, ani):
    photo = ani.send_photo(JPEG).content["photo"][-1]["file_id"]
    document = ani.send_document(JPEG, "a.jpg").content["document"]["file_id"]
    to = {"chat_id": ani.chat.id}
    assert "photo" in await api("sendPhoto", **to, photo=photo)
    assert "type Document as Photo" in await api("sendPhoto", **to, photo=document)
    assert "can't unserialize" in await api("sendPhoto", **to, photo="/a/path.jpg")
    assert "IMAGE_PROCESS_FAILED" in await api("sendPhoto", **to, photo=b"words")
    telegram.world.token = "42:another"
    media = [{"type": "photo", "media": source} for source in ("attach://a", photo)]
    assert await api("sendMediaGroup", **to, media=media, a=JPEG) == (
        "Bad Request: failed to send message #2 with the error message "
        '"wrong file identifier/HTTP URL specified"'
    )


async def test_updates_stay_until_confirmed_and_filters_are_remembered(api, ani):
    (first,) = await api("getUpdates", allowed_updates=["message"])
    assert await api("getUpdates") == [first]
    poll = asyncio.create_task(api("getUpdates", offset=first["update_id"] + 1, timeout=30))
    await ani.world.until(lambda: not ani.world.updates.pending)
    ani.inline("unwanted")
    ani.send("second")
    assert [update["message"]["text"] for update in await poll] == ["second"]


async def test_uncollected_updates_expire_and_late_answers_fail(telegram, api, ani):
    tap = ani.tap(ani.messages[0], "x")
    ani.inline("x")
    for seconds, left in [(29, 3), (2, 2), (120, 1), (24 * 3600, 0)]:
        telegram.skip_time(seconds)
        assert len(await api("getUpdates")) == left
    assert "query is too old" in await api("answerCallbackQuery", callback_query_id=tap.id)
    tap = ani.tap(ani.messages[0], "x")
    assert await api("answerCallbackQuery", callback_query_id=tap.id, text="Baik") is True
    assert tap.toast == "Baik"


async def test_pollers_and_webhooks_conflict(telegram, api):
    first = asyncio.create_task(api("getUpdates", timeout=30))
    await telegram.idle()
    second = asyncio.create_task(api("getUpdates", timeout=30))
    assert (await first).startswith("Conflict: terminated by other getUpdates request")
    assert await api("setWebhook", url=f"{telegram.url}/hook") is True
    assert await second == "Conflict: terminated by setWebhook request"
    assert "while webhook is active" in await api("getUpdates")
    await api("deleteWebhook")
    assert await api("getUpdates") == []


async def test_a_webhook_gets_its_secret_and_is_retried(telegram, api, ani):
    received = []

    async def hook(request):
        secret = request.headers["X-Telegram-Bot-Api-Secret-Token"]
        received.append((secret, (await request.json())["message"]["text"]))
        return web.Response(status=500 if len(received) == 1 else 200)

    app = web.Application()
    app.router.add_post("/", hook)
    runner = await listen(app, 0)
    port = runner.addresses[0][1]
    url = f"http://127.0.0.1:{port}/"
    assert "unallowed characters" in await api("setWebhook", url=url, secret_token="1:a")
    await api("setWebhook", url=url, secret_token="s3")
    ani.send("next")
    await telegram.idle()
    assert received == [("s3", "/start"), ("s3", "/start"), ("s3", "next")]
    assert "500" in (await api("getWebhookInfo"))["last_error_message"]
    telegram.rules.plain_http_webhook = False
    assert "An HTTPS URL must be provided" in await api("setWebhook", url=url)
    assert "only on ports" in await api("setWebhook", url=f"https://127.0.0.1:{port}/")
    await runner.cleanup()


async def test_a_webhook_outside_the_loopback_list_gets_nothing(telegram, api, monkeypatch):
    monkeypatch.setattr("bot.demo.standin.updates.LOOPBACK_HOSTS", ())
    monkeypatch.setattr("bot.demo.standin.updates.WEBHOOK_PORTS", (telegram.port,))
    assert await api("setWebhook", url=f"https://127.0.0.1:{telegram.port}/") is True
    assert "loopback addresses only" in (await api("getWebhookInfo"))["last_error_message"]


@pytest.mark.parametrize(("group", "retry_after"), [(False, 1), (True, 60)])
async def test_flood_limits_count_album_items(telegram, api, ani, group, retry_after):
    telegram.rules.flood_limits = True
    telegram.world.clock = lambda: 1e9
    to = {"chat_id": (telegram.group() if group else ani.chat).id}
    for _ in range(2):
        assert len(await api("sendMediaGroup", **to, **album(10))) == 10
    refusal = await api("sendMessage", **to, text="x")
    assert refusal == f"Too Many Requests: retry after {retry_after}"
    assert api.body["parameters"] == {"retry_after": retry_after}
    assert "text" in await api("sendMessage", chat_id=telegram.group().id, text="x")
    telegram.skip_time(retry_after)
    assert "text" in await api("sendMessage", **to, text="x")


async def test_the_overall_flood_limit_spans_chats(telegram, api):
    telegram.rules.flood_limits = True
    telegram.world.clock = lambda: 1e9
    sent = [await api("sendMediaGroup", chat_id=telegram.group().id, **album(10)) for _ in range(5)]
    assert [isinstance(each, list) for each in sent] == [True] * 4 + [False]


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("private", {"named", "bare", "reply"}),
        ("lenient", {"named", "bare", "reply", "mention", "caption"}),
        ("off", None),
        ("admin", None),
    ],
)
async def test_privacy_mode_routing(telegram, api, ani, mode, expected):
    member = ani.inside(telegram.group(privacy=mode != "off"))
    telegram.rules.mentions_reach_bot = mode == "lenient"
    if mode == "admin":
        member.set_bot_status("administrator")
    sent = {"early": member.send("/cari")}
    await api("sendMessage", chat_id=member.chat.id, text="Kirim foto")
    sent |= {
        "reply": member.send_photo(JPEG, reply_to=member.messages[-1]),
        "photo": member.send_photo(JPEG),
        "mention": member.send_photo(JPEG, f"@{telegram.username}"),
        "caption": member.send_photo(JPEG, f"/cari@{telegram.username}"),
        "named": member.send(f"/cari@{telegram.username.upper()}"),
        "bare": member.send("/cari"),
        "other bot": member.send("/cari@other_bot"),
    }
    messages = [update["message"] for update in await api("getUpdates") if "message" in update]
    ids = {message["message_id"] for message in messages if message["chat"]["id"] < 0}
    assert {name for name in sent if sent[name].id in ids} == (expected or sent.keys())


async def test_topics_and_anonymous_admins(telegram, api, ani):
    forum = telegram.group("forum", privacy=False)
    topic = ani.inside(forum).open_topic("Motif")
    ani.inside(forum, topic=topic, anonymous=True).send("halo")
    message = (await api("getUpdates"))[-1]["message"]
    assert (message["message_thread_id"], message["is_topic_message"]) == (topic, True)
    assert "forum_topic_created" in message["reply_to_message"]
    assert (message["from"]["id"], message["sender_chat"]["id"]) == (1087968824, forum.id)
    admin = await api("getChatMember", chat_id=forum.id, user_id=ani.user.id)
    assert admin["status"] in ("administrator", "creator")
    to = {"chat_id": forum.id, "text": "x"}
    assert "thread not found" in await api("sendMessage", **to, message_thread_id=1)
    assert (await api("sendMessage", **to, message_thread_id=topic))["is_topic_message"]
    forum.closed_topics.add(topic)
    assert "TOPIC_CLOSED" in await api("sendMessage", **to, message_thread_id=topic)


async def test_migration_rights_and_blocks(telegram, api, ani):
    async def photo_to(chat):
        return await api("sendPhoto", chat_id=chat.id, photo=JPEG)

    old = telegram.group("group")
    member = ani.inside(old)
    new = member.migrate()
    assert "upgraded to a supergroup" in await photo_to(old)
    assert api.body["parameters"] == {"migrate_to_chat_id": new.id}
    member.set_bot_status("member", ["text messages"])
    assert await photo_to(new) == "Bad Request: not enough rights to send photos to the chat"
    member.set_bot_status("kicked")
    assert await photo_to(new) == "Forbidden: bot was kicked from the supergroup chat"
    ani.set_bot_status("kicked")
    assert await photo_to(ani.chat) == "Forbidden: bot was blocked by the user"
    assert "can't initiate conversation" in await photo_to(telegram.person("Budi").chat)


async def test_edits_replies_and_deletions(telegram, api, ani):
    chat = {"chat_id": ani.chat.id}
    sent = await api("sendMessage", **chat, **markup(keyboard("a")))
    target, message = chat | {"message_id": sent["message_id"]}, ani.messages[-1]
    assert "not modified" in await api("editMessageText", **target, **markup(keyboard("a")))
    await api("editMessageMedia", **target, media={"type": "photo", "media": "attach://a"}, a=JPEG)
    assert message.photo
    assert not message.buttons
    assert "no text in the message" in await api("editMessageText", **target, text="y")
    assert "can't be edited" in await api("editMessageText", **chat, message_id=1, text="y")
    ani.delete(message)
    assert "to edit not found" in await api("editMessageText", **target, text="y")
    assert "replied not found" in await api(
        "sendMessage", **chat, text="x", reply_parameters=target
    )
    lenient = target | {"allow_sending_without_reply": True}
    assert "text" in await api("sendMessage", **chat, text="x", reply_parameters=lenient)
    ani.tap(message, "a")
    assert (await api("getUpdates"))[-1]["callback_query"]["message"]["date"] == 0


async def test_the_menu_follows_scope_and_language(telegram, api, ani):
    async def menu(name, **where):
        return await api("setMyCommands", commands=[{"command": name, "description": "x"}], **where)

    await menu("cari")
    await menu("search", language_code="en")
    await menu("atur", scope={"type": "all_chat_administrators"})
    group = telegram.group()
    john = telegram.person("John", "en-GB").phone
    phones = [ani, john, ani.inside(group), john.inside(group, admin=True)]
    assert [each.commands()[0]["command"] for each in phones] == ["cari", "search", "cari", "atur"]
    assert await menu("cari", language_code="id-ID") == (
        "Bad Request: invalid language code specified"
    )
    telegram.problems.clear()


async def test_faults_strike_as_often_and_where_they_are_told(telegram, api, ani):
    to = {"chat_id": ani.chat.id, "text": "x"}
    telegram.flood(seconds=7, times=2, chat=ani.chat)
    assert "text" in await api("sendMessage", chat_id=telegram.group().id, text="x")
    answers = [await api("sendMessage", **to) for _ in range(3)]
    assert answers[:2] == ["Too Many Requests: retry after 7"] * 2
    assert "text" in answers[2]

    file_id = ani.send_photo(JPEG).content["photo"][0]["file_id"]
    telegram.lose_download()
    assert await api.download(file_id) == 404
    assert (await api.download(file_id)).startswith(b"\xff\xd8")

    last = (await api("getUpdates"))[-1]
    telegram.repeat_update()
    assert await api("getUpdates", offset=last["update_id"] + 1, timeout=30) == [last]

    async with telegram.down():
        with pytest.raises(aiohttp.ClientConnectionError):
            await api("getMe")
    telegram.answer_late("sendMessage", 60)
    late = asyncio.create_task(api("sendMessage", **to | {"text": "late"}))
    await telegram.until(lambda: ani.messages[-1].text == "late")
    assert late.cancel()


def test_the_schema_check_finds_missing_and_misspelt_fields():
    message = {"message_id": 1, "date": 1, "chat": {"id": 1, "type": "private", "titel": "x"}}
    assert schema.update_problems({"update_id": 1, "message": message}) == [
        "update.message.chat.titel is not in the Bot API"
    ]
    assert "Field required" in schema.request_problems("sendMessage", {"text": "x"})[0]
    assert "Field required" in schema.result_problems("getMe", {"id": 1})[0]


async def test_aiograms_own_client_can_hold_a_conversation(telegram, ani):
    session = AiohttpSession(api=TelegramAPIServer.from_base(telegram.url))
    async with Bot(telegram.token, session) as bot:
        sent = ani.send_photo(JPEG)
        message = (await bot.get_updates())[-1].message
        assert (await bot.download(message.photo[-1])).read() == sent.photo
        upload = types.BufferedInputFile(JPEG, "a.jpg")
        sources = (upload, message.photo[-1].file_id)
        await message.answer_media_group([types.InputMediaPhoto(media=each) for each in sources])
        await message.reply_document(upload)
        await message.answer_location(0, 101.4)
        await message.reply("<b>Pulir</b>", parse_mode="HTML", reply_markup=keyboard("a"))
        tap, query = ani.tap(ani.messages[-1], "a"), ani.inline("pulir")
        *_, tapped, asked = await bot.get_updates()
        await tapped.callback_query.answer("Baik")
        result = types.InlineQueryResultCachedPhoto(id="1", photo_file_id=sources[1], caption="P")
        await asked.inline_query.answer([result])
        assert (await bot.get_chat_member(ani.chat.id, ani.user.id)).user.first_name == "Ani"
    assert tap.toast == "Baik"
    assert ani.share(query.results[0]).photo == sent.photo
    assert [len(bubble) for bubble in ani.read()] == [1, 1, 2, 1, 1, 1, 1]
