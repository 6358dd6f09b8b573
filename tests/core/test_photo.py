import io
import struct
import zlib
from datetime import date
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from core import photo
from core.errors import PhotoError

INPUTS = Path(__file__).parents[1] / "inputs"
RED, BLUE = (200, 30, 30), (30, 30, 200)


def two_colours(width=120, height=80):
    image = Image.new("RGB", (width, height), RED)
    image.paste(BLUE, (width // 2, 0, width, height))
    return image


def saved(image, kind="JPEG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def near(pixel, colour):
    return np.abs(pixel.astype(int) - colour).max() < 25


def exif(orientation=1, taken=None, gps=None):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    if taken:
        tags.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = taken
    if gps:
        tags.get_ifd(ExifTags.IFD.GPSInfo).update(enumerate(gps, 1))
    return tags


@pytest.mark.parametrize("side", [500, 40, 20])
@pytest.mark.parametrize(
    ("kind", "mode"),
    [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGBA"), ("PNG", "P"), ("WEBP", "RGB")],
)
def test_formats_and_modes_give_the_same_colours(kind, mode, side):
    pixels = photo.decode(saved(two_colours().convert(mode, dither=False), kind), side)
    assert pixels.shape[1] / pixels.shape[0] == pytest.approx(1.5, abs=0.1)
    assert near(pixels[2, 2], RED)
    assert near(pixels[-3, -3], BLUE)


def test_heic():
    pixels = photo.decode((Path(__file__).parent / "red-blue.heic").read_bytes(), 500)
    assert pixels.shape == (80, 120, 3)
    assert near(pixels[2, 2], RED)
    assert near(pixels[-3, -3], BLUE)


@pytest.mark.parametrize("side", [500, 20])
def test_grey_of_8_and_16_bits(side):
    for grey in (np.full((80, 80), 100, np.uint8), np.full((80, 80), 100 * 257, np.uint16)):
        assert (photo.decode(saved(Image.fromarray(grey), "PNG"), side) == 100).all()


@pytest.mark.parametrize("side", [500, 20])
def test_transparency_becomes_white(side):
    assert (photo.decode(saved(Image.new("RGBA", (80, 80)), "PNG"), side) == 255).all()


@pytest.mark.parametrize("side", [500, 20])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
def test_exif_rotation_is_applied(kind, side):
    content = saved(two_colours(), kind, exif=exif(orientation=6))
    pixels = photo.decode(content, side)
    assert pixels.shape[0] > pixels.shape[1]
    assert near(pixels[2, -3], RED)
    assert near(pixels[-3, 2], BLUE)
    assert photo.upright_size(content) == (80, 120)


def test_a_border_strip_keeps_its_detail():
    assert photo.decode(saved(two_colours(6400, 100)), 400).shape == (50, 3200, 3)


def test_a_stored_photo_loses_its_exif_but_the_date_and_place_can_be_read_first():
    gps = ("S", (0.0, 30.0, 0.0), "E", (101.0, 15.0, 0.0))
    content = saved(two_colours(), exif=exif(taken="2026:03:04 10:00:00", gps=gps))
    assert photo.date_taken(content) == date(2026, 3, 4)
    assert photo.place_taken(content) == (-0.5, 101.25)
    assert not Image.open(io.BytesIO(photo.scrub(content))).getexif()


def test_zeroed_places_and_dates_are_unknown_but_the_equator_is_a_place():
    zero = (0.0, 0.0, 0.0)
    blank = saved(two_colours(), exif=exif(taken="0000:00:00 00:00:00", gps=("N", zero, "E", zero)))
    assert photo.place_taken(blank) is None
    assert photo.date_taken(blank) is None
    equator = saved(two_colours(), exif=exif(gps=("N", zero, "E", (109.0, 0.0, 0.0))))
    assert photo.place_taken(equator) == (0, 109)


def test_malformed_tags_cost_no_pixels():
    content = (INPUTS / "exif-resolution-as-text.jpg").read_bytes()
    assert photo.decode(content, 2000).shape == (1280, 960, 3)
    garbled = saved(two_colours(), "PNG", exif=b"Exif\0\0no tags")
    assert photo.decode(garbled, 500).shape == (80, 120, 3)
    assert (photo.place_taken(garbled), photo.date_taken(garbled)) == (None, None)


def test_a_place_needs_its_hemispheres():
    assert photo.place_taken((INPUTS / "gps-empty-hemisphere.jpg").read_bytes()) is None
    gps = ("s", (8.0, 30.0, 0.0), "East", (116.0, 15.0, 0.0))
    assert photo.place_taken(saved(two_colours(), exif=exif(gps=gps))) == (-8.5, 116.25)


@pytest.mark.parametrize(("name", "width"), [("panorama-with-video.jpg", 1280), ("shop.avif", 640)])
def test_pictures_from_phones_and_shops(name, width):
    assert photo.decode((INPUTS / name).read_bytes(), 2000).shape == (width * 3 // 4, width, 3)


@pytest.mark.parametrize("options", [{}, {"restart_marker_rows": 1}])
def test_a_jpeg_without_its_end_is_read_only_if_every_pixel_is_there(options):
    content = saved(two_colours(), **options)
    assert (photo.decode(content[:-2], 500) == photo.decode(content, 500)).all()
    for length in range(content.index(b"\xff\xda"), len(content) - 8):
        with pytest.raises(PhotoError):
            photo.decode(content[:length], 500)


def png_claiming(width, height):
    content = bytearray(saved(two_colours(), "PNG"))
    content[16:24] = struct.pack(">II", width, height)
    content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    return bytes(content)


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"", "empty"),
        (b"%PDF-1.7 not a picture", "not-image"),
        (saved(two_colours())[:-150], "damaged"),
        (png_claiming(12_000, 12_000), "too-large"),
        (png_claiming(1_000_000, 20), "too-large"),
        (saved(two_colours(4, 4)), "too-small"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_files_are_refused_with_their_cause(content, fault):
    with pytest.raises(PhotoError) as caught:
        photo.decode(content, 256)
    assert caught.value.fault == fault


@pytest.mark.filterwarnings("ignore::UserWarning")
@given(st.sampled_from(["JPEG", "PNG", "WEBP", "GIF", "BMP"]), st.data())
def test_a_corrupt_file_decodes_or_is_refused(kind, data):
    content = bytearray(saved(two_colours(), kind, exif=exif(orientation=6)))
    for _ in range(3):
        at = data.draw(st.integers(0, min(len(content) - 1, 200)))
        content[at] = data.draw(st.integers(0, 255))
    try:
        pixels = photo.decode(bytes(content), 64)
    except PhotoError:
        return
    assert pixels.dtype == np.uint8
    assert pixels.shape[2] == 3
