"""Random histories of a home. After each step, what is really handed out must match a small model.

Each photo has a colour of its own, by which it is known again in any picture: in the chat, among
a site's files, and in a second home that follows the site. SEEDS=200 in the environment runs more.
"""

import io
import os
import random
import time
import zipfile
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from itertools import count, product

import numpy as np
import pytest
from PIL import Image

from core import photo
from data.catalogue import changes
from data.catalogue.snapshot import load_catalogue
from data.curation import motifs, photos, review
from data.curation.editor import Editor
from data.home import DATABASE, digest_of, open_home
from data.photos import access
from data.photos.access import Reach
from data.records import consent, removal, states
from data.records.record import list_records
from data.transfer.backup import back_up
from data.transfer.backup import restore as restore_backup
from data.transfer.export import export
from data.transfer.manifest import SITE_FILE
from data.transfer.publishing.site import publish
from tests.bot.conftest import CURATOR
from tests.data.transfer.samples import load, write
from tests.fieldwork import contribute

SEEDS, STEPS = int(os.environ.get("SEEDS", "2")), 40
PEOPLE = {7_123_000_001: "Ani Rahayu", 7_123_000_002: "Budi Santoso"}
NAMES = ("Zapin", "Lancang")
COLOURS = [colour for colour in product((30, 130, 230), repeat=3) if np.ptp(colour) == 200]
IN_PLAY = 3  # So few photos at a time that the same bytes keep meeting.
STAFF, ALL_HERS = "staff", "all hers"


@cache
def jpeg(number):
    return photo.encode(np.full((64, 64, 3), COLOURS[number], np.uint8))


DIGESTS = [digest_of(photo.scrub(jpeg(number))) for number in range(len(COLOURS))]


@cache
def photos_in(content):
    pixels = np.asarray(Image.open(io.BytesIO(content)).convert("RGB").resize((48, 48)), int)
    shares = (np.abs(pixels[:, :, None] - COLOURS).max(-1) < 12).mean((0, 1))
    return {DIGESTS[number] for number in np.flatnonzero(shares > 0.01)}


def photos_under(folder):
    found = set()
    for path in folder.rglob("*"):
        if path.suffix in (".jpg", ".webp", ".png"):
            found |= photos_in(path.read_bytes())
        elif path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                names = (name for name in archive.namelist() if name.endswith(".jpg"))
                found = found.union(*(photos_in(archive.read(name)) for name in names))
    return found


@dataclass(frozen=True)
class No:
    digest: str
    most: Reach
    who: object  # a person, or STAFF
    about: str  # "photo", "erased", "answer", or a record's key


@dataclass
class Model:
    """A photo goes as far as the best yes, and no further than any no."""

    answers: dict = field(default_factory=dict)  # by person, a Reach
    imported: dict = field(default_factory=dict)  # by digest, the Reach that imports have given
    noes: set = field(default_factory=set)

    def most(self, digest, records):
        own = [r for r in records if digest in r.digests and r.contributor]
        answers = [self.answers.get(r.contributor, Reach.WEB) for r in own]
        approved = [a for r, a in zip(own, answers, strict=True) if r.status == "approved"]
        yes = max([self.imported.get(digest, Reach.CURATORS), *approved])
        return min([yes, *answers, *(no.most for no in self.noes if no.digest == digest)])

    def refuse(self, digests, most, who, about):
        self.noes |= {No(digest, most, who, about) for digest in digests}

    def spread(self, records):
        """A person's no clings to each photo of hers, whatever becomes of its record."""
        for no in [no for no in self.noes if no.digest == ALL_HERS]:
            hers = (d for r in records if r.contributor == no.who for d in r.digests)
            self.refuse(hers, no.most, no.who, no.about)

    def lift(self, lifted):
        self.noes -= set(filter(lifted, self.noes))


class Story:
    def __init__(self, bot, telegram, folder, seed):
        self.bot, self.telegram, self.folder, self.rng = bot, telegram, folder, random.Random(seed)
        self.model, self.steps, self.numbers = Model(), [], count()
        self.backups, self.exports, self.secrets = [], [], set()
        self.undoing = {}  # by change: the model's noes that it added, and those that it lifted

    @property
    def home(self):
        return self.bot.home

    @property
    def curator(self):
        return Editor(self.home, CURATOR)

    def path(self, suffix=""):
        return self.folder / f"{next(self.numbers)}{suffix}"

    def note(self, *details):
        self.steps[-1] += f": {details}"

    async def step(self):
        rng, before = self.rng, set(self.model.noes)
        self.records = await list_records(self.home.db)
        self.number = len(self.steps) // 8 + rng.randrange(IN_PLAY)
        self.digest, self.person = DIGESTS[self.number], rng.choice(list(PEOPLE))
        self.own = [record for record in self.records if record.contributor == self.person]
        self.motifs = list((await self.curator.motifs()).motifs.values())
        rng.shuffle(self.motifs)
        [action] = rng.choices(list(WEIGHTS), WEIGHTS.values())
        self.steps.append(f"{action} photo {self.number} {PEOPLE[self.person]}")
        latest = await changes.history(self.home.db, 1)
        with suppress(changes.Refused):
            await getattr(self, action)()
        now = await changes.history(self.home.db, 1)
        if now and action != "restore" and now[0].id != (latest and latest[0].id):
            turned = self.model.noes - before, before - self.model.noes
            self.undoing[now[0].id] = [{no for no in each if no.who == STAFF} for each in turned]

    # What people do.

    async def record(self):
        model, person = self.model, self.person
        if not await consent.consent_of(self.home.db, person):
            await self.answer(self.rng.choice([Reach.CHAT, Reach.WEB, Reach.WEB]))
        motif = self.motifs[0] if self.motifs else None
        note = f"Kata {PEOPLE[person]}"
        made = await contribute(self.home, person, jpeg(self.number), motif=None, note=note)
        model.lift(lambda no: no == No(self.digest, Reach.CURATORS, person, "erased"))
        if self.rng.random() < 0.7:
            await review.approve(self.curator, made, motif)
        self.note(made.id)

    async def answer(self, reach=None):
        db, model, person = self.home.db, self.model, self.person
        reach = reach or self.rng.choice([None, Reach.CURATORS, Reach.CHAT, Reach.WEB])
        had_web = (await consent.publishing_of(db, person)).web
        if reach:
            word = "shown" if reach >= Reach.CHAT else "curators"
            await consent.give_consent(db, person, PEOPLE[person], word)
            await consent.choose_publishing(db, person, web=reach == Reach.WEB)
        else:
            await removal.refuse(db, person)
        now = reach or Reach.CURATORS
        model.lift(lambda no: (no.who, no.about) == (person, "answer") and no.most < now)
        if now == Reach.CURATORS:
            model.refuse([ALL_HERS], now, person, "answer")
        if had_web and now < Reach.WEB:
            model.refuse([ALL_HERS], Reach.CHAT, person, "answer")
        model.answers[person] = now
        self.note(reach)

    async def withhold(self):
        for record in self.own[-1:]:
            await states.withhold(self.home.db, record.id, record.shown)
            if record.shown:
                self.model.refuse(record.digests, Reach.CURATORS, self.person, record.key)
            else:
                mine = {r.key for r in self.own} - {record.key} | {"answer", "erased"}
                self.model.lift(
                    lambda no, record=record, mine=mine: (
                        no.who == self.person
                        and no.digest in record.digests
                        and no.about not in mine
                    )
                )
            self.note(record.id, record.shown)

    async def delete_record(self):
        for record in self.own[:1]:
            await removal.delete_record(self.home.db, record.id)
            gone = set(record.digests) - {d for other in self.own[1:] for d in other.digests}
            self.model.refuse(gone, Reach.CURATORS, self.person, "erased")
            self.note(record.id)

    async def erase_person(self):
        await removal.forget(self.home, self.person, 0)
        gone = (digest for record in self.own for digest in record.digests)
        self.model.refuse(gone, Reach.CURATORS, self.person, "erased")
        files = (path for path in self.home.folder.rglob("*") if path.is_file())
        left = b"".join(path.read_bytes() for path in files)
        key = bytes(self.person >> shift & 127 | 128 * bool(shift) for shift in range(28, -1, -7))
        # Her name, and her id as text, in an SQLite column, and as a row's key.
        for trace in (
            PEOPLE[self.person].encode(),
            b"%d" % self.person,
            self.person.to_bytes(6),
            key,
        ):
            assert trace not in left, self.steps

    # What curators and the operator do.

    async def decide(self):
        for record in self.rng.sample(self.records, min(1, len(self.records))):
            if approving := self.rng.random() < 0.6:
                await review.approve(self.curator, record, next(iter(self.motifs), None))
            else:
                await review.reject(self.curator, record, "Wajah", private=True)
                self.model.refuse(record.digests, Reach.CURATORS, STAFF, "photo")
            self.note(record.id, approving)

    async def import_photo(self):
        rng, model = self.rng, self.model
        secret, web = rng.random() < 0.2, rng.choice([True, True, None])
        name = self.motifs[0].name if self.motifs and rng.random() < 0.7 else rng.choice(NAMES)
        number = f"No. Inventaris,Motif,Rahasia,Foto\nT-{next(self.numbers)},"
        head = rng.choice([number, "Nama,Rahasia,Foto\n"])
        table = f"{head}{name},{'ya' if secret else 'tidak'},a.jpg\n"
        folder = write(self.path(), {"t.csv": table, "a.jpg": jpeg(self.number)})
        await load(self.home, folder / "t.csv", web=web, answers={"*": "new"})
        if secret:
            model.refuse([self.digest], Reach.CURATORS, STAFF, "import")
            self.secrets.add(self.digest)
        yes = Reach.WEB if web else Reach.CHAT
        model.imported[self.digest] = max(yes, model.imported.get(self.digest, yes))
        self.note(table, web)

    async def hide(self):
        web_only, hidden = self.rng.random() < 0.4, self.rng.random() < 0.5
        await photos.hide(self.curator, [self.digest], hidden, web_only=web_only)
        most = Reach.CHAT if web_only else Reach.CURATORS
        if hidden:
            self.model.refuse([self.digest], most, STAFF, "photo")
        else:
            self.model.lift(
                lambda no: (
                    (no.digest, no.most, no.who) == (self.digest, most, STAFF)
                    and no.about != "erased"
                )
            )
        self.note(hidden, most)

    async def edit(self):
        one, other = (self.motifs * 2 or [None] * 2)[:2]
        by, digests = self.curator, [self.digest]
        edits = {
            "remove": lambda: photos.remove(by, digests),
            "put back": lambda: photos.remove(by, digests, False),
            "card": lambda: photos.choose_card(by, self.digest),
            "move": lambda: photos.move(by, digests, one),
            "rename": lambda: motifs.rename(by, one, f"Corak {chr(65 + len(self.steps) % 26)}"),
            "merge": lambda: motifs.merge(by, one, other),
            "delete": lambda: motifs.delete(by, one),
        }
        name = self.rng.choice(list(edits))
        self.note(name, one and one.id, other and other.id)
        if one:
            await edits[name]()

    async def erase_photo(self):
        await photos.erase(self.home, [self.digest])
        self.model.refuse([self.digest], Reach.CURATORS, STAFF, "erased")

    async def undo(self):
        for change in (await changes.history(self.home.db, 3))[self.rng.randrange(3) :][:1]:
            undone = await changes.undo(self.home.db, change.id)
            added, lifted = self.undoing.pop(change.id, (set(), set()))
            self.model.noes = (self.model.noes - (set() if undone.still_hidden else added)) | lifted
            self.note(change.id, change.kind)

    async def export(self):
        await export(self.home, path := self.path(".zip"))
        self.exports.append((path, {record.key for record in self.records if not record.shown}))
        async with open_home(self.folder / "heir", starter=False) as heir:
            await load(heir, path)
            pictures = (await load_catalogue(heir)).pictures.values()
        for picture in (picture for picture in pictures if picture.shown):
            reach = Reach.WEB if picture.web else Reach.CHAT
            noes = [no for no in self.model.noes if no.digest == picture.id and no.most < reach]
            assert not noes, ("A second home ignores a no", self.steps)

    async def import_old_export(self):
        if self.exports:
            path, hidden = self.rng.choice(self.exports)
            await load(self.home, path)
            known = {record.key for record in self.records}
            for record in await list_records(
                self.home.db
            ):  # One that was not shown arrives withheld.
                if record.contributor and record.key in hidden - known:
                    self.model.refuse(
                        record.digests, Reach.CURATORS, record.contributor, record.key
                    )

    async def back_up(self):
        back_up(self.home.folder, path := self.path(".zip"))
        self.backups.append((path, deepcopy(self.undoing), dict(self.model.answers)))

    async def restore(self):
        if not self.backups:
            await self.back_up()
        folder, (backup, undoing, answers) = self.home.folder, self.rng.choice(self.backups)
        await self.bot.stop()
        if lost := self.rng.random() < 0.5:
            (folder / DATABASE).unlink()
        assert (await restore_backup(backup, folder)).refusals_kept
        await self.bot.start()
        self.undoing = deepcopy(undoing)
        for person, answer in answers.items():  # A restore loses a later yes.
            self.model.answers[person] = min(answer, self.model.answers[person])
        self.note(backup.name, lost)

    # What others get.

    async def in_the_chat(self, catalogue):
        visitor, sent = self.telegram.person("Tamu"), []
        for motif in catalogue.motifs:
            card = await visitor.send(f"/motif {motif}")
            sent += card.photos
            if any("Semua foto" in label for label in card.buttons):
                sent += (await visitor.tap(card, "Semua foto")).photos
        return set().union(*map(photos_in, sent))

    async def on_the_web(self):
        await publish(self.home, site := self.folder / "site")
        async with open_home(self.folder / "borrower", starter=False) as borrower:
            await load(borrower, site / SITE_FILE)
        assert photos_under(borrower.folder) == photos_under(site), self.told()
        return photos_under(site)

    async def check(self):
        catalogue, records = await load_catalogue(self.home), await list_records(self.home.db)
        self.model.spread(records)
        most = {digest: self.model.most(digest, records) for digest in DIGESTS}
        chat, web = await self.in_the_chat(catalogue), await self.on_the_web()
        for reach, seen in ((Reach.CHAT, chat), (Reach.WEB, web)):
            leaked = [DIGESTS.index(digest) for digest in seen if most[digest] < reach]
            assert not leaked, f"Shown against a no, in {reach.name}: {leaked}\n" + self.told()
        # The model does not follow which imports still stand, and so whether one says yes.
        for reach, seen, unsure in (
            (Reach.CHAT, chat, self.secrets),
            (Reach.WEB, web, self.model.imported),
        ):
            listed = catalogue.pictures.keys() - seen - set(unsure)
            lacking = [DIGESTS.index(digest) for digest in listed if most[digest] >= reach]
            assert not lacking, f"Withheld with no no, from {reach.name}: {lacking}\n" + self.told()

    def told(self):
        return "\n".join(self.steps)


WEIGHTS = {
    "record": 7, "answer": 4, "withhold": 2, "delete_record": 1, "erase_person": 1,
    "decide": 2, "import_photo": 6, "hide": 4, "edit": 4, "erase_photo": 1, "undo": 3,
    "export": 2, "import_old_export": 2, "back_up": 2, "restore": 2,
}  # fmt: skip


@pytest.fixture
def tell(launch, telegram, tmp_path, monkeypatch):
    async def story(seed):
        told = Story(await launch(starter=False), telegram, tmp_path, seed)
        now = time.time  # Records are dated to the second, and people are slower than this test.
        monkeypatch.setattr(time, "time", lambda: now() + 2 * len(told.steps))
        for name in NAMES:
            await motifs.add(told.curator, motifs.new_motif(name))
        for _ in range(STEPS):
            await told.step()
            await told.check()
        return told

    return story


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_a_photo_is_shown_only_with_a_yes_and_without_a_no(tell, seed):
    await tell(seed)


@pytest.mark.parametrize("limit", [Reach.CURATORS, Reach.CHAT], ids=lambda reach: reach.name)
async def test_it_fails_when_the_gate_lets_a_photo_one_step_too_far(tell, monkeypatch, limit):
    async def broken(db, digests, reach=access.reach):
        return {d: Reach(far + (far == limit)) for d, far in (await reach(db, digests)).items()}

    monkeypatch.setattr(access, "reach", broken)
    with pytest.raises(AssertionError, match=f"Shown against a no, in {Reach(limit + 1).name}"):
        await tell(0)
