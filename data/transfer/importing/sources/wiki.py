"""A MediaWiki category, such as one of Wikimedia Commons: a waiting record for each open photo."""

import json
import re
import shutil
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from email.utils import parsedate_to_datetime
from functools import cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

import httpx
from markupsafe import Markup

from core import photo
from core.errors import PhotoError, TransferError
from core.progress import Progress
from data.catalogue.motif import slug
from data.files import read_photo, replacing
from data.home import cache_folder, digest_of
from data.proxies import check_proxies
from data.transfer.importing.rows import ClothRow, Photo, Reading, Source, key_of
from data.transfer.phrases import Phrase

MAX_PHOTOS, MAX_TOTAL_BYTES = 500, 10**9  # of one run; the next goes on from there
MAX_BYTES = 20 * 10**6  # of one reply
MAX_LISTINGS = 400  # replies of 50 names each
MAX_SECONDS = 120  # for one reply
MAX_WAIT = 300  # seconds of a Retry-After
PER_MINUTE = 180  # Wikimedia allows 200 requests.
TRIES, MAX_REDIRECTS = 3, 5
FIRST_WAIT = 2  # seconds, where the wiki names none; it doubles
MAX_NAME, MAX_TEXT, MAX_HTML = 100, 1000, 10_000  # characters

_FACTS = {"prop": "imageinfo", "iiprop": "url|size|mime|extmetadata", "iiurlwidth": 1920}
_PHOTO = re.compile(r"image/(jpeg|png|webp|tiff|gif)")
_OPEN_LICENCE = re.compile(
    r"cc0(-1-0)?|cc-zero|pdm?(-.+)?|public-domain(-mark.*)?"
    r"|cc-by(-sa)?(-\d-\d)*(-migrated|-igo|-(?!nc|nd)[a-z]{2})?"  # The last is a country's version.
)
_LOOPBACK = re.compile(r"localhost|127(\.\d+){3}|::1")
_UNSEEN = re.compile(
    r"(?is)<(style|script)\b.*?</\1>|<(\w+)[^<>]*display: ?none.*?</\2>"
    r"|</?(br|p|div|li|td)\b[^<>]*>"
)

Page = dict[str, Any]


class _Unfetched(TransferError):
    """One address failed. Others may not."""


def is_category(given: str) -> bool:
    """Any web address, also one that has lost a slash by being taken for a path."""
    return bool(re.match(r"(?i)https?:/", given))


@contextmanager
def open_category(given: str, progress: Progress, *, dry_run: bool = False) -> Iterator[Source]:
    """Downloads are cached until an import ends well, so that a stopped one goes on."""
    address = httpx.URL()
    with suppress(httpx.InvalidURL):
        address = httpx.URL(re.sub(":/+", "://", given, count=1))
    if not address.host or not (name := re.fullmatch(r"/wiki/(\w+:.+)", address.path)):
        raise TransferError(f"{given} is not of the form https://HOST/wiki/Category:NAME.")
    loopback = _LOOPBACK.fullmatch(address.host)
    if address.scheme != "https" and not loopback:
        raise TransferError("Give an https:// address. Anyone on the way can alter plain HTTP.")
    check_proxies()
    with httpx.Client(timeout=MAX_SECONDS / 4, trust_env=not loopback) as client:
        wiki = _Wiki(address, client)
        try:
            yield partial(_rows, wiki, name[1].replace("_", " "), progress)
        finally:
            wiki.closed.set()
    if not dry_run:
        shutil.rmtree(wiki.cache, ignore_errors=True)


def own_site(wiki: httpx.URL, address: httpx.URL) -> bool:
    """Its host, or one below it. Other hosts of a domain may be strangers', as under co.id."""
    site = "wikimedia.org" if wiki.host.endswith(".wikimedia.org") else wiki.host
    same_way = (address.scheme, address.port, address.userinfo) == (wiki.scheme, wiki.port, b"")
    return same_way and f".{address.host}".endswith(f".{site}")


def _rows(wiki: "_Wiki", category: str, progress: Progress, reading: Reading) -> Iterator[ClothRow]:
    if reading.options.credit is not None or reading.options.licence is not None:
        raise TransferError("A wiki has its own credits. Leave out --credit and --licence.")
    wiki.introduce(reading.given("contact"))
    pages = _files(wiki, category, reading)
    if not pages:
        reading.remark("{} has no files, or does not exist", category)
    site = wiki.address.netloc.decode()
    keys, count, size = {record.key for record in reading.here.records}, 0, 0
    for done, (number, page) in enumerate(pages.items()):
        progress("Fetching photos", done, len(pages))
        # Known by its page, a photo stays rejected or erased if the wiki renames or redraws it.
        identity, title = f"{site} {number}", _plain(page["title"], MAX_TEXT)
        address = page.get("thumburl") or page.get("url", "")
        if key_of(identity) in reading.here.erased:
            reading.remark("Left out {}: it was erased here", title)
        elif key_of(identity) in keys:
            if reading.options.web is not None:
                yield ClothRow((), identity=identity)
        elif count >= MAX_PHOTOS or size >= MAX_TOTAL_BYTES:
            reading.remark("Stopped after {:,} photos. Import again for the rest", count)
        elif isinstance(path := _unwanted(page) or wiki.download(address), Phrase):
            reading.remark("Skipped {}", Phrase("{}: {}", title, path))
        else:
            count, size = count + 1, size + path.stat().st_size
            name = title.partition(":")[2]
            file = Photo(title, identity, partial(read_photo, path), name)
            yield _row(page, file, wiki.page_of(page))
    progress("Fetching photos", len(pages), len(pages))


def _files(wiki: "_Wiki", category: str, reading: Reading) -> dict[str, Page]:
    """By page id."""
    categories, pages = [category], dict[str, Page]()
    for each in categories:
        pages |= wiki.members(each, "file")
        below = [page["title"] for page in wiki.members(each, "subcat").values()]
        if new := [title for title in below if title not in categories]:  # They can form a loop.
            text = Phrase("Import the subcategories too ({})?", _plain(", ".join(new), MAX_TEXT))
            if reading.ask("wiki", "subcategories", text, "yes", "no", default="no") == "yes":
                categories += new
    return pages


def _unwanted(page: Page) -> Phrase | None:
    if not _PHOTO.fullmatch(page.get("mime", "")):
        return Phrase("it is not a photo")
    named = [name for name in (page.get("LicenseShortName"), page.get("License")) if name]
    if not named or not all(_OPEN_LICENCE.fullmatch(slug(name)) for name in named):
        licences = _plain(", ".join(named), MAX_NAME) or "?"
        return Phrase("its licence ({}) is not CC0, public domain, CC BY or CC BY-SA", licences)
    return None


def _row(page: Page, file: Photo, address: str) -> ClothRow:
    def fact(*names: str, most: int = MAX_NAME) -> str:
        return next(filter(None, (_text(page.get(name, ""), most) for name in names)), "")

    author = fact("Attribution", "Artist")
    fields = {"Licence": fact("LicenseUrl"), "Restrictions": fact("Restrictions")}
    return ClothRow(
        [file],
        said={
            "note": fact("ImageDescription", most=MAX_TEXT),
            "fields": {name: text for name, text in fields.items() if text},
        },
        rights={
            "credit": f"{author}, {address}" if author else address,
            "licence": fact("LicenseShortName", "License"),
        },
        identity=file.key,
    )


def _text(html: str, most: int) -> str:
    return _plain(Markup(_UNSEEN.sub(" ", html[:MAX_HTML])).striptags(), most)


def _plain(text: str, most: int) -> str:
    line = " ".join("".join(each if each.isprintable() else " " for each in text).split())
    return line if len(line) <= most else f"{line[: most - 1]}…"


class _Wiki:
    """Asks one thing at a time, and each once, though an import reads again after an answer."""

    def __init__(self, address: httpx.URL, client: httpx.Client) -> None:
        self.address, self._client = address, client
        self.cache = cache_folder() / "wikis" / digest_of(str(address).encode())
        self.closed = threading.Event()  # Ctrl-C must not wait for a pause in another thread.
        self.members, self.download = cache(self._members), cache(self._download)
        self._asked = deque[float](maxlen=PER_MINUTE)
        self._not_before = 0.0
        self._listings = self._unanswered = 0

    def introduce(self, contact: str) -> None:
        contact = re.sub(r"[^ -~]|[()]", "", contact) or "a songket catalogue; no contact given"
        self._client.headers["User-Agent"] = f"songket-bot/{version('songket-bot')} ({contact})"

    def _members(self, category: str, kind: str) -> dict[str, Page]:
        try:
            return self._list(category, kind)
        except _Unfetched as error:
            raise TransferError(f"{self.address.host} gave no list of files: {error}.") from None
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
            raise TransferError(f"{self.address.host} does not answer as a wiki.") from None

    def _list(self, category: str, kind: str) -> dict[str, Page]:
        """Each page as one flat dict of texts. Its facts can be split over several replies."""
        api, pages = self.address.join("/w/api.php"), dict[str, Page]()
        query: Page = {"action": "query", "format": "json", "generator": "categorymembers"}
        asked: Page = query | {"gcmtitle": category, "gcmtype": kind, "gcmlimit": 50}
        asked |= _FACTS if kind == "file" else {}
        further: Page | None = {}
        while further is not None:
            self._listings += 1
            if self._listings > MAX_LISTINGS:
                raise _Unfetched(f"it takes over {MAX_LISTINGS} requests. Name a smaller category")
            reply = json.loads(self._get(str(api.copy_merge_params(asked | further))))
            if "error" in reply:
                raise _Unfetched(_plain(str(reply["error"].get("info")), MAX_TEXT))
            listed = reply.get("query", {}).get("pages", [])
            for page in listed.values() if isinstance(listed, dict) else listed:
                info, *_ = page.get("imageinfo") or [{}]
                facts = {k: v.get("value") for k, v in (info.get("extmetadata") or {}).items()}
                texts = {k: v for k, v in (facts | info).items() if isinstance(v, str)}
                texts["title"] = str(page["title"])
                pages.setdefault(str(page.get("pageid", page["title"])), {}).update(texts)
            further = reply.get("continue")
        return pages

    def page_of(self, page: Page) -> str:
        given = page.get("descriptionurl", "")
        with suppress(httpx.InvalidURL):
            if len(given) <= MAX_TEXT and own_site(self.address, httpx.URL(given)):
                return str(httpx.URL(given))
        name = re.sub("[ ?#]", "_", _plain(page["title"], MAX_TEXT))
        return str(self.address.join(f"/wiki/{name}"))

    def _download(self, address: str) -> Path | Phrase:
        """The cached file, or why there is none."""
        path = self.cache / digest_of(ascii(address).encode())
        if not path.exists():
            try:
                content = self._get(address)
                photo.decode(content, photo.MIN_SIDE)  # Nobody here can mend a damaged one.
            except (_Unfetched, PhotoError) as error:
                return Phrase("{}", error)
            with replacing(path) as scratch:
                scratch.write_bytes(content)
        return path

    def _get(self, address: str) -> bytes:
        for attempt in range(TRIES):
            try:
                content = self._follow(address)
                self._unanswered = 0
                return content
            except (httpx.InvalidURL, UnicodeError):
                raise _Unfetched("its address is not valid") from None
            except httpx.HTTPStatusError as error:
                status, headers = error.response.status_code, error.response.headers
                fault, wait = f"HTTP {status}", _seconds(headers.get("Retry-After", ""))
                if status != httpx.codes.TOO_MANY_REQUESTS and not error.response.is_server_error:
                    raise _Unfetched(fault) from None
            except httpx.HTTPError as error:
                fault, wait = str(error) or type(error).__name__, None
            if wait and wait > MAX_WAIT:
                raise self._stop(f"it asks for a pause of {wait:,.0f} seconds")
            self._not_before = time.monotonic() + (wait or FIRST_WAIT * 2**attempt)
        self._unanswered += 1
        raise self._stop(fault) if self._unanswered >= TRIES else _Unfetched(fault)

    def _stop(self, why: str) -> TransferError:
        return TransferError(
            f"{self.address.host} is not answering ({why}). Nothing was imported. "
            "Run this again later, and it goes on from here."
        )

    def _follow(self, address: str) -> bytes:
        url = self.address.join(address)
        for _ in range(MAX_REDIRECTS + 1):
            if not own_site(self.address, url):
                raise _Unfetched(f"it leads off the wiki's site, to {url.scheme}://{url.host}")
            a_minute_on = self._asked[0] + 60 if len(self._asked) == PER_MINUTE else 0
            if self.closed.wait(max(self._not_before, a_minute_on) - time.monotonic()):
                raise TransferError("The import was stopped.")
            self._asked.append(time.monotonic())
            with self._client.stream("GET", url) as response:
                if response.next_request:
                    url = response.next_request.url
                    continue
                content = bytearray()
                for chunk in response.raise_for_status().iter_bytes():
                    content += chunk
                    if len(content) > MAX_BYTES:
                        raise _Unfetched(f"it is larger than {MAX_BYTES // 10**6} MB")
                    if time.monotonic() > self._asked[-1] + MAX_SECONDS:
                        raise _Unfetched(f"it takes over {MAX_SECONDS} seconds")
                return bytes(content)
        raise _Unfetched("it redirects too often")


def _seconds(retry_after: str) -> float | None:
    """The header gives seconds, or a date."""
    with suppress(ValueError):
        if retry_after.isdecimal():
            return float(retry_after)
        return max(0, parsedate_to_datetime(retry_after).timestamp() - time.time()) or None
    return None
