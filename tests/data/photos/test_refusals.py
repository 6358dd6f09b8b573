"""A "no" lasts, whatever becomes of the record, the motif, the import or the database."""

import ast
import re
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from core.errors import HomeError
from core.photo import scrub
from data import gate
from data.catalogue import changes
from data.catalogue.motif import LANGUAGES, Motif
from data.catalogue.snapshot import load_catalogue, revision, save_picture
from data.chat.roles import Roles
from data.curation import motifs, photos, review
from data.curation.editor import Editor
from data.database import is_unwritable, mark
from data.home import DATABASE, open_home
from data.photos import access, refusals
from data.photos.access import Reach
from data.photos.refusals import LEDGER
from data.records import consent, removal, states
from data.records.record import RecordPhoto, find_record, list_records
from tests.fieldwork import contribute, snapshot, stored_files

ANI, BUDI, SITI = 7_000_000_001, 7_000_000_002, 7_000_000_003
PULIR, KEKER = Motif("pulir", "Pulir"), Motif("keker", "Keker")
ROOT = Path(__file__).parents[3]


async def reach(home, digest):
    """As the gate says it, which the catalogue must agree with."""
    far = (await access.reach(home.db, [digest])).get(digest)
    picture = (await load_catalogue(home)).pictures.get(digest)
    listed = (picture.shown, picture.web) if picture else (False, False)
    assert listed == (far in (Reach.CHAT, Reach.WEB), far == Reach.WEB)
    return far


async def approved(home, person, *seeds, **choices):
    record = await contribute(home, person, *map(snapshot, seeds))
    await consent.choose_publishing(home.db, person, **choices)
    await review.approve(Editor(home, SITI), await find_record(home.db, record.id), PULIR)
    return await find_record(home.db, record.id)


async def imported(home, seed, motif=KEKER, **terms):
    digest = home.store_picture(scrub(snapshot(seed)))
    await save_picture(home.db, digest, motif, **terms)
    return digest


async def test_a_hidden_photo_stays_so_when_it_is_removed_purged_and_imported_again(home):
    digest = await imported(home, 1)
    await photos.hide(Editor(home, SITI), [digest])
    await photos.remove(Editor(home), [digest])
    await home.db.execute("UPDATE changes SET made = 0")
    await changes.expire_removed(home.db)
    await removal.purge(home)
    assert not stored_files(home)
    assert await reach(home, await imported(home, 1)) == Reach.CURATORS
    await photos.hide(Editor(home), [digest], False)
    assert await reach(home, digest) == Reach.CHAT


async def test_deleting_the_wrong_motif_of_a_hidden_photo_does_not_reveal_it(home):
    wrong = Motif("keliru", "Keliru")
    digest = await imported(home, 1, wrong, shown=False)
    await approved(home, ANI, 1)
    await motifs.delete(Editor(home), wrong)
    assert (await load_catalogue(home)).pictures[digest].motif == "pulir"
    assert await reach(home, digest) == Reach.CURATORS


NOES = {
    "withholds": lambda db, record: states.withhold(db, record.id, True),
    "curators only": lambda db, record: consent.give_consent(db, BUDI, "Budi", "curators"),
    "withdraws": lambda db, record: removal.refuse(db, BUDI),
    "deletes it": lambda db, record: removal.delete_record(db, record.id),
    "deletes the photo": lambda db, record: removal.delete_file(db, record.id, record.digests[0]),
    "erases everything": lambda db, record: removal.forget_contributor(db, BUDI),
}


@pytest.mark.parametrize("no", NOES)
async def test_one_of_two_people_says_no_and_no_curator_undoes_that(home, no):
    hers, his = await approved(home, ANI, 1), await contribute(home, BUDI, snapshot(1))
    digest, before = await imported(home, 1), await revision(home.db)
    assert await reach(home, digest) == Reach.CHAT
    await NOES[no](home.db, his)
    assert await revision(home.db) > before
    await states.delete_records(home.db, his.id)
    await motifs.rename(Editor(home), PULIR, "Pulir Baru")
    await photos.hide(Editor(home), [digest], False)
    await review.correct(Editor(home), hers.id, shown=True)
    await states.withhold(home.db, hers.id, False)
    await removal.purge(home)
    assert await reach(home, digest) == Reach.CURATORS
    assert stored_files(home) == {digest}


async def test_deleting_a_double_is_no_refusal_and_she_can_lift_her_own(home):
    kept, double = await approved(home, ANI, 1), await contribute(home, ANI, snapshot(1))
    await removal.delete_record(home.db, double.id)
    assert await reach(home, kept.digests[0]) == Reach.CHAT
    double = await contribute(home, ANI, snapshot(1))
    await states.withhold(home.db, double.id, True)
    await states.withhold(home.db, kept.id, False)
    await removal.delete_record(home.db, double.id)
    assert await reach(home, kept.digests[0]) == Reach.CURATORS
    await states.withhold(home.db, kept.id, False)
    assert await reach(home, kept.digests[0]) == Reach.CHAT


@pytest.mark.parametrize(("name", "left"), [("web", Reach.CHAT), ("shown", Reach.CURATORS)])
async def test_no_choice_of_hers_cancels_the_operator_s_takedown(home, name, left):
    record = await approved(home, ANI, 1, web=True, credit="Ani")
    done = await review.correct(Editor(home), record.id, **{name: False})
    await consent.give_consent(home.db, ANI, "Ani", "curators")
    await consent.give_consent(home.db, ANI, "Ani", "shown")
    await consent.choose_publishing(home.db, ANI, web=True, credit="Ani Lain")
    await states.withhold(home.db, record.id, False)
    assert await reach(home, record.digests[0]) == left
    await changes.undo(home.db, done.id)
    assert await reach(home, record.digests[0]) == Reach.WEB


@pytest.mark.parametrize(("accept", "printed"), [(True, "Sanggar Ani"), (False, "")])
async def test_a_new_credit_is_printed_only_once_a_curator_has_read_it(home, accept, printed):
    (digest,) = (await approved(home, ANI, 1, web=True, credit="Ani")).digests
    seen = await contribute(home, ANI, snapshot(2))

    async def credit():
        return (await load_catalogue(home)).pictures[digest].credit

    assert await credit() == "Ani" and not await consent.unread_credits(home.db)
    for name in ("Toko Lain", "Sanggar Ani"):
        await consent.choose_publishing(home.db, ANI, credit=name)
    await consent.read_credit(home.db, ANI, "Toko Lain", accept=True)
    assert await credit() == ""
    assert (await review.approve(Editor(home), seen, PULIR)).id is None
    (unread,) = await consent.unread_credits(home.db)
    await consent.read_credit(home.db, unread.person, unread.credit, accept=accept)
    assert await credit() == printed and not await consent.unread_credits(home.db)


async def test_a_photo_rejected_as_private_comes_back_marked_and_is_never_shown(home):
    record = await contribute(home, ANI, snapshot(1))
    await review.reject(Editor(home, SITI), record, "wajah", private=True)
    new = home.store_picture(scrub(snapshot(2)))
    await states.add_photos(home.db, record.id, [RecordPhoto(new)])
    await states.reopen(home.db, record.id)
    again = await find_record(home.db, record.id)
    assert [photo.private for photo in again.photos] == [True, False]
    await review.approve(Editor(home), again, PULIR)
    assert (await load_catalogue(home)).pictures_of("pulir")[0].id == new
    assert await reach(home, record.digests[0]) == Reach.CURATORS


async def test_undo_lifts_only_its_own_refusal_and_not_that_of_an_import_with_photos(home):
    async with changes.changing(home.db, "import") as brought:
        await imported(home, 1, Motif("baru", "Baru"), shown=False)
    await save_picture(home.db, "a" * 32, Motif("baru", "Baru"))
    undone = await changes.undo(home.db, brought.id)
    assert undone.kept_motifs == ["Baru"]
    assert undone.still_hidden == 1
    assert await reach(home, await imported(home, 1)) == Reach.CURATORS

    record = await approved(home, ANI, 2)
    first, second = [await photos.hide(Editor(home, who), record.digests) for who in (SITI, None)]
    shown = await photos.hide(Editor(home), record.digests, False)
    assert await changes.touched(home.db, shown.id) == changes.Touched(record.digests, [record.id])
    steps = [await reach(home, record.digests[0])]
    for change in (shown, first, second):
        await changes.undo(home.db, change.id)
        steps.append(await reach(home, record.digests[0]))
    assert steps == [Reach.CHAT, Reach.CURATORS, Reach.CURATORS, Reach.CHAT]


async def test_a_site_withdraws_only_its_own_copy(home):
    own, lent = await imported(home, 1), await imported(home, 2, site="other")
    await imported(home, 1, site="other", credit="Situs lain")
    adopted = await imported(home, 3, site="other")
    await imported(home, 3)
    withdrawn = (mark(f"other/{digest}") for digest in (own, lent, adopted))
    await refusals.merge(home.db, [refusals.Refusal(each, "erase", "source") for each in withdrawn])
    await removal.obey(home.db)
    await removal.purge(home)
    assert stored_files(home) == {own, adopted}
    assert await reach(home, own) == Reach.CHAT
    assert not (await load_catalogue(home)).pictures[own].credit


async def test_why_names_the_refusal_s_author_and_date(home):
    await Roles(home.db, frozenset()).give(SITI, "curator", "Siti {x}")
    record = await contribute(home, ANI, snapshot(1))
    (digest,) = record.digests
    today = f"{datetime.now(UTC):%Y-%m-%d}"
    for step, ending in (
        (lambda: removal.purge(home), "because record no. 1 waits for a curator."),
        (lambda: review.approve(Editor(home), record, PULIR), "has not allowed it on the web."),
        (lambda: consent.choose_publishing(home.db, ANI, web=True), "nobody has refused."),
        (
            lambda: photos.hide(Editor(home), [digest], web_only=True),
            f"not on the web, because the operator refused the web on {today}.",
        ),
        (
            lambda: photos.hide(Editor(home, SITI), [digest]),
            f"because a curator (Siti {{x}}) said not to show it on {today}.",
        ),
        (
            lambda: removal.forget(home, SITI, 0),
            f"because a curator said not to show it on {today}.",
        ),
        (
            lambda: removal.refuse(home.db, ANI),
            f"because a contributor (Person {ANI}) withdrew consent on {today}.",
        ),
    ):
        await step()
        assert (await gate.why(home.db, digest, "en")).endswith(ending)
        assert len({await gate.why(home.db, digest, language) for language in LANGUAGES}) == 3
    assert await gate.why(home.db, "a" * 32, "en") is None


@pytest.mark.parametrize("no", NOES)
async def test_an_old_database_that_is_copied_back_learns_every_later_no(tmp_path, no):
    async with open_home(tmp_path) as home:
        record, hidden = await approved(home, BUDI, 1), await imported(home, 2)
        other = await approved(home, ANI, 3, web=True, credit="Ani", licence="CC BY 4.0")
    old = (tmp_path / DATABASE).read_bytes()
    async with open_home(tmp_path) as home:
        await NOES[no](home.db, record)
        await photos.hide(Editor(home), [hidden])
        await consent.choose_publishing(home.db, ANI, web=False, credit="Lain", licence="")
        left = [(r.key, r.digests, r.shown, r.web, r.credit) for r in await list_records(home.db)]
    with (tmp_path / LEDGER).open("a") as ledger:
        ledger.write('\n{"subject": "cut sho')
    (tmp_path / DATABASE).write_bytes(old)
    async with open_home(tmp_path) as home:
        digests = (record.digests[0], hidden, other.digests[0])
        assert [await reach(home, d) for d in digests] == [*[Reach.CURATORS] * 2, Reach.CHAT]
        await removal.obey(home.db)
        now = await list_records(home.db)
        assert [(r.key, r.digests, r.shown, r.web, r.credit) for r in now] == left
        assert await consent.publishing_of(home.db, ANI) == consent.Publishing()


async def test_a_lost_ledger_is_written_again_and_a_preview_is_not_in_it(tmp_path):
    async with open_home(tmp_path) as home:
        await imported(home, 1, shown=False)
        written = (tmp_path / LEDGER).read_text()
        await photos.hide(Editor(home, preview=True), [await imported(home, 2)])
        assert (tmp_path / LEDGER).read_text() == written
    (tmp_path / LEDGER).unlink()
    async with open_home(tmp_path):
        assert (tmp_path / LEDGER).read_text() == written


async def test_a_no_that_cannot_reach_the_ledger_is_not_taken_for_done(home):
    digest = await imported(home, 1)
    (home.folder / LEDGER).unlink()
    (home.folder / LEDGER).symlink_to(home.folder / "no-such-folder" / LEDGER)
    with pytest.raises(Exception, match="cannot be written") as raised:
        await photos.hide(Editor(home), [digest])
    assert is_unwritable(raised.value) and not await changes.history(home.db, 1)


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
async def test_a_home_that_has_lost_its_database_says_so(tmp_path, lose):
    async with open_home(tmp_path) as home:
        await imported(home, 1)
    lose(tmp_path / DATABASE)
    for gone in (tmp_path / "nothing", tmp_path / "pictures"):
        shutil.rmtree(gone, ignore_errors=True)
        with pytest.raises(HomeError, match="lost its database"):
            async with open_home(tmp_path):
                pass


async def test_another_home_s_erasure_hides_but_never_deletes_what_was_sent_here(home, tmp_path):
    async with open_home(tmp_path / "other") as other:
        await approved(other, ANI, 1)
        await photos.erase(other, [await imported(other, 2), await imported(other, 3)])
        await removal.forget(other, ANI, 0)
        theirs = await refusals.standing(other.db)
    here, copy = await approved(home, ANI, 2, 4), await imported(home, 3)
    await home.db.execute("UPDATE records SET created = 0")
    await refusals.merge(home.db, theirs, foreign=True)
    await removal.obey(home.db)
    assert (await find_record(home.db, here.id)).digests == here.digests
    reached = [await reach(home, digest) for digest in (*here.digests, copy)]
    assert reached == [Reach.CURATORS, Reach.CHAT, None]


def sources():
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("data/**/*.py")]):
        yield path.relative_to(ROOT).as_posix(), list(ast.walk(ast.parse(path.read_text("utf-8"))))


def test_only_the_gate_hands_out_a_photo_s_file():
    """The others store or delete it, copy the whole home, or give it to the engine."""
    ways = {"picture_path", "PICTURES"}
    found = {
        name
        for name, nodes in sources()
        for node in nodes
        if {getattr(node, "attr", None), getattr(node, "id", None)} & ways
        or (isinstance(node, ast.Call) and re.match(r"(gate\.)?File\(\S*home", ast.unparse(node)))
    }
    assert found <= {
        "data/gate.py",
        "data/home.py",
        "data/records/downloads.py",
        "data/records/removal.py",
        "data/recognition/features.py",
        "data/recognition/teaching.py",
        "data/transfer/importing/intake.py",
        "data/transfer/importing/run.py",
        "data/transfer/importing/write.py",
        "data/transfer/backup.py",
        "bot/chat/health.py",
    }


def test_only_the_gate_weighs_refusals():
    """The others show a holder her own answer, log a change, or carry out an erasure.

    The last three only ask whether a digest is known, or whether any refusal has changed.
    """
    found = {
        name
        for name, nodes in sources()
        for node in nodes
        if isinstance(node, ast.Constant) and re.search(r"(FROM|JOIN) refusals\b", str(node.value))
    }
    assert found == {
        "data/photos/access.py",
        "data/photos/refusals.py",
        "data/catalogue/changes.py",
        "data/catalogue/log.py",
        "data/curation/knowledge.py",
        "data/records/record.py",
        "data/records/removal.py",
        "data/photos/holdings.py",
        "data/transfer/importing/intake.py",
        "data/catalogue/rehearsal.py",
    }
