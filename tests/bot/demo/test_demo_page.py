"""The demo page and its server, with the test itself in the bot's place."""

import asyncio

import aiohttp
import pytest
from playwright.async_api import expect

from bot.demo import samples
from bot.demo.scene import Scene
from bot.demo.site import Site
from bot.demo.standin import World, account, sending
from bot.demo.standin.files import Upload
from bot.demo.standin.server import listen
from tests.telegram.browser import open_phone, send_sample, send_text

MARKUP = '<img src=x onerror="document.title=1"><b>tebal</b>'


@pytest.fixture
async def scene():
    scene = Scene(World())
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
    account.set_my_commands(world, commands=[{"command": "cari", "description": "Cari motif"}])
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
        sending.send_message(world, **to, text=text, parse_mode="HTML", reply_markup=keys)
        await expect(last.locator("p")).to_have_text("😀 Pulir /cari <u>")
        await expect(last.locator("p b")).to_have_text("Pulir /cari")
        await page.get_by_role("button", name=MARKUP).click()
        tap = await next_update(world)
        assert tap["data"] == "7"
        account.answer_callback_query(world, callback_query_id=tap["id"], text=MARKUP)
        await expect(page.locator("#toast")).to_have_text(MARKUP)
        await expect(page.locator("#log img, #toast img")).to_have_count(0)

        media = [{"type": "photo", "media": Upload(jpeg), "caption": f"no. {n}"} for n in (1, 2)]
        sending.send_media_group(world, **to, media=media)
        await last.locator(".album img").nth(1).click()
        await expect(page.locator("#viewer")).to_have_text("no. 2")
        await expect(last).not_to_contain_text("no. ")
        await page.keyboard.press("Escape")

        sending.send_document(world, **to, document=Upload(b"a;b", "ekspor kain.zip"))
        async with page.expect_download() as started:
            await page.get_by_role("link", name="ekspor kain.zip").click()
        download = await started.value
        assert download.suggested_filename == "ekspor kain.zip"
        assert (await download.path()).read_bytes() == b"a;b"

        prompt = sending.send_message(world, **to, text="Foto?", reply_markup={"force_reply": True})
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
        sending.send_message(world, **to, text="Di mana?", reply_markup=ask)
        await page.get_by_role("button", name="Tempat ini").click()
        await page.get_by_label("Lintang").fill("-0.5")
        await page.get_by_role("button", name="Kirim lokasi").click()
        assert (await next_update(world))["location"]["latitude"] == -0.5

        await page.get_by_role("button", name="English").click()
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
        account.answer_inline_query(world, inline_query_id=query["id"], results=[result])
        await page.get_by_role("button", name="Pulir").click()
        await expect(last).to_contain_text("Kartu pulir")

        await page.get_by_label("privacy mode").click()
        await expect(page.locator(".notice")).to_be_visible()
        await page.get_by_label("As an admin").check()
        world.updates.pending.clear()
        await send_text(page, "hello again")
        assert (await next_update(world))["from"]["first_name"] == "Sari"
        assert await page.evaluate("document.documentElement.scrollWidth") == 360
