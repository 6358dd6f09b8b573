"""`songket trace`: a close-up photo, or a chart file, as a chart."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.terminal import fail, out
from core.errors import SongketError
from data.catalogue.motif import Language

if TYPE_CHECKING:
    from core.chart import Chart

KINDS = (".pdf", ".jpg", ".jpeg", ".toml", ".png", ".wif")


def trace(
    path: Annotated[Path, typer.Argument(metavar="PHOTO|CHART", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON.")] = False,
    targets: Annotated[
        list[Path] | None,
        typer.Option(
            "--out",
            metavar="FILE",
            help="Write the pattern sheet (.pdf, or .jpg for a phone), the chart (.toml), one"
            " pixel a cell (.png), or a weaving draft (.wif). May be given more than once.",
        ),
    ] = None,
    language: Annotated[Language, typer.Option(help="Of the pattern sheet.")] = "en",
    float_limit: Annotated[
        int | None,
        typer.Option(min=1, metavar="CELLS", help="The sheet marks floats longer than this."),
    ] = None,
) -> None:
    """Count the threads in a close-up photo into a chart, or read a chart file."""
    from data.charts import words
    from data.files import replacing

    try:
        for target in targets or ():
            _check_target(target, path)
        chart, agreement, mended = _read(path)
        for target in targets or ():
            with replacing(target) as scratch:
                scratch.write_bytes(_content(chart, target.suffix.lower(), language, float_limit))
    except (SongketError, OSError) as error:
        if not as_json:
            fail(f"{path}: {error}")
        print(json.dumps({"photo": str(path), "error": str(error)}))
        raise typer.Exit(1) from None
    if as_json:
        facts = {
            "repeat": dict(zip(("columns", "rows"), chart.repeat, strict=True)),
            "mirrors": dict(zip(("columns", "rows"), chart.mirrors, strict=True)),
            "agreement": agreement and round(agreement, 4),
            "mended": mended,
            "distinct_rows": chart.distinct_rows,
            "longest_float": chart.longest_run,
        }
        print(json.dumps({"photo": str(path)} | chart.to_json() | facts))
        return
    if not targets:
        print(*chart.rows, sep="\n")
    out.print(words.size("en", chart), words.repeat("en", chart))
    out.print(f"Cells mended: {mended}. Cells in doubt: {chart.doubtful.sum()}.")
    for target in targets or ():
        out.print(f"Wrote {target}", soft_wrap=True)


def _check_target(target: Path, source: Path) -> None:
    if target.suffix.lower() not in KINDS or target.is_dir():
        raise SongketError(f"--out takes a .pdf, .jpg, .toml, .png or .wif, and {target} is none")
    if target.exists() and source.exists() and target.samefile(source):
        raise SongketError(f"--out {target} is the chart or photo itself. Give another name")


def _read(path: Path) -> tuple["Chart", float | None, int]:
    """With a tracing's agreement and the cells that it mended."""
    from core import photo
    from core.chart import files, tracing
    from data.files import read_photo

    content = read_photo(path)
    if chart := files.read(content):
        return chart, None, 0
    if path.suffix.lower() in (".toml", ".wif"):
        raise SongketError("it is no chart: a .toml begins with its basis, and a .wif with [WIF]")
    traced = tracing.trace(photo.decode(content, tracing.SIDE))
    return traced.pattern, traced.agreement, traced.mended


def _content(chart: "Chart", suffix: str, language: Language, float_limit: int | None) -> bytes:
    from core.chart import files, sheet
    from data.charts import words

    if suffix[1:] in files.KINDS:
        return files.write(chart, suffix[1:])
    notes = [words.repeat(language, chart)]
    made = words.sheet(language, chart, notes=notes, float_limit=float_limit)
    return sheet.pdf(made) if suffix == ".pdf" else sheet.picture(made)
