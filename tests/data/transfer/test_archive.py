import stat
import tracemalloc
import zipfile

import pytest
from openpyxl import Workbook

from core.errors import TransferError
from data.transfer.archive import MB
from data.transfer.backup import restore
from tests.data.transfer.samples import load


def link(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = stat.S_IFLNK << 16
    return info


def add_spaces(path, name, megabytes):
    with (
        zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open(name, "w") as member,
    ):
        for _ in range(megabytes):
            member.write(b" " * MB)


@pytest.mark.parametrize("name", ["../x", "a/../../x", "/x", "..\\x", "C:x", link("x")], ids=str)
async def test_an_archive_that_points_outside_is_refused(home, tmp_path, name):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr(name, "..")
    with pytest.raises(TransferError, match="points outside its folder"):
        await load(home, tmp_path / "a.zip")
    with pytest.raises(TransferError, match="points outside its folder"):
        await restore(tmp_path / "a.zip", tmp_path / "new")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("workbook", "name", "megabytes", "message"),
    [
        (False, "contents.json", 300, "it unpacks to 300 MB"),
        (False, "part.json", 70, "larger than 64 MB"),
        (True, "xl/sharedStrings2.xml", 40, "unpacks to"),
    ],
)
async def test_an_oversized_one_is_never_unpacked(
    home, tmp_path, workbook, name, megabytes, message
):
    path = tmp_path / "a.zip"
    if workbook:
        Workbook().save(path)
    add_spaces(path, name, megabytes)
    tracemalloc.start()
    try:
        with pytest.raises(TransferError, match=message):
            await load(home, path)
        assert tracemalloc.get_traced_memory()[1] < 4 * MB
    finally:
        tracemalloc.stop()


async def test_a_size_that_lies_is_refused(home, tmp_path):
    path = tmp_path / "a.zip"
    add_spaces(path, "part.json", 20)
    path.write_bytes(path.read_bytes().replace((20 * MB).to_bytes(4, "little"), b"\x10\0\0\0"))
    with pytest.raises(TransferError, match="damaged or cut short"):
        await load(home, path)
