"""What the engine does for teaching: it maps held photos, and says what it makes of their parts.

All of it is slow, so never call it in a transaction.
"""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from core.engines.interface import PatchEngine
from core.errors import PhotoError
from core.parts.looks import Looks
from core.parts.mask import Mask, Point
from core.parts.pointing import pointed
from core.progress import Progress, silent, thread_map
from core.ranking import unit
from data.catalogue import parts
from data.catalogue.parts import Part, Unmapped
from data.files import read_photo
from data.home import Home
from data.recognition.matcher import Matcher, Opinion
from data.recognition.result import Result
from data.recognition.searcher import Searcher

log = logging.getLogger(__name__)

LABEL = "Mapping the photos' parts"
BATCH = 50  # photos that are stored at once, and so cause one refit
SAME_PART = 0.6  # Of two masks, each has this share in the other.
LOOK_ALIKE = 0.3  # the cosine of a part with the first of its group


@dataclass
class _Map:
    simple: bool = True
    found: list[tuple[Mask, str | None]] = field(default_factory=list)  # and what each surely is
    outlined: dict[int, Mask] = field(default_factory=dict)  # the parts that were pointed at


async def mapped(searcher: Searcher, holding: int, result: Result | None = None) -> list[Part]:
    """Its numbered parts. Given the `result` of a search for the photo, they are that search's."""
    await _map_all(searcher, await parts.unmapped(searcher.home.db, holding), silent, result)
    return await parts.of_holding(searcher.home.db, holding)


async def map_waiting(searcher: Searcher, progress: Progress = silent) -> None:
    """Map every photo that is not mapped yet. What is done stays done if this is stopped."""
    await _map_all(searcher, await parts.unmapped(searcher.home.db), progress)


async def part_at(searcher: Searcher, holding: int, point: Point) -> Part:
    """What lies round the point: a part that the photo has, or else a new one.

    Raises PhotoError if the photo is gone.
    """
    home, engine = searcher.home, searcher.engine
    known = await mapped(searcher, holding)
    digest = await home.db.value("SELECT digest FROM holdings WHERE id = ?", holding)

    def look() -> Mask:
        content = read_photo(home.picture_path(digest))
        if not isinstance(engine, PatchEngine):
            return Mask.round(point)
        return pointed(Looks(engine, content), point, alone=True)

    mask = await asyncio.to_thread(look)
    for part in known:
        if min(mask.covered_by([part.mask]), part.mask.covered_by([mask])) >= SAME_PART:
            return part
    await parts.add(home.db, holding, mask)
    for part in await parts.of_holding(home.db, holding):
        if part.mask == mask:
            return part
    raise PhotoError("empty", "The photo has just been erased.")


async def opinions(searcher: Searcher, asked: Sequence[Part]) -> list[Opinion]:
    """One for each part, from what the rest of the catalogue teaches."""
    matcher = await searcher.matcher()
    pictures = [part.picture for part in asked]

    def think() -> list[Opinion]:
        features = searcher.store.features(pictures, silent)
        return [matcher.opinion(each, features.get(each.id)) for each in pictures]

    return await asyncio.to_thread(think)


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
    searcher: Searcher, waiting: list[Unmapped], progress: Progress, result: Result | None = None
) -> None:
    if not waiting:
        return
    home = searcher.home
    # Until it is mapped a photo teaches whole, and would make the engine sure of its own name.
    judge = await searcher.without({each.digest for each in waiting})
    work = partial(_map, home, judge, result)
    for start in range(0, len(waiting), BATCH):

        def overall(label: str, done: int, total: int, start: int = start) -> None:
            progress(label, start + done, len(waiting))

        batch = waiting[start : start + BATCH]
        maps = await asyncio.to_thread(partial(thread_map, work, batch, LABEL, overall))
        async with home.db.transaction():
            for each, made in zip(batch, maps, strict=True):
                await _store(home, each.holding, made)


def _map(home: Home, judge: Matcher, result: Result | None, photo: Unmapped) -> _Map:
    engine = judge.engine
    if not isinstance(engine, PatchEngine):
        return _Map()
    try:
        looks = Looks(engine, read_photo(home.picture_path(photo.digest)))
    except PhotoError as error:  # One lost file must not stop the rest.
        log.warning("%s cannot be mapped: %s", home.picture_path(photo.digest), error)
        return _Map(outlined={part: Mask.round(at) for part, (at, _) in photo.rough.items()})
    made = _Map(outlined={part: pointed(looks, *points) for part, points in photo.rough.items()})
    if photo.fresh:
        made.found = judge.parts_in(looks, result)
        made.simple = len(made.found) <= 1 or (photo.imported and looks.is_filled)
    return made


async def _store(home: Home, holding: int, made: _Map) -> None:
    db = home.db
    for part, mask in made.outlined.items():
        await parts.outline(db, part, mask)
    if any(each.fresh for each in await parts.unmapped(db, holding)):  # Nobody was quicker.
        known = [part.mask for part in await parts.of_holding(db, holding)]
        for mask, sure_of in made.found:
            if not known or mask.covered_by(known) < SAME_PART:
                await parts.add(db, holding, mask, sure_of)
        await parts.set_mapped(db, holding, simple=made.simple)
