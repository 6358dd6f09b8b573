"""Which column of a table holds what, from headings in Indonesian, Malay or English."""

import re
from collections import Counter
from functools import lru_cache
from math import log

from data import starter
from data.catalogue.motif import slug

SAMPLE = 20_000  # characters of a column that tell its language
PERMISSIONS = ("shown", "hidden", "web")
NAMING = {"name", "id", "number", "object"}  # A table has one of these.
FREE = (None, "note", "category")  # Their headings do not say what their words mean.
LINKS = {"parentkey": "key", "parentindex": "index"}  # a survey repeat's column, and its parent's

# Each field, with its headings. They are grouped by what their cells hold.
PROSE = {  # It may speak of a secret, and yet keep none.
    "name": "name, nama, motif, motifs, corak, ragam hias, nama ragam hias, nama corak",
    "aliases": "alias, aliases, nama lain, other name, other names, sebutan lain",
    "meaning": "meaning, meanings, philosophy",
    "meaning_id": "makna, arti, filosofi, makna filosofi, makna filosofis, arti makna, makna arti,"
    " makna id, makna indonesia, arti indonesia, meaning id, meaning indonesian",
    "meaning_en": "meaning en, meaning english, english meaning, makna en, makna inggris,"
    " arti inggris",
    "meaning_ms": "meaning ms, meaning malay, malay meaning, makna ms, makna melayu, maksud",
    "impressions": "impression, impressions, impresi, kesan, nilai, value, values, kesan impresi",
}
LABELS = {  # a name or a number
    "id": "id, kode, code",
    "counter": "no, nomor, number, num, nr, index, total, jumlah, count, unnamed, bil",
    "number": "no inventaris, nomor inventaris, inventaris, no inv, no inventori, no registrasi,"
    " nomor registrasi, no reg, no koleksi, nomor koleksi, kode koleksi, no aksesi, no perolehan,"
    " inventory number, inventory no, inv no, accession number, accession no, object number",
    "weaver": "penenun, nama penenun, weaver, weaver name, pengrajin, perajin, nama pengrajin,"
    " pembuat, maker",
    "place": "desa, nama desa, kampung, dusun, nagari, kelurahan, tempat, lokasi, village, place,"
    " location, tempat pembuatan, desa kelurahan",
    "regency": "kabupaten, kab, kota, kabupaten kota, kab kota, regency, provinsi, province,"
    " negeri",
    "taken": "tanggal foto, tanggal pemotretan, tanggal survei, tanggal pendataan, tanggal, tgl,"
    " tarikh, date, date taken, taken, today",
    "year": "tahun, tahun pembuatan, year",
}
TEXTS = {  # a few words
    "region": "region, daerah, asal, asal daerah, daerah asal, origin, wilayah",
    "family": "family, keluarga, rumpun",
    "placement": "placement, letak, penempatan",
    "sources": "source, sources, sumber, referensi, rujukan, reference, references",
    "object": "nama benda, nama koleksi, nama objek, benda, object, object name",
    "material": "bahan, material, materials",
    "size": "ukuran, size, saiz",
    "condition": "kondisi, condition",
    "owner": "pemilik, owner",
    "credit": "kredit, kredit foto, credit, photo credit",
    "licence": "lisensi, lesen, licence, license",
}
_OTHERS = {  # values that are checked, and free text
    "pictures": "picture, pictures, photo, photos, image, images, foto, gambar, citra, file, files,"
    " berkas, path, filename",
    "at": "titik, at",
    "uuid": "uuid",
    "latitude": "lintang, garis lintang, latitude, lat, latitud, gps latitude, koordinat lintang,"
    " lintang selatan, lintang utara, ls, lu",
    "longitude": "bujur, garis bujur, longitude, lon, long, lng, longitud, gps longitude,"
    " koordinat bujur, bujur timur, bt",
    "point": "koordinat, titik koordinat, coordinates, gps, geopoint, lokasi gps, titik gps",
    "note": "catatan, keterangan, ket, note, notes, remarks",
    "category": "category, kategori",
}
_HEADINGS = PROSE | LABELS | TEXTS | _OTHERS
_SHOWING = {"shown", "show", "tampil", "tampilkan", "ditampilkan", "dipaparkan", "papar", "publik"}
_SHOWING |= {"public", "publish", "published", "publikasi", "dipublikasikan", "dipublikasi", "izin"}
_SHOWING |= {"ijin", "consent", "persetujuan", "visible", "akses", "access", "permission"}
_SHOWING |= {"disebarkan", "dibagikan"}
_HIDING = {"hidden", "hide", "sembunyikan", "disembunyikan", "rahasia", "dirahasiakan", "rahsia"}
_HIDING |= {"privat", "private", "confidential", "restricted"}
_DENYING = {"tidak", "tdk", "jangan", "dilarang", "not"}
_WEB = {"web", "website", "situs", "internet", "online"}
_MAY = {"boleh", "bisa", "dapat", "setuju", "bersedia", "may", "can"}
_AROUND = {*_MAY, "apakah", "foto", "fotonya", "gambar", "ini", "di", "ke", "untuk", "umum"}
_AROUND |= {"responden", "pemilik", "be", "to", "on", "the", "photo", "picture", "is", "do"}
_VIEWS = {"depan", "belakang", "detail", "utuh", "dekat", "utama", "tampak", "ambil", "unggah"}
_VIEWS |= {"front", "back", "whole", "close", "up", "main", "upload", "cloth", "textile"}
_FIELDS = {
    heading.replace(" ", ""): field
    for field, headings in _HEADINGS.items()
    for heading in headings.split(",")
}
# A program's `own` columns are kept, and say nothing of who may see a photo.
_PROGRAMS_FIELDS = {"key": "uuid", "reviewstate": "review", "validationstatus": "review"}
_PROGRAMS_FIELDS |= {"ispublic": "shown", "media": "pictures"}
_OWN = re.compile(
    r"submissiondate|submitter(id|name)|attachments(present|expected)|edits|formversion|altitude"
    r"|accuracy|(meta)?instance(id|name)|deprecatedid|rootuuid|.*url|start|end|audit|username"
    r"|(device|subscriber)id|simserial|phonenumber|submissiontime|submittedby|version"
    r"|item(id|uri|type)|featured|created|modified|resource(class|template)"
)
_DUBLIN_CORE = {"title": "object", "subject": "name", "creator": "weaver", "identifier": "number"}
_DUBLIN_CORE |= {"description": "note", "coverage": "place", "spatial": "place"}
_DUBLIN_CORE |= dict.fromkeys(("date", "created", "format", "type", "medium", "extent"), "own")
_DUBLIN_CORE |= dict.fromkeys(("language", "publisher", "contributor", "source"), "own")
_OMEKAS = re.compile(r"(?i)(?:dublin core|dcterms|dc) ?: ?(.+)")
_OF_CLOTH = r"(?i)motif|corak|kain|songket|cloth"
_WEAVERS = {"penenun", "weaver", "pengrajin", "perajin"}
_PEOPLE = {*_WEAVERS, "responden", "respondent", "informan", "informant", "narasumber", "pemilik"}
_PEOPLE |= {"owner", "petugas", "enumerator", "surveyor", "pewawancara", "identitas", *_SHOWING}
# Further fields of a record, each under its first heading, so that `Year` and `Tahun` are one.
FURTHER = ("year", "material", "size", "condition", "owner")
_USUAL = {
    slug(h): _HEADINGS[f].split(",")[0].title() for f in FURTHER for h in _HEADINGS[f].split(",")
}
_FILLERS = {"songket", "kain", "daftar", "list", "of", "the", "in", "dalam", "bahasa", "ke", "dan"}


@lru_cache(4096)
def usual_name(heading: str) -> str:
    return _USUAL.get(slug(heading), heading)


def is_from_a_program(headings: list[str]) -> bool:
    """Whether ODK Central, KoboToolbox or Omeka wrote them."""
    kobo = "_uuid" in headings or {"uuid", "submissiontime"} <= set(map(squeezed, headings))
    return kobo or _is_odks(headings) or any(map(_OMEKAS.match, headings))


def _is_odks(headings: list[str]) -> bool:
    return {"submissiondate", "key"} <= set(map(squeezed, headings))


def squeezed(heading: str) -> str:
    """A program's heading, however somebody has retyped it."""
    return heading.casefold().replace(" ", "").replace("_", "")


def fields_of(headings: list[str]) -> list[str | None]:
    if not is_from_a_program(headings):
        return list(map(field_of, headings))
    odk = _is_odks(headings)
    return ["own" if odk and squeezed(h) == "status" else _exported_field(h, odk) for h in headings]


def _exported_field(heading: str, odk: bool) -> str | None:
    """A question stands behind its groups: `kain-motif` in ODK, `Data kain/Motif` in Kobo."""
    if element := _OMEKAS.match(heading):
        return _DUBLIN_CORE.get(element[1].casefold())
    if (whole := field_of(heading)) in (*PERMISSIONS, "latitude", "longitude"):
        return whole
    *groups, last = re.split(r"[-/]" if odk else r"(?<! )[/:](?=[^ ])(?![^(]*\))", heading)
    field = _PROGRAMS_FIELDS.get(squeezed(last)) or field_of(last)
    around = set(slug("".join(groups[-1:])).split("-"))
    if field in PERMISSIONS and around & {*_SHOWING, *_HIDING, *_DENYING, *_MAY, "non", "bukan"}:
        return None  # as in `Rahasia/publik`
    if field in ("name", "pictures") and around & _PEOPLE and not re.search(_OF_CLOTH, last):
        return "weaver" if field == "name" and around & _WEAVERS else None
    kobos = last.startswith("_") and squeezed(last) != "tags"
    if not field and (kobos or _OWN.fullmatch(squeezed(last))):
        return "own"
    return field or (whole if "/" not in heading else None)


@lru_cache(4096)
def field_of(heading: str) -> str | None:
    """`Nama Motif`, `IMPRESI_2` and `Foto / Photo (jpg)` give name, impressions and pictures."""
    if len(heading) > 100:
        return None
    if field := _permission_field(heading):
        return field
    if found := re.fullmatch(r".+-(latitude|longitude)", slug(heading)):  # Kobo's `_GPS_latitude`
        return found[1]
    if re.fullmatch(r"_.+_(altitude|precision)", heading):
        return "own"
    ungrouped = re.sub(r"^\w+(/\w+)*/", "", heading)  # Kobo's `group/question`
    for text in (heading, re.sub(r"[(/].*", "", heading, flags=re.DOTALL), ungrouped):
        words = re.findall("[a-z]+", slug(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
        words = [word for word in words if word not in _FILLERS]
        joined = "".join(words)
        if field := _FIELDS.get(joined) or _FIELDS.get(joined.replace("motif", "")):
            return field
        kinds = {_FIELDS.get(word) for word in words if word not in _VIEWS}
        if kinds in ({"pictures"}, {"name", "pictures"}):
            return "pictures"
    return None


def _permission_field(heading: str) -> str | None:
    """`shown`, `hidden` or `web`, only if every word of the heading is understood."""
    text = re.sub(r"(?i)\(?\b(ya?|yes|1) ?/ ?(t|tidak|no?|0)\b\)?|^(group|grp)\w*/", "", heading)
    every = {*slug(text).split("-"), *re.findall("[\U0001f000-\U0001faff]", text)}  # and a padlock
    words = every - _AROUND
    if words & _WEB and words <= _WEB | _SHOWING:
        return "web" if every & (_SHOWING | _MAY) or words == {"web"} else None
    if words and words <= _SHOWING:
        return "shown"
    denied = words & _DENYING and words & _SHOWING and words <= _DENYING | _SHOWING
    plain = denied and "/" not in text and not re.search(r"(?i)\b(atau|or)\b|tidak\W*$", text)
    return "hidden" if plain or (words and words <= _HIDING) else None


def header_score(cells: list[str]) -> int:
    """How much a row looks like a header. A title such as `Motif` alone scores least."""
    fields = set(fields_of(cells)) - {None}
    if not (fields & {*NAMING, "uuid"} or LINKS.keys() & map(squeezed, cells)):
        return 0
    return 2 * len(fields) + (sum(map(bool, cells)) > 1)


def meaning_field(text: str) -> str:
    """The language in which the starter's meanings are spelled most like this text."""
    triples = _triples(text[:SAMPLE])

    def likelihood(field: str) -> float:
        known = _triples(" ".join(getattr(motif, field) for motif in starter.motifs()))
        return sum(n * log((known[t] + 1) / known.total()) for t, n in triples.items())

    return max(("meaning_en", "meaning_id"), key=likelihood)


def _triples(text: str) -> Counter[str]:
    letters = f"-{slug(text)}-"
    return Counter(letters[at : at + 3] for at in range(len(letters) - 2))
