"""What `songket search --parts` adds: a whole cloth's reading as JSON, a table and a picture."""

from itertools import count
from pathlib import Path
from typing import Any

from bot.cli.terminal import out, table
from core.parts.outline import outlined
from data.recognition.reading import SIDE, Part, Reading, Saying

NO_MEANING = "No meaning is documented."
NEAREST = 3
MOST_BYTES = 400_000


def report(reading: Reading, size: tuple[int, int]) -> dict[str, Any]:
    """`size` is the upright photo's width and height."""
    colour = reading.colour
    return {
        "parts": [_part(part, size) for part in reading.parts],
        "shared_impressions": reading.shared,
        "riau_colour": colour and {"id": colour.id, **_saying(colour.meaning)},
        "riau_customs": [_saying(custom) for custom in reading.customs],
    }


def save_outlined(reading: Reading, photo: Path, folder: Path) -> Path:
    """Under a name that is still free, so that nothing is overwritten."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = (folder / f"{photo.stem}.parts{n if n > 1 else ''}.jpg" for n in count(1))
    path = next(path for path in paths if not path.exists())
    regions = [part.region for part in reading.parts]
    path.write_bytes(outlined(reading.pixels, regions, SIDE, MOST_BYTES))
    return path


def show(found: dict[str, Any]) -> None:
    rows = [_row(number, part) for number, part in enumerate(found["parts"], 1)]
    headers = ("Part", "x, y, width, height", "Motif", "Meaning")
    out.print(table(headers, rows) if rows else "No part of the photo looks like cloth.")
    if found["shared_impressions"]:
        out.print(f"Shared impressions: {', '.join(found['shared_impressions'])}")
    said = [custom["text"] for custom in found["riau_customs"]]
    if colour := found["riau_colour"]:
        said.append(f"The ground looks {colour['id']}. {colour['text']}")
    if said:
        out.print("In Riau Malay custom:", *said, sep="\n  ")
    if "outlined" in found:
        out.print(f"Outlined: {found['outlined']}", soft_wrap=True)


def _part(part: Part, size: tuple[int, int]) -> dict[str, Any]:
    motif = part.motif
    return {
        "box": part.region.box(*size),
        "id": motif and motif.id,
        "family": motif and motif.family_id,
        "name": motif and motif.name,
        "verdict": "match" if part.sure else "unsure",
        "meaning": (motif and motif.meaning("en")) or None,
        "impressions": motif.impressions if motif else [],
        "nearest": list(part.result.motifs)[:NEAREST],
        "outline": (part.region.outline * size).round().astype(int).tolist(),
    }


def _saying(saying: Saying) -> dict[str, Any]:
    return {"text": saying.words["en"], "sources": saying.sources}


def _row(number: int, part: dict[str, Any]) -> tuple[str, ...]:
    place = (str(number), ", ".join(map(str, part["box"])))
    if part["id"] is None:
        return (*place, "unsure", "")
    name = part["name"] + " (likeliest)" * (part["verdict"] != "match")
    return (*place, name, part["meaning"] or NO_MEANING)
