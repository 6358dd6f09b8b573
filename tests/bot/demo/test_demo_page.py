"""The demo page and its server, with the test itself in the bot's place."""

import asyncio
import io
import wave

import aiohttp
import pytest
from playwright.async_api import expect

from bot.demo import samples
from bot.demo.site import Scene, Site
from bot.demo.standin import World, methods
from bot.demo.standin.files import Upload
from bot.demo.standin.server import listen
from tests.telegram.browser import open_phone, send_sample, send_text

MARKUP = '<img src=x onerror="document.title=1"><b>tebal</b>'


@pytest.fixture
async def scene():
    scene = Scene(World())
    scene.world.updates.pending.clear()
    runner = await listen(Site(scene).app, 0)
    scene.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
    yield scene
    await runner.cleanup()


async def next_update(world):
    """What the bot would be told next."""
    await asyncio.wait_for(world.until(lambda: world.updates.pending), 30)
    _, payload = world.updates.pending.pop(0).update.values()
    return payload


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({"Origin": "https://example.org"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "example.org", "Origin": "http://example.org"}, 403),
    ],
)
async def test_only_its_own_page_can_drive_the_demo(scene, headers, status):
    async with aiohttp.ClientSession(scene.url, headers=headers) as session:
        response = await session.post("/api/weaver/text", data={"text": "halo"})
    assert response.status == status
    assert len(scene.seats["weaver"].messages) == (status == 200)


@pytest.mark.parametrize(
    ("action", "fields", "cause"),
    [
        ("text", {"text": " "}, "empty"),
        ("location", {"latitude": "91", "longitude": "0"}, "latitude"),
        ("location", {"latitude": "0", "longitude": "nan"}, "longitude"),
    ],
)
async def test_bad_input_is_refused_with_its_cause(scene, action, fields, cause):
    async with aiohttp.ClientSession(scene.url) as session:
        response = await session.post(f"/api/weaver/{action}", data=fields)
        assert (response.status, cause in await response.text()) == (400, True)


async def test_the_page_plays_a_phone(scene):
    world, to = scene.world, {"chat_id": scene.seats["weaver"].chat.id}
    methods.set_my_commands(world, commands=[{"command": "cari", "description": "Cari motif"}])
    motif, name = next(iter(samples.names().items()))
    jpeg = samples.jpeg(motif)
    async with open_phone() as page:
        await page.goto(scene.url)
        last = page.locator("article").last

        await send_text(page, MARKUP)
        assert (await next_update(world))["text"] == MARKUP
        await expect(last.locator("p")).to_have_text(MARKUP)

        keys = {"inline_keyboard": [[{"text": MARKUP, "callback_data": "7"}]]}
        text = "😀 <b>Pulir <i>/cari</i></b> &lt;u&gt;"
        methods.send_message(world, **to, text=text, parse_mode="HTML", reply_markup=keys)
        await expect(last.locator("p")).to_have_text("😀 Pulir /cari <u>")
        await expect(last.locator("p b")).to_have_text("Pulir /cari")
        await page.get_by_role("button", name=MARKUP).click()
        tap = await next_update(world)
        assert tap["data"] == "7"
        methods.answer_callback_query(world, callback_query_id=tap["id"], text=MARKUP)
        await expect(page.locator("#toast")).to_have_text(MARKUP)
        await expect(page.locator("#log img, #toast img")).to_have_count(0)

        media = [{"type": "photo", "media": Upload(jpeg), "caption": f"no. {n}"} for n in (1, 2)]
        methods.send_media_group(world, **to, media=media)
        await last.locator(".album img").nth(1).click()
        await expect(page.locator("#viewer")).to_have_text("no. 2")
        await expect(last).not_to_contain_text("no. ")
        await page.keyboard.press("Escape")

        methods.send_document(world, **to, document=Upload(b"a;b", "ekspor kain.zip"))
        async with page.expect_download() as started:
            await page.get_by_role("link", name="ekspor kain.zip").click()
        download = await started.value
        assert download.suggested_filename == "ekspor kain.zip"
        assert (await download.path()).read_bytes() == b"a;b"

        prompt = methods.send_message(world, **to, text="Foto?", reply_markup={"force_reply": True})
        await expect(page.locator("#replying")).to_contain_text("Foto?")
        await send_sample(page, name)
        photo = await next_update(world)
        assert photo["photo"]
        assert photo["reply_to_message"]["message_id"] == prompt["message_id"]

        files = [{"name": f"{n}.jpg", "mimeType": "image/jpeg", "buffer": jpeg} for n in (1, 2)]
        await page.locator("#documents").set_input_files(files)
        first, second = await next_update(world), await next_update(world)
        assert first["media_group_id"] == second["media_group_id"]
        assert second["document"]["file_name"] == "2.jpg"
        await page.locator("#photos").set_input_files(files[0] | {"buffer": b"words"})
        await expect(page.locator("#toast")).to_contain_text("tidak bisa dikirim sebagai foto")

        ask = {"keyboard": [[{"text": "Tempat ini", "request_location": True}]]}
        methods.send_message(world, **to, text="Di mana?", reply_markup=ask)
        await page.get_by_role("button", name="Tempat ini").click()
        await page.get_by_label("Lintang").fill("-0.5")
        await page.get_by_role("button", name="Kirim lokasi").click()
        assert (await next_update(world))["location"]["latitude"] == -0.5

        await page.get_by_label("Bahasa").select_option("English")
        await page.get_by_role("button", name="Group").click()
        await expect(page.locator("#title")).to_have_text("Penenun Siak")
        await send_text(page, "hello")
        await expect(last).to_contain_text("not seen by the bot")
        await last.get_by_role("button", name="Reply").click()
        await page.get_by_role("button", name="Menu").click()
        await page.get_by_role("button", name="Cari motif").click()
        command = await next_update(world)
        assert command["text"] == f"/cari@{world.bot.username}"
        assert command["from"]["language_code"] == "en"
        assert command["reply_to_message"]["text"] == "hello"

        await page.locator("#text").fill(f"@{world.bot.username} pulir")
        query = await next_update(world)
        card = {"message_text": "Kartu " + query["query"]}
        result = {"type": "article", "id": "1", "title": "Pulir", "input_message_content": card}
        methods.answer_inline_query(world, inline_query_id=query["id"], results=[result])
        await page.get_by_role("button", name="Pulir").click()
        await expect(last).to_contain_text("Kartu pulir")

        await page.get_by_label("privacy mode").click()
        await expect(page.locator(".notice")).to_have_count(2)
        await page.get_by_role("button", name="Admin").click()
        world.updates.pending.clear()
        await send_text(page, "hello again")
        assert (await next_update(world))["from"]["first_name"] == "Sari"
        assert await page.evaluate("document.documentElement.scrollWidth") == 360


def sound(seconds):
    content = io.BytesIO()
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(16000 * seconds))
    return {"name": "a.wav", "mimeType": "audio/wav", "buffer": content.getvalue()}


CUT_SHORT = """() => [...document.querySelectorAll("main, nav, header, button, select")]
    .filter((node) => node.scrollWidth > node.clientWidth + 1).map((node) => node.textContent)"""


async def test_people_languages_failures_and_the_keyboard(scene):
    world, jpeg = scene.world, samples.jpeg(next(iter(samples.names())))
    own, group = ({"chat_id": scene.seats[seat].chat.id} for seat in ("admin", "admin-group"))
    async with open_phone() as page:
        last, box = page.locator("article").last, page.locator("#text")
        for language in ("en", "id", "ms"):
            await page.goto(f"{scene.url}?lang={language}&chat=group")
            await expect(page.locator("#title")).to_have_text("Penenun Siak")
            await page.locator("#attach").click()
            assert await page.evaluate(CUT_SHORT) == []
            await page.keyboard.press("Escape")
        await page.get_by_role("button", name="Admin").click()
        await page.reload()
        await expect(page.locator("#status")).to_have_text("Anda: Sari")
        await expect(page.locator("[aria-current=true]")).to_have_text(["Admin", "Kumpulan"])

        for seat, prompted in (("weaver-group", False), ("admin-group", True)):
            asked = {"message_id": scene.seats[seat].send("/cari").id}
            force = {"force_reply": True, "selective": True}
            methods.send_message(
                world, **group, text=seat, reply_markup=force, reply_parameters=asked
            )
            await expect(last).to_contain_text(seat)
            assert await page.locator("#replying").is_visible() == prompted

        link = {"text": "Buka", "url": f"https://t.me/{world.bot.username}?start=catat"}
        methods.send_message(world, **group, text="x", reply_markup={"inline_keyboard": [[link]]})
        world.updates.pending.clear()
        await page.get_by_role("button", name="Buka").press("Enter")
        assert (await next_update(world))["chat"]["first_name"] == "Sari"

        await page.route("**/text", lambda route: route.abort())
        await send_text(page, "kain lama")
        await expect(page.locator("#toast")).to_contain_text("Tidak dihantar")
        await expect(box).to_have_value("kain lama")
        await page.unroute("**/text")

        await page.locator("#voices").set_input_files(sound(2))
        spoken = await next_update(world)
        assert (spoken["voice"]["duration"], spoken["caption"]) == (2, "kain lama")
        await expect(last.locator("audio")).to_have_js_property("duration", 2)
        await last.get_by_role("button", name="Sunting mesej").click()
        await send_text(page, "kain baru")
        assert (await next_update(world))["caption"] == "kain baru"

        methods.send_document(world, **own, document=Upload(b"%PDF-1.4", "pola.pdf"))
        pdf = await page.get_by_role("link", name="pola.pdf").get_attribute("href")
        assert (await page.request.get(scene.url + pdf)).headers["content-type"].endswith("/pdf")

        methods.set_my_commands(world, commands=[{"command": c, "description": c} for c in "ab"])
        methods.send_photo(world, **own, photo=Upload(jpeg), caption="Pulir")
        await last.get_by_role("button", name="Gambar").press("Enter")
        await expect(page.locator("#viewer")).to_have_text("Pulir")
        await page.keyboard.press("Escape")
        await page.locator("#menu").press("Enter")
        for key in ("ArrowDown", "Enter"):
            await page.keyboard.press(key)
        assert (await next_update(world))["text"] == "/b"
        await expect(box).to_be_focused()

        methods.send_message(world, **own, text="awal" + "\n." * 80)
        await expect(last).to_contain_text("awal")
        await page.clock.install()
        await page.clock.fast_forward(60_000)
        await page.locator("#scroller").evaluate("(node) => (node.scrollTop = 0)")
        methods.send_message(world, **own, text="kabar")
        await expect(page.get_by_text("kabar")).to_be_in_viewport()
