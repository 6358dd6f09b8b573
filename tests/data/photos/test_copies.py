"""A refusal binds a copy that was resized or recompressed on its way, and no other photo."""

import pytest

from core import photo
from data.catalogue.snapshot import load_catalogue
from data.curation import photos, review
from data.curation.editor import Editor
from data.home import digest_of
from data.records import removal, states
from data.transfer.public import published
from tests.data.transfer.samples import load, write
from tests.fieldwork import contribute, snapshot, stored_files

ANI, BUDI = 7_000_000_001, 7_000_000_002
ORIGINAL, OTHER = snapshot(1), snapshot(2)
COPY = photo.encode(photo.decode(ORIGINAL, 100), quality=60)
NAMES = {"original": ORIGINAL, "copy": COPY, "other": OTHER}
DIGESTS = {name: digest_of(photo.scrub(jpeg)) for name, jpeg in NAMES.items()}


async def imported(home, *names):
    files = {f"Pulir/{number}.jpg": NAMES[name] for number, name in enumerate(names)}
    folder = home.folder.parent / "-".join(names) / "foto"
    return await load(home, write(folder, files), web=True)


async def approved(home, person, jpeg):
    record = await contribute(home, person, jpeg)
    await review.approve(Editor(home), record, None)
    return record


async def seen(home):
    """In the chat, and on the web."""
    web = (await published(home)).catalogue.pictures
    chat = {key for key, each in (await load_catalogue(home)).pictures.items() if each.shown}
    return [{name for name, digest in DIGESTS.items() if digest in where} for where in (chat, web)]


@pytest.mark.parametrize("copy_first", [False, True])
@pytest.mark.parametrize("no", ["hide", "no-web", "erase", "withhold", "withdraw", "forget"])
async def test_each_no_binds_a_copy_that_came_before_or_after(home, no, copy_first):
    record, original = await approved(home, ANI, ORIGINAL), [DIGESTS["original"]]
    if copy_first:
        await imported(home, "copy", "other")
    await {
        "hide": lambda: photos.hide(Editor(home), original),
        "no-web": lambda: photos.hide(Editor(home), original, web_only=True),
        "erase": lambda: photos.erase(home, original),
        "withhold": lambda: states.withhold(home.db, record.id, True),
        "withdraw": lambda: removal.refuse(home.db, ANI),
        "forget": lambda: removal.forget(home, ANI, 0),
    }[no]()
    if not copy_first:
        report = await imported(home, "copy", "other")
        assert (report.new_pictures, report.web_pictures) == (2, 1)
    assert await seen(home) == [set(NAMES) if no == "no-web" else {"other"}, {"other"}]
    assert DIGESTS["copy"] in stored_files(home)  # A likeness deletes nothing.


@pytest.mark.parametrize(
    ("lifted", "shown"), [("original", {"original", "copy"}), ("copy", {"copy"})]
)
async def test_a_copy_sent_in_the_chat_is_shown_once_either_is_shown_again(home, lifted, shown):
    await imported(home, "original")
    await photos.hide(Editor(home), [DIGESTS["original"]])
    await approved(home, BUDI, COPY)
    assert await seen(home) == [set(), set()]
    await photos.hide(Editor(home), [DIGESTS[lifted]], False)
    await imported(home, "original", "copy")
    assert (await seen(home))[0] == shown


@pytest.mark.parametrize("copy_first", [False, True])
async def test_deleting_her_own_double_leaves_the_one_that_she_keeps(home, copy_first):
    double = await approved(home, ANI, ORIGINAL)
    if copy_first:
        await approved(home, ANI, COPY)
    await removal.delete_record(home.db, double.id)
    await removal.purge(home)
    if not copy_first:
        await approved(home, ANI, COPY)
    assert (await seen(home))[0] == {"copy"}


async def test_a_photo_that_an_earlier_release_hid_without_a_fingerprint(home):
    await imported(home, "original")
    await photos.hide(Editor(home), [DIGESTS["original"]])
    await home.db.execute("UPDATE photos SET fingerprint = NULL")
    assert (await imported(home, "copy")).hidden_pictures == 1
