"""What a plan says for the loom, as plain text: its figures, its layout and its sheets."""

from collections import Counter
from dataclasses import replace
from functools import partial

from core.chart.sheet import Sheet
from core.cloth.whole import Piece, Place, Run
from data.catalogue.motif import Language
from data.charts import words
from data.planning.plan import STRIPES, Part, Plan
from data.text import translate

WASTE = 10  # percent, for turns and loose ends


def number(language: Language, value: float) -> str:
    return f"{round(value, 1 if value > 10 else 2):g}".replace(
        ".", "," if language == "id" else "."
    )


def place_name(language: Language, plan: Plan, place: Place) -> str:
    """A shawl's head panels are its ends, and have a name of their own."""
    ends = place == "kepala" and plan.order.garment == "selendang"
    return translate(language, "plan-part-punca" if ends else f"plan-part-{place}")


def part_name(language: Language, plan: Plan, part: Part) -> str:
    stripes = part is STRIPES
    return translate(language, "plan-stripes") if stripes else plan.order.known(part.motif).name


def size(language: Language, plan: Plan) -> str:
    return " × ".join(number(language, cm) for cm in (plan.loom.length, plan.loom.width)) + " cm"


def figures(language: Language, plan: Plan) -> list[str]:
    """The warp, each part's repeats, and the pattern thread. An empty line parts them."""
    t, n, loom = partial(translate, language), partial(number, language), plan.loom
    cm = {"across": loom.cell_width, "along": loom.length / loom.rows}
    density, given = loom.ends / loom.width, set(plan.given)
    if len(given & {"width", "density", "ends"}) > 1:
        given |= {"width", "density"}
    assumed = [q for q in ("length", "width", "density", "cell", "rows") if q not in given]
    spare = loom.ends % loom.cell
    overruled = n(plan.given.get("density", density)) != n(density) and "ends" in plan.given

    def repeats(way: str, run: Run) -> str:
        left = " + ".join(map(str, run.left))
        rest = t("plan-left", cells=left, cm=n(sum(run.left) * cm[way]))
        whole = t(f"plan-{way}", count=run.repeats)
        return f"{whole} {rest}" if run.repeats and any(run.left) else whole

    def part(name: str, pieces: list[Piece]) -> list[str]:
        alike = Counter(
            f"{repeats('across', p.columns)}; {repeats('along', p.rows)}" for p in pieces
        )
        return [f"• {name}{f' (×{count})' * (count > 1)}: {said}" for said, count in alike.items()]

    parts = {
        place_name(language, plan, place): [p for p in plan.cloth.pieces if p.place == place]
        for place in plan.parts
        if plan.parts[place] is not STRIPES
    }
    metres = plan.cloth.carried() * loom.cell_width / 100 * (1 + WASTE / 100)
    said = [
        t("plan-warp", size=size(language, plan), ends=loom.ends, density=n(density)),
        t("plan-overruled", density=n(plan.given["density"])) if overruled else None,
        t(
            "plan-cells",
            cell=loom.cell,
            columns=loom.columns,
            rows=loom.rows,
            cm=n(1 / cm["along"]),
        ),
        t("plan-spare", count=spare) if spare else None,
        t("plan-assumed", what=", ".join(t(f"measure-{q}") for q in assumed)) if assumed else None,
        "",
        t("plan-repeats"),
        *(line for name, pieces in parts.items() for line in part(name, pieces)),
        "",
        t("plan-thread", metres=int(float(f"{metres:.2g}")), waste=WASTE),
    ]
    return [line for line in said if line is not None]


def layout(language: Language, plan: Plan) -> list[str]:
    """Where each sheet is woven. From these lines and the sheets, the cloth can be woven."""
    t, numbers = partial(translate, language), [*_by_sheet(plan)]

    def way(kind: str, run: Run) -> str:
        first, last, start = run.lines.start + 1, run.lines.stop, run.order[0] + 1
        said = t(f"plan-run-{kind}", first=str(first), last=str(last), start=str(start))
        return f"{said} {t('plan-backwards')}" if run.backwards else said

    return [t("plan-layout")] + [
        t(
            "plan-piece",
            number=numbers.index((piece.place, piece.turned)) + 1,
            place=place_name(language, plan, piece.place),
            columns=way("columns", piece.columns),
            rows=way("rows", piece.rows),
        )
        for piece in plan.cloth.pieces
    ]


def sheets(language: Language, plan: Plan, float_limit: int | None = None) -> list[Sheet]:
    """In the order of their numbers in the layout."""
    t, made = partial(translate, language), []
    for count, piece in enumerate(_by_sheet(plan).values(), 1):
        part, place = plan.parts[piece.place], place_name(language, plan, piece.place)
        notes = [t("plan-turned")] if piece.turned else []
        sheet = words.sheet(language, piece.chart, notes=notes, float_limit=float_limit)
        name = " ".join(part_name(language, plan, part).split())
        title = t("plan-sheet", number=count, place=place, name=name)
        basis = t("plan-stripes-basis") if part is STRIPES else sheet.basis
        made.append(replace(sheet, title=title, basis=basis))
    return made


def _by_sheet(plan: Plan) -> dict[tuple[Place, bool], Piece]:
    """A part that runs both along and across the warp has a sheet for each way."""
    pieces = (piece for place in plan.parts for piece in plan.cloth.pieces if piece.place == place)
    return {(piece.place, piece.turned): piece for piece in pieces}
