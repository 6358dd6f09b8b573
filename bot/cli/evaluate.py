"""`songket evaluate`: score an engine on a folder of labelled photos."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer
from PIL import Image

from bot.cli.terminal import err, out, progress, read_settings, run, table
from bot.settings import Settings, open_searcher
from core.confusion import draw_confusions
from core.errors import CatalogueError
from data.catalogue.snapshot import load_catalogue
from data.recognition import evaluation
from data.recognition.engines import EngineName
from data.recognition.evaluation import Outcome
from data.recognition.features import lessons
from data.transfer.importing.files import labelled_photos


def evaluate(
    folder: Annotated[Path, typer.Argument(help="One subfolder a motif, or unlabelled photos.")],
    engine: Annotated[EngineName | None, typer.Option(help="Instead of SONGKET_ENGINE.")] = None,
    shots: Annotated[
        int, typer.Option(min=0, help="Add this many photos a motif to the catalogue, at random.")
    ] = 0,
    draws: Annotated[int, typer.Option(min=1, max=1000, help="Seeded draws of --shots.")] = 20,
    alone: Annotated[
        bool, typer.Option("--alone", help="Keep the catalogue's meanings, but not its pictures.")
    ] = False,
    distort: Annotated[
        bool, typer.Option("--distort", help="Turn, crop, dim and blur each query.")
    ] = False,
    confusion: Annotated[
        Path | None, typer.Option(metavar="FILE.png", help="Draw the confusion matrix.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure how often an engine names the right motif. The catalogue is not changed."""
    if alone and not shots:
        raise typer.BadParameter("--alone leaves nothing to search without --shots.")
    settings = read_settings(engine=engine)

    async def work() -> None:
        outcomes = await _outcomes(settings, folder, shots, draws if shots else 1, alone, distort)
        _report(outcomes, as_json)
        if confusion is not None:
            Image.fromarray(draw_confusions(evaluation.confusions(outcomes))).save(confusion, "PNG")

    run(work())


async def _outcomes(
    settings: Settings, folder: Path, shots: int, draws: int, alone: bool, distort: bool
) -> list[Outcome]:
    photos, skipped = labelled_photos(folder)
    _left_out(skipped)
    async with open_searcher(settings, progress, threads=1) as searcher:
        catalogue = await load_catalogue(searcher.home)
    if alone:
        catalogue = replace(catalogue, pictures={})
    engine = searcher.engine
    features = searcher.store.features(lessons(catalogue.pictures.values()), progress)
    samples, remarks = evaluation.read_samples(
        engine, photos, catalogue, progress, entries=shots > 0, distort=distort
    )
    _left_out(remarks)
    if not samples:
        raise CatalogueError(f"{folder} has no photo that can serve as a query.")
    outcomes = []
    rounds = evaluation.run_draws(engine, catalogue, features, samples, shots, draws)
    for done, drawn in enumerate(rounds, 1):
        outcomes += drawn
        progress("Scoring the draws", done, draws)
    return outcomes


def _left_out(remarks: list[str]) -> None:
    for remark in remarks:
        err.print(f"Left out {remark}", soft_wrap=True)


def _report(outcomes: list[Outcome], as_json: bool) -> None:
    by_label: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        by_label.setdefault(outcome.label, []).append(outcome)
    overall = evaluation.summary(outcomes)
    motifs = {label: evaluation.summary(own) for label, own in by_label.items() if label}
    if as_json:
        print(json.dumps(overall | {"motifs": motifs}))
        return
    if motifs:
        headers = ("Motif", "Queries", "First %", "First 3 %", "Impression %", "Score of 55")
        out.print(table(headers, map(_row, (*motifs, "All"), (*motifs.values(), overall))))
    out.print("Verdicts: " + ", ".join(f"{v} {share}%" for v, share in overall["verdicts"].items()))
    if overall["match_right"] is not None:
        out.print(f"A match named the right motif {overall['match_right']}% of the time.")


def _row(label: str, figures: dict[str, Any]) -> list[str]:
    keys = ("queries", "first", "first_three", "first_impression", "paper_score")
    return [label, *("–" if figures[key] is None else str(figures[key]) for key in keys)]
