import ast
import re
from pathlib import Path
from typing import get_args

from core.errors import PhotoError, PhotoFault, TransferError
from data.text import LOCALES
from data.transfer.phrases import Phrase, in_language, message_of

ROOT = Path(__file__).parents[3]


def test_every_phrase_is_translated_and_every_translation_is_used():
    paths = [*(ROOT / "data").rglob("*.py"), *(ROOT / "bot").rglob("*.py")]
    templates = {
        node.args[0].value
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).split(".")[-1] in ("Phrase", "remark", "fault")
        and isinstance(node.args[0], ast.Constant)
    }
    worded = {template for template in templates if any(map(str.isalpha, template))}
    assert [template for template in worded if not message_of(template)] == []
    english = "\n".join(path.read_text("utf-8") for path in LOCALES.glob("en/phrases*.ftl"))
    known = re.findall(r"(?m)^[\w-]+", english)
    faults = {f"said-fault-{fault}" for fault in get_args(PhotoFault)}
    assert set(known) == set(map(message_of, worded)) | faults
    for template in worded:
        for language in ("id", "ms"):
            assert in_language(Phrase(template, *[1] * template.count("{")), language)


def test_a_phrase_is_translated_with_the_errors_in_it_and_never_its_cells():
    error = TransferError(Phrase('"{}" names no motif', "name\n{}"))
    said = Phrase("Skipped {}: {}", 2, error)
    assert said == in_language(said, "en") == 'Skipped 2: "name {}" names no motif'
    assert in_language(said, "id") == 'Dilewati: 2, "name {}" bukan nama motif'
    small = Phrase("{}: {}", "name", PhotoError("too-small", "it is 2 × 2"))
    assert (small, in_language(small, "ms")) == ("name: it is 2 × 2", "name: fotonya terlalu kecil")
