"""What the engine does for teaching: it maps held photos, and says what it makes of their parts.

All of it is slow, so never call it in a transaction. An engine that takes a picture whole maps
nothing, and leaves that for the day when the home has one that does.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from core.engines.interface import CORES, PatchEngine, PatchIndex
from core.errors import PhotoError
from core.parts.looks import Looks
from core.parts.mask import Mask, Point
from core.parts.naming import views
from core.parts.pointing import less, pointed
from core.progress import Progress, silent
from core.ranking import best, unit
from data.catalogue import parts
from data.catalogue.parts import Part, Unmapped
from data.database import Database
from data.files import read_photo
from data.recognition.matcher import Matcher
from data.recognition.result import Result
from data.recognition.searcher import Searcher

log = logging.getLogger(__name__)

BATCH = 50  # photos that are stored at once, and so cause one refit
CANDIDATES = 5
SAME_PART = 0.6  # the share of a mask that lies in another
STRONGLY = 0.33  # One photo in six of a motif that the catalogue lacks is so like another.
LOOK_ALIKE = 0.3  # the cosine of a part with the middle one of its group


@dataclass(frozen=True)
class Opinion:
    """What the engine makes of a stored part."""

    candidates: list[str] = field(default_factory=list)  # motifs' ids, the best first
    sure: bool = False
    other: str | None = None  # a motif that it looks like, rather than the one it is named


@dataclass
class _Map:
    outlined: dict[int, Mask]  # the parts that were pointed at
    found: dict[Mask, str | None] = field(default_factory=dict)  # and what each surely is
    simple: bool = True


async def mapped(searcher: Searcher, holding: int, result: Result | None = None) -> list[Part]:
    """Its numbered parts. Given the `result` of a search for the photo, they are that search's."""
    await _map_all(searcher, await parts.unmapped(searcher.home.db, [holding]), result=result)
    return await parts.of_holding(searcher.home.db, holding)


async def map_waiting(searcher: Searcher, progress: Progress = silent) -> None:
    """Map every photo that is left, on all cores. What is done stays if it is stopped."""
    # The newest first, since a running bot works on them from the other end.
    await _map_all(searcher, (await parts.unmapped(searcher.home.db))[::-1], progress, CORES)
    await searcher.fitted(progress)  # So that a running bot finds their features ready.


async def map_in_background(searcher: Searcher) -> None:
    """One photo at a time, which leaves the other cores to searches."""
    if await left_to_map(searcher):
        await _map_all(searcher, await parts.unmapped(searcher.home.db))


async def left_to_map(searcher: Searcher) -> int:
    maps = isinstance(searcher.engine, PatchEngine)
    return await parts.unmapped_count(searcher.home.db) if maps else 0


async def part_at(searcher: Searcher, holding: int, point: Point) -> Part:
    """What lies round the point: a part that the photo has, or else a new one, which is cut out
    of the part that had it.

    Raises PhotoError if the photo is gone.
    """
    home, engine = searcher.home, searcher.engine
    known = await mapped(searcher, holding)
    path = home.picture_path(
        await home.db.value("SELECT digest FROM holdings WHERE id = ?", holding)
    )
    mask = Mask.round(point)
    if isinstance(engine, PatchEngine):
        mask = await asyncio.to_thread(
            lambda: pointed(Looks(engine, read_photo(path)), point, alone=True)
        )
    for part in known:
        if min(mask.covered_by([part.mask]), part.mask.covered_by([mask])) >= SAME_PART:
            return part
    async with home.db.transaction():
        for part in known:
            if mask.covered_by([part.mask]) >= SAME_PART:
                await parts.outline(home.db, part.id, less(part.mask, [mask]))
        await parts.add(home.db, holding, mask)
    for part in await parts.of_holding(home.db, holding):
        if part.mask == mask:
            return part
    raise PhotoError("empty", "The photo has just been erased.")


async def opinions(searcher: Searcher, asked: Sequence[Part]) -> list[Opinion]:
    """One for each part, from what other photos teach. Ask for many at once: if any of these
    photos teaches, it costs a fit."""
    judge = await searcher.without({part.digest for part in asked})
    pictures = [part.picture for part in asked] if judge.motifs else []
    features = await asyncio.to_thread(searcher.store.features, pictures, silent)

    def opinion(part: Part) -> Opinion:
        if part.picture.id not in features:
            return Opinion()
        match = judge.index.match(features[part.picture.id])
        names = [judge.motifs[k] for k in best(match.motifs, CANDIDATES)]
        sure = match.verdict == "match"
        differs = sure and part.motif and not _akin(judge, names[0], part.motif)
        return Opinion(names, sure, names[0] if differs else None)

    return await asyncio.to_thread(lambda: [opinion(part) for part in asked])


async def look_alikes(searcher: Searcher, limit: int = 200) -> list[list[Part]]:
    """The oldest parts that lack names, in groups that look alike, the largest first."""
    waiting = await parts.unnamed(searcher.home.db, limit)
    if not waiting or not isinstance(searcher.engine, PatchEngine):
        return [[part] for part in waiting]
    pictures = [part.picture for part in waiting]
    features = await asyncio.to_thread(searcher.store.features, pictures, silent)
    waiting = [part for part in waiting if part.picture.id in features]
    vectors = unit(np.array([features[part.picture.id][0] for part in waiting], np.float32))
    cosines, left, groups = vectors @ vectors.T, np.ones(len(waiting), bool), []
    while left.any():
        alike = (cosines >= LOOK_ALIKE) & left & left[:, None]
        middle = alike.sum(axis=1).argmax()
        groups.append([waiting[n] for n in np.argsort(-cosines[middle]) if alike[middle, n]])
        left &= ~alike[middle]
    return groups


async def _map_all(
    searcher: Searcher,
    waiting: list[Unmapped],
    progress: Progress = silent,
    at_once: int = 1,
    result: Result | None = None,
) -> None:
    engine, db = searcher.engine, searcher.home.db
    if not waiting or not isinstance(engine, PatchEngine):
        return
    # Until it is mapped a photo teaches whole, and would make the engine sure of its own name.
    judge = await searcher.without({each.digest for each in waiting if each.fresh})

    def look(photo: Unmapped) -> _Map:
        path = searcher.home.picture_path(photo.digest)
        try:
            return _map(Looks(engine, read_photo(path)), photo, judge, result)
        except PhotoError as error:  # One lost file must not stop the rest.
            log.warning("%s cannot be mapped: %s", path, error)
            return _Map({part: Mask.round(at) for part, (at, _) in photo.rough.items()})

    report = partial(progress, "Mapping the photos' parts")
    for start in range(0, len(waiting), BATCH):
        # Another task or process may have done some meanwhile.
        batch = await parts.unmapped(db, [each.holding for each in waiting[start : start + BATCH]])
        maps: list[_Map] = []
        while some := batch[len(maps) : len(maps) + at_once]:
            report(start + len(maps), len(waiting))
            maps += await asyncio.gather(*(asyncio.to_thread(look, each) for each in some))
        async with db.transaction():
            for each, made in zip(batch, maps, strict=True):
                await _store(db, each.holding, made)
    report(len(waiting), len(waiting))


def _map(looks: Looks, photo: Unmapped, judge: Matcher, result: Result | None) -> _Map:
    made = _Map({part: pointed(looks, *points) for part, points in photo.rough.items()})
    if not photo.fresh:
        return made
    if result or judge.motifs:
        result = result or judge.result(looks)
        made.found = {Mask.of(p.pieces, p.kind): p.motif if p.sure else None for p in result.parts}
    elif looks.is_cloth:
        seen = looks.parts if looks.is_sharp else looks.rough_parts
        made.found = {looks.mask(each.region): None for each in seen}
    # Whoever files a close view under one motif has named all of it, and a motif may be a layout
    # of several parts. But she may have named a lesser part, so it must look like no other motif.
    filed = photo.filed_as if looks.is_filled else None
    made.simple = len(made.found) <= 1 or bool(filed and not _is_other(looks, judge, filed))
    return made


def _is_other(looks: Looks, judge: Matcher, motif: str) -> bool:
    if not isinstance(index := judge.motifs and judge.index, PatchIndex):
        return False
    [whole] = views(looks.vector[None], index)
    # A few photos resemble any other in their style.
    alike = whole.margin > 0 or (whole.likeness >= STRONGLY and not index.few[whole.motif])
    return alike and not _akin(judge, judge.motifs[whole.motif], motif)


def _akin(judge: Matcher, one: str, other: str) -> bool:
    motifs = judge.catalogue.motifs
    return other in motifs and motifs[one].family_id == motifs[other].family_id


async def _store(db: Database, holding: int, made: _Map) -> None:
    for part, mask in made.outlined.items():
        await parts.outline(db, part, mask)
    if await parts.set_mapped(db, holding, simple=made.simple):
        known = [part.mask for part in await parts.of_holding(db, holding)]
        for mask, sure_of in made.found.items():
            if mask.covered_by(known) < SAME_PART:
                await parts.add(db, holding, less(mask, known), sure_of)
