import os
from dataclasses import replace

import pytest

from core import photo
from data import starter
from data.catalogue import changes
from data.catalogue.changes import Refused
from data.catalogue.motif import Motif
from data.catalogue.snapshot import load_catalogue, revision, save_picture
from data.curation import motifs, review
from data.curation.doubts import Duplicates, near_duplicates
from data.curation.editor import Editor
from data.records import corrections, notices, removal, states
from data.records.consent import give_consent, withdraw_consent
from data.records.record import find_record
from data.records.states import withhold
from tests.fieldwork import bytes_on_disk, contribute, snapshot, stored_files

ANI, BUDI, CURATOR = 7_000_000_001, 7_000_000_002, 7_000_000_003


async def motif(home, name):
    return (await load_catalogue(home)).motifs.get(name)


async def photos(home):
    pictures = (await load_catalogue(home)).pictures.values()
    return {p.id: (p.motif, p.shown) for p in pictures if not p.drawn}


async def approve(home, record, name="pulir"):
    fresh = await find_record(home.db, record.id)
    return await review.approve(Editor(home, CURATOR), fresh, await motif(home, name))


async def test_decisions_are_undone_in_reverse(home):
    record = await contribute(home, ANI, snapshot(1))
    (digest,) = record.digests
    assert await photos(home) == {}
    first, second = await approve(home, record), await approve(home, record, "keker")
    assert [change.kind for change in await changes.history(home.db, 5)] == ["relabel", "approve"]
    assert await photos(home) == {digest: ("keker", True)}
    with pytest.raises(Refused, match=f"#{second.id} builds on it"):
        await changes.undo(home.db, first.id)
    for _ in range(2):
        await changes.undo(home.db, second.id)
        assert await photos(home) == {digest: ("pulir", True)}
    await changes.undo(home.db, first.id)
    assert await photos(home) == {} and await review.waiting_count(home.db) == 1


async def test_a_record_that_changed_is_not_approved_unseen(home):
    seen = await contribute(home, ANI, snapshot(1))
    await corrections.name_motifs(home.db, seen.id, ["keker"], "Keker")
    assert (await review.approve(Editor(home), seen, await motif(home, "pulir"))).id is None
    await approve(home, seen, "keker")
    await states.change(home.db, seen.id, note="lama")
    assert await photos(home)
    await corrections.name_motifs(home.db, seen.id, [], "Baru")
    assert await photos(home) == {} and await review.waiting_count(home.db) == 1


async def test_undoing_the_approval_that_made_a_motif_takes_its_name_back(home):
    record = await contribute(home, ANI, snapshot(1), motif=None, motif_name="Tapak")
    decision = await review.approve(Editor(home), record, Motif("tapak", "Tapak"), new=True)
    other = await contribute(home, BUDI, snapshot(2), motif="tapak", motif_name="Tapak")
    assert (await motif(home, "tapak")).name == "Tapak"
    await changes.undo(home.db, decision.id)
    assert await motif(home, "tapak") is None
    assert (await review.approve_all(Editor(home), [(other.id, other.version)])).id is None


async def test_a_motif_with_photos_is_not_withdrawn(home):
    added = await motifs.add(Editor(home), Motif("tapak", "Tapak"))
    await approve(home, await contribute(home, ANI, snapshot(1), motif="tapak"), "tapak")
    for _ in range(2):  # Undoing the rejection would need the motif too.
        with pytest.raises(Refused, match="has photos"):
            await changes.undo(home.db, added.id)
        await review.reject(Editor(home), await find_record(home.db, 1))


async def test_a_merge_does_not_tell_her_of_an_old_rejection_again(home):
    await review.reject(Editor(home), await contribute(home, ANI, snapshot(1)), "buram")
    await notices.mark_told(home.db, [await find_record(home.db, 1)])
    await motifs.merge(Editor(home), await motif(home, "pulir"), await motif(home, "keker"))
    assert not await notices.unsent(home.db, ANI)


async def test_a_photo_sent_twice_is_withheld_by_either_record(home):
    first, twin, theirs = [await contribute(home, p, snapshot(1)) for p in (ANI, ANI, BUDI)]
    await approve(home, first)
    for record in (theirs, twin):
        before = await revision(home.db)
        await withhold(home.db, record.id, True)
        assert await photos(home) == {first.digests[0]: ("pulir", False)}
        assert await revision(home.db) > before
        await withhold(home.db, record.id, False)
        assert await photos(home) == {first.digests[0]: ("pulir", True)}


async def test_an_upgraded_starter_never_passes_as_confirmed(home, monkeypatch):
    before = await motif(home, "pucuk-rebung")
    decision = await motifs.confirm(Editor(home), before)
    assert (await motifs.confirm(Editor(home), before)).id is None
    newer = replace(before, meaning_id="x", meaning_en="y", impressions=("Z",), region="Siak")
    monkeypatch.setattr(starter, "motifs", lambda: (newer,))
    assert await motif(home, before.id) == replace(before, confirmed=True, region="Siak")
    await changes.undo(home.db, decision.id)
    assert await motif(home, before.id) == newer


async def test_consent_reaches_earlier_photos_but_not_a_withheld_record(home):
    first, second = [await contribute(home, ANI, snapshot(n)) for n in (1, 2)]
    for record in (first, second):
        await approve(home, record)
    await withhold(home.db, second.id, True)

    async def shown():
        return [(await photos(home))[record.digests[0]][1] for record in (first, second)]

    await give_consent(home.db, ANI, "Ani", "curators")
    await withhold(home.db, first.id, False)
    assert await shown() == [False, False]
    await give_consent(home.db, ANI, "Ani", "shown")
    assert await shown() == [True, False]
    await withdraw_consent(home.db, ANI)
    assert await shown() == [False, False]


async def test_a_picture_stays_hidden_while_another_record_or_an_import_has_it(home):
    imported = home.store_picture(photo.scrub(snapshot(2)))
    await save_picture(home.db, imported, await motif(home, "keker"))
    mine = await contribute(home, ANI, snapshot(1), snapshot(2), snapshot(3))
    theirs = await contribute(home, BUDI, snapshot(1))
    assert await near_duplicates(home, mine) == Duplicates([theirs.id], ["keker"])
    await approve(home, theirs, "rangrang")
    await approve(home, mine)
    await removal.delete_record(home.db, mine.id)
    await removal.purge(home)
    assert await photos(home) == {
        imported: ("keker", False),
        theirs.digests[0]: ("rangrang", False),
    }
    assert stored_files(home) == {imported, *theirs.digests}


async def test_a_forgotten_person_leaves_no_bytes(home):
    record = await contribute(home, ANI, snapshot(1), weaver="Mak Uniang", note="rahasia " * 900)
    kept = await contribute(home, BUDI, snapshot(2))
    await approve(home, record)
    await review.reject(Editor(home, ANI), kept)
    await near_duplicates(home, record)
    traces = [b"Mak Uniang", b"rahasia", record.digests[0].encode(), b"%d" % ANI, ANI.to_bytes(6)]
    assert all(trace in bytes_on_disk(home) for trace in traces)
    await removal.forget_contributor(home.db, ANI)
    await removal.purge(home)
    await home.db.checkpoint()
    assert [trace for trace in traces if trace in bytes_on_disk(home)] == []
    assert stored_files(home) == set(kept.digests)


async def test_the_sweep_spares_named_files_and_an_import_in_flight(home):
    record = await contribute(home, ANI, snapshot(1))
    stray, importing = home.store_picture(snapshot(2)), home.store_picture(snapshot(3))
    for digest in (stray, *record.digests):
        os.utime(home.picture_path(digest), (0, 0))
    await removal.sweep(home)
    assert stored_files(home) == {importing, *record.digests}
