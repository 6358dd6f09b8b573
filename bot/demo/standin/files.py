"""Stored photos, documents, voice notes, videos and stickers, and the file_ids that name them."""

import hashlib
import io
import mimetypes
import re
import secrets
from dataclasses import dataclass, field
from functools import cached_property

from PIL import Image, ImageOps

from bot.demo.standin.errors import BadRequest, Json, Malformed
from core.photo import MAX_PIXELS

MAX_PHOTO_BYTES = 10 * 2**20
MAX_UPLOAD_BYTES = 50 * 2**20
MAX_DOWNLOAD_BYTES = 20 * 2**20
MAX_PHOTO_SIDES = 10_000
MAX_PHOTO_RATIO = 20
PHOTO_BOXES = (90, 320, 800, 1280)
PHOTO_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "GIF", "BMP")
JPEG_QUALITY = 87
FILE_ID = re.compile(r"[\w-]{72}")


@dataclass(frozen=True)
class Upload:
    data: bytes = field(repr=False)
    name: str = "file"
    mime_type: str = ""


class PhotoSize:
    """A JPEG without metadata. Smaller sizes are made only if somebody downloads them."""

    def __init__(self, largest: bytes, size: tuple[int, int], box: int) -> None:
        self._largest = largest
        self._scale = min(1, box / max(size))
        self.width, self.height = (max(1, round(side * self._scale)) for side in size)

    @cached_property
    def data(self) -> bytes:
        if self._scale == 1:
            return self._largest
        return _jpeg(Image.open(io.BytesIO(self._largest)).resize((self.width, self.height)))


@dataclass(frozen=True)
class File:
    """`content` is what a message says about the file, and `parts` what each file_id fetches."""

    kind: str
    bot_id: int
    content: Json
    parts: dict[str, PhotoSize | Upload]

    @property
    def data(self) -> bytes:
        """The file, or the photo's largest size."""
        return list(self.parts.values())[-1].data


class Files:
    def __init__(self) -> None:
        self.by_id: dict[str, File] = {}
        self._sizes: dict[bytes, list[PhotoSize]] = {}

    def add(self, kind: str, upload: Upload, bot_id: int, **facts: object) -> File:
        """`facts` are what a message says of such a file, such as a voice note's duration."""
        if not upload.data:
            raise Malformed("file must be non-empty")
        parts: dict[str, PhotoSize | Upload] = {}
        if kind == "photo":
            sizes: list[Json] = []
            for size in self._photo_sizes(upload.data):
                sizes.append(_new_ids() | {"width": size.width, "height": size.height})
                parts[sizes[-1]["file_id"]] = size
            sizes[-1]["file_size"] = len(size.data)
            content: Json = {"photo": sizes}
        else:
            described: Json = _new_ids() | {"file_size": len(upload.data)} | facts
            if kind == "document":
                described["file_name"] = upload.name
            mime_type = upload.mime_type or mimetypes.guess_type(upload.name)[0]
            if mime_type and kind != "sticker":
                described["mime_type"] = mime_type
            parts[described["file_id"]] = upload
            content = {kind: described}
        file = File(kind, bot_id, content, parts)
        self.by_id.update(dict.fromkeys(parts, file))
        return file

    def from_bot(self, kind: str, source: Upload | str, bot_id: int, **facts: object) -> File:
        """What a bot sends: an upload within the limits for bots, or one of its own file_ids."""
        if isinstance(source, Upload):
            _check_upload(kind, source.data)
            return self.add(kind, source, bot_id, **facts)
        if not FILE_ID.fullmatch(source) and "://" not in source:
            raise BadRequest("wrong remote file identifier specified: can't unserialize it")
        file = self.by_id.get(source)
        if file is None or file.bot_id != bot_id:
            raise BadRequest("wrong file identifier/HTTP URL specified")
        if file.kind != kind:
            raise BadRequest(f"can't use file of type {file.kind.title()} as {kind.title()}")
        return file

    def describe(self, file_id: str, bot_id: int) -> Json:
        if not FILE_ID.fullmatch(file_id):
            raise BadRequest("invalid file_id")
        file = self.by_id.get(file_id)
        if file is None or file.bot_id != bot_id:
            raise BadRequest("wrong file_id or the file is temporarily unavailable")
        size = len(file.parts[file_id].data)
        if size > MAX_DOWNLOAD_BYTES:
            raise BadRequest("file is too big")
        return _ids(file_id) | {"file_size": size, "file_path": f"{file.kind}s/{file_id}"}

    def _photo_sizes(self, data: bytes) -> list[PhotoSize]:
        digest = hashlib.sha256(data).digest()
        if digest not in self._sizes:
            try:
                image = _open(data)
                image.draft("RGB", (PHOTO_BOXES[-1], PHOTO_BOXES[-1]))
                if image.width * image.height > MAX_PIXELS:
                    raise BadRequest("PHOTO_INVALID_DIMENSIONS")
                image.thumbnail((PHOTO_BOXES[-1], PHOTO_BOXES[-1]))
                upright = ImageOps.exif_transpose(image).convert("RGB")
            except OSError as error:
                raise BadRequest("IMAGE_PROCESS_FAILED") from error
            largest, side = _jpeg(upright), max(upright.size)
            boxes = [box for box in PHOTO_BOXES if box < side] + [side]
            self._sizes[digest] = [PhotoSize(largest, upright.size, box) for box in boxes]
        return self._sizes[digest]


def _ids(file_id: str) -> Json:
    return {"file_id": file_id, "file_unique_id": file_id[-16:]}


def _new_ids() -> Json:
    # As long as a real one, so that it cannot be squeezed into a button's 64 bytes.
    return _ids(secrets.token_urlsafe(54))


def _open(data: bytes) -> Image.Image:
    try:
        return Image.open(io.BytesIO(data), formats=PHOTO_FORMATS)
    except OSError as error:
        raise BadRequest("IMAGE_PROCESS_FAILED") from error


def _jpeg(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=JPEG_QUALITY, comment=b"")
    return buffer.getvalue()


def _check_upload(kind: str, data: bytes) -> None:
    if kind != "photo" or not data:
        return
    if len(data) > MAX_PHOTO_BYTES:
        raise Malformed(
            f"file of size {len(data)} bytes is too big for a photo; "
            f"the maximum size is {MAX_PHOTO_BYTES} bytes"
        )
    size = _open(data).size
    if sum(size) > MAX_PHOTO_SIDES or max(size) > MAX_PHOTO_RATIO * min(size):
        raise Malformed("PHOTO_INVALID_DIMENSIONS")
