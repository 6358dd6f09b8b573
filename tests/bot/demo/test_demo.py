"""`songket demo` as a newcomer meets it: the real process and bot, in a real browser."""

import re

import pytest
from playwright.async_api import expect

from bot.demo import run_demo
from bot.demo.standin import StandIn
from bot.settings import Settings
from core.chart import files
from core.errors import SongketError
from core.progress import silent
from data import starter
from tests.telegram.browser import open_phone, running_demo, send_sample, send_text


async def search_in_private(page):
    await send_sample(page, "Pucuk Rebung")
    answer = page.locator("article.theirs").first
    await expect(answer).to_contain_text("Pucuk Rebung")
    await answer.get_by_role("button", name=re.compile("[★①-⑤]")).first.click()
    pictures = page.locator(".album img")
    await expect(pictures).to_have_count(10)
    await expect(page.locator("article").last).to_contain_text("ilustrasi")
    widths = await pictures.evaluate_all(
        "(all) => Promise.all(all.map((image) => image.decode().then(() => image.naturalWidth)))"
    )
    assert min(widths) >= 200


async def search_in_the_group(page):
    await page.get_by_role("button", name="Grup").click()
    await expect(page.get_by_role("log")).to_contain_text("/cari@")
    await send_sample(page, "Siku Keluang")
    photo = page.locator("article.own").first
    await expect(photo).to_contain_text("tidak sampai ke bot")
    await photo.get_by_role("button", name="Balas").click()
    await send_text(page, "/cari")
    await page.get_by_role("button", name=re.compile("[★①-⑤]")).first.click()
    await expect(page.locator("article.theirs .single img")).to_have_count(1)


async def record_and_review(page):
    def button(name):
        return page.get_by_role("button", name=name).last

    log = page.get_by_role("log")
    await page.get_by_role("button", name="Pribadi").click()
    await send_text(page, "/catat")
    await button("Boleh, penenunnya setuju").click()
    await expect(log).to_contain_text("Kirim foto kainnya")
    await page.locator("#text").fill("Pulir")
    await send_sample(page, "Pulir")
    await expect(log).to_contain_text("Motif: Pulir")
    await button("Lampirkan").click()
    await page.get_by_role("button", name="Lokasi", exact=True).click()
    await page.get_by_role("button", name="Kirim lokasi", exact=True).click()
    await expect(page.locator("article.theirs").last).to_contain_text("102.049")
    await button("Kirim ke kurator").click()
    await expect(log).to_contain_text("menunggu kurator")

    await page.locator("nav").get_by_text("Kurator").click()
    await expect(log).to_contain_text("menunggu ditinjau")
    await button("Menu").click()
    await button("/tinjau").click()
    await expect(log).to_contain_text("102.049")
    await button("Setujui").click()
    await expect(log).to_contain_text("disetujui sebagai Pulir")
    await page.locator("nav").get_by_text("Penenun").click()
    await expect(log).to_contain_text("Catatan Anda disetujui")


async def exchange_chart_files(page):
    chart = starter.chart("pulir")
    draft = {"name": "pulir.wif", "mimeType": "", "buffer": files.write(chart, "wif")}
    await page.locator("#documents").set_input_files(draft)
    for name in ("Lembar pola", "Berkas pola"):
        await page.get_by_role("button", name=name, exact=True).last.click()
    async with page.expect_download() as started:
        await page.get_by_role("link", name=re.compile(r"\.toml")).click()
    saved = await (await started.value).path()
    assert files.read(saved.read_bytes()).rows == chart.rows


async def test_the_demo_plays_every_story_and_leaves_real_data_alone(telegram, tmp_path):
    real_home, scratch = tmp_path / "real", tmp_path / "scratch"
    scratch.mkdir()
    operator = {
        "SONGKET_HOME": str(real_home),
        "SONGKET_TOKEN": telegram.token,
        "SONGKET_API_URL": telegram.url,
        "SONGKET_STARTER": "false",
    }
    async with open_phone() as page, running_demo(TMPDIR=str(scratch), **operator) as address:
        await page.goto(address)
        await search_in_private(page)
        await search_in_the_group(page)
        await record_and_review(page)
        await exchange_chart_files(page)
        assert list(scratch.glob("songket-demo-*"))
    assert not list(scratch.glob("songket-demo-*"))
    assert not real_home.exists()
    assert not telegram.calls


async def test_a_busy_port_is_named():
    async with StandIn() as taken:
        with pytest.raises(SongketError, match=f"(?s)port {taken.port}.*--port 0"):
            await run_demo(Settings(), taken.port, silent)
