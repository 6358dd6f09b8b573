"""Remake the README's picture from the running demo: `python -m tests.telegram.screenshot`."""

import asyncio
import io
from pathlib import Path

from PIL import Image
from playwright.async_api import expect

from tests.telegram.browser import open_phone, running_demo, send_sample, send_text

TARGET = Path(__file__).parents[2] / "docs" / "screenshot.png"
GAP = 16


async def capture(page):
    await page.mouse.move(0, 0)
    await expect(page.locator("#toast")).to_be_hidden()
    await page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    return Image.open(io.BytesIO(await page.screenshot()))


async def main():
    async with running_demo() as address, open_phone(height=900) as page:
        await page.goto(address)
        await send_sample(page, "Selendang")
        part = page.get_by_role("button", name="🔍").first
        await expect(part).to_be_visible()
        await page.locator("article").last.evaluate("(reply) => reply.scrollIntoView()")
        screens = [await capture(page)]
        await part.click()
        await expect(page.get_by_role("button", name="‹ Kembali").last).to_be_visible()
        screens.append(await capture(page))
        await send_text(page, "/rancang")
        for label in ("Pernikahan", "Sarung", "Riau"):
            await page.get_by_role("button", name=label).last.click()
        await expect(page.get_by_role("button", name="Ganti warna")).to_be_visible()
        screens.append(await capture(page))
        await send_sample(page, "/pola")
        for label in ("Buat pola", "Lembar pola"):
            await page.locator("article").last.get_by_role("button", name=label).click()
        await expect(page.get_by_role("button", name="PDF")).to_be_visible()
        screens.append(await capture(page))
    width, height = screens[0].size
    sheet = Image.new("RGB", (len(screens) * (width + GAP) - GAP, height), "white")
    for number, screen in enumerate(screens):
        sheet.paste(screen, (number * (width + GAP), 0))
    sheet.quantize(method=Image.Quantize.FASTOCTREE).save(TARGET, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
