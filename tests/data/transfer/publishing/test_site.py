"""The published site: what it holds, what it never holds, and how a browser shows it."""

import shutil
import zipfile

import pytest
from playwright.async_api import async_playwright, expect

from core.errors import TransferError
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, save_motif
from data.home import open_home
from data.records import removal, states
from data.records.record import Location, RecordPhoto
from data.transfer.publishing.site import publish
from tests.data.transfer.samples import add_record, load, picture
from tests.telegram.browser import CHROMIUM_NAMES, QUIET_FLAGS

MARKUP = '<img src=x onerror="document.title=1">&</script>{{ 7*7 }}'
PUBLIC = {"status": "approved", "motif": "uji", "shown": True, "web": True, "region": "Siak"}


@pytest.fixture
async def small(tmp_path):
    """A home without the starter, which publishes at once."""
    async with open_home(tmp_path / "small", starter=False) as home:
        await save_motif(home.db, Motif("uji", "Uji"), meaning_id="Tabah.", region="Riau")
        yield home


def contents(folder):
    """Every name and byte, those inside the ZIP file too."""
    found = []
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        found += [path.name.encode(), path.read_bytes()]
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                found += map(archive.read, archive.namelist())
    return b"\n".join(found)


def photo(home, seed, **more):
    return RecordPhoto(home.store_picture(picture(seed, "PNG")), **more)


async def test_no_private_field_and_no_photo_without_a_yes_is_in_any_byte(small, tmp_path):
    private = ("contributor_name", "motif_name", "weaver", "note", "place_name", "reason")
    marked = {name: f"PRIVATE{name}" for name in private} | {
        "contributor": 918273645,
        "place": Location(0.7956789, 102.0491234, "shared"),
        "fields": {"PRIVATEcolumn": "PRIVATEcell"},
    }
    shown, hidden = photo(small, 1, file_name="PRIVATEfile.jpg"), photo(small, 2, hidden=True)
    await add_record(
        small, 4321987, **PUBLIC, **marked, photos=(shown, hidden), licence="CC BY 4.0"
    )
    kept_back = [hidden]
    for n, change in enumerate(
        [{"web": False}, {"shown": False}, {"status": "waiting"}, {"status": "rejected"}], 3
    ):
        kept_back.append(photo(small, n))
        more = {
            "contributor": n,
            "photos": (kept_back[-1],),
            "region": "PRIVATEregion",
            "credit": "PRIVATEcredit",
        }
        await add_record(small, n, **PUBLIC | marked | change | more)

    report = await publish(small, tmp_path / "site")
    written = contents(tmp_path / "site")
    assert report.photos == 1 and shown.digest.encode() in written
    assert b"CC BY 4.0" in written and b"Siak" in written
    for secret in (
        "PRIVATE",
        "918273645",
        "4321987",
        "0.7956",
        "102.049",
        *(p.digest for p in kept_back),
    ):
        assert secret.encode() not in written, secret
    assert not any(small.picture_path(each.digest).read_bytes() in written for each in kept_back)


async def test_publishing_again_removes_what_was_withdrawn_and_nothing_else(small, tmp_path):
    site = tmp_path / "site"
    records = [await add_record(small, n, **PUBLIC, credit=f"Kredit{n}") for n in (1, 2, 3)]
    await publish(small, site)
    (site / "CNAME").write_text("songket.example")
    await states.change(small.db, 1, web=False)
    await removal.delete_record(small.db, 2)
    await publish(small, site)
    written = contents(site)
    assert [record.digests[0].encode() in written for record in records] == [False, False, True]
    assert b"Kredit1" not in written and b"Kredit3" in written
    assert (site / "CNAME").exists()


async def test_a_folder_with_other_files_is_refused_untouched(small, tmp_path):
    (tmp_path / "site" / "en").mkdir(parents=True)
    (tmp_path / "site" / "en" / "thesis.txt").write_text("mine")
    with pytest.raises(TransferError, match="holds other files"):
        await publish(small, tmp_path / "site")
    assert [path.name for path in (tmp_path / "site").rglob("*")] == ["en", "thesis.txt"]


async def test_another_home_imports_the_sites_file_with_credits_and_licences(small, tmp_path):
    record = await add_record(small, 1, **PUBLIC, credit="Ani", licence="CC BY 4.0")
    await publish(small, tmp_path / "site")
    async with open_home(tmp_path / "second", starter=False) as second:
        await load(second, tmp_path / "site" / "katalog-songket.zip")
        catalogue = await load_catalogue(second)
    [arrived] = catalogue.pictures_of("uji")
    assert (arrived.id, arrived.credit, arrived.licence) == (record.digests[0], "Ani", "CC BY 4.0")
    assert catalogue.motifs["uji"].meaning_id == "Tabah."


async def test_a_phone_browses_and_searches_it_from_a_folder_and_markup_stays_text(small, tmp_path):
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if not chromium:
        pytest.skip("No Chromium on PATH")
    texts = dict.fromkeys(("name", "meaning_id", "region"), MARKUP)
    lists = {"sources": ["javascript:alert(1)", 'https://a.example/"><b>'], "impressions": [MARKUP]}
    await save_motif(small.db, Motif("uji", "Uji"), **texts, **lists)
    await add_record(small, 1, **PUBLIC, credit=MARKUP)
    report = await publish(small, tmp_path / "site", title=MARKUP, places=[MARKUP])
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=QUIET_FLAGS)
        page, requests, errors = (
            await browser.new_page(viewport={"width": 360, "height": 740}),
            [],
            [],
        )
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: errors.append(message.text))
        await page.goto(report.index.as_uri())
        await expect(page.locator(".tiles i")).to_contain_text(MARKUP)  # the photo's credit
        await page.get_by_role("searchbox").fill("onerror")
        await page.keyboard.press("Enter")
        await page.locator("#found").get_by_role("link", name=MARKUP).first.click()
        await expect(page.locator("h1")).to_have_text(MARKUP)
        await expect(page.locator("figcaption")).to_contain_text(MARKUP)
        assert await page.locator("img").evaluate(
            "(only) => only.decode().then(() => only.naturalWidth)"
        )
        assert await page.locator(".sources a").count() == 1
        assert await page.evaluate("document.documentElement.scrollWidth") <= 360
        await browser.close()
    assert not errors
    assert all(url.startswith((tmp_path / "site").as_uri()) for url in requests)
