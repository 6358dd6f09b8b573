"""Split a photo of a cloth into its bands and fields, as a page is split into lines and words.

Find the direction in which the rows differ most, trim the floor, describe each row, and cut
where the descriptions change. Places are in the units of `core.texture`.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from core.engines.interface import Flags, Floats, Ints
from core.parts.segment import runs
from core.parts.texture import CELL_PIXELS, CELLS, Texture, on_main_axes
from core.photo import Pixels, shrink

MOST_PARTS = 5
MOST_TILT = 32  # degrees; further round, the strokes of a zigzag would pass for bands
TILT_AXES = 16  # of the measures; the rest only slow the search for the tilt
FEWEST_CELLS = 10  # each way, in a cloth and in a region that is cut
ROWS = 40
THINNEST, THINNEST_CROSSED = 4, 10  # rows
RHYTHM, REPEAT = 1.7, 0.5  # the weights of a row's spectrum and of its autocorrelation
# A cut must gain a base, plus multiples of how much the cloth varies along its rows and from one
# row to the next, plus a share of what the best single cut gains.
BASE, ALONG, BETWEEN, SHARE = 1.7, 12.0, 4.0, 0.02
CROSSED = 0.4  # A part with this share of the cloth may be cut again, the other way.
NEARLY_ALL = 0.85  # of the photo
INSET = 0.9  # A close-up leaves out a region's rim, where its neighbours may show.
LONGEST = 1.25  # It is nearly square: a longer strip leaves the engine too little of each figure.
_SPECTRUM = 256


@dataclass(frozen=True)
class Region:
    """A rectangle whose rows run `degrees` clockwise from level. The frame may cut its corners."""

    frame: tuple[float, float]
    degrees: float
    along: tuple[float, float]
    across: tuple[float, float]

    @property
    def axes(self) -> Floats:
        return _axes(self.degrees)

    @cached_property
    def corners(self) -> Floats:
        """n × 2: its outline within the frame."""
        points = _rectangle((0, self.frame[0]), (0, self.frame[1]))
        for axis, (low, high) in zip(self.axes, (self.along, self.across), strict=True):
            points = _clipped(points, points @ axis - low)
            points = _clipped(points, high - points @ axis)
        return points

    @property
    def outline(self) -> Floats:
        """The corners as fractions of the photo's width and height."""
        return np.asarray(self.corners / self.frame).clip(0, 1)

    @property
    def area(self) -> float:
        return cv2.contourArea(self.corners.astype(np.float32))

    @property
    def centre(self) -> Floats:
        moments = cv2.moments(self.corners.astype(np.float32))
        return np.array([moments[name] / moments["m00"] for name in ("m10", "m01")])

    @property
    def fills_frame(self) -> bool:
        return self.area > NEARLY_ALL

    def box(self, width: int, height: int) -> tuple[int, int, int, int]:
        """x, y, width and height of the upright box round it, in a photo of that size."""
        points = self.outline * (width, height)
        (left, top), (right, bottom) = points.min(axis=0).round(), points.max(axis=0).round()
        return int(left), int(top), int(right - left), int(bottom - top)

    def turned(self) -> "Region":
        """The same rectangle with its rows the other way, counted from the top or the left."""
        if self.degrees < -45:
            return Region(self.frame, self.degrees + 90, self.across, _opposite(self.along))
        return Region(self.frame, self.degrees - 90, _opposite(self.across), self.along)

    def holds(self, places: Floats) -> Flags:
        along, across = self.axes @ places.T
        inside = (self.along[0] <= along) & (along < self.along[1])
        return np.asarray(inside & (self.across[0] <= across) & (across < self.across[1]))

    def joined(self, following: "Region") -> "Region | None":
        """One region, if `following` comes next below this one or to its right."""
        other = following if following.degrees == self.degrees else following.turned()
        for first, second in ((self, other), (self.turned(), other.turned())):
            if first.along == second.along and first.across[1] == second.across[0]:
                both = replace(first, across=(first.across[0], second.across[1]))
                return both if first is self else both.turned()
        return None


def find_cloth(texture: Texture) -> Region:
    """The cloth without the floor round it, with its rows along the weave."""
    tilt = _tilt(texture)
    along, across = (_without_floor(texture, axis) for axis in _axes(tilt))
    cloth = Region(texture.frame, tilt, along, across)
    if cloth.holds(texture.places).sum() < FEWEST_CELLS**2:
        return Region(texture.frame, 0, (0, texture.frame[0]), (0, texture.frame[1]))
    return cloth


def split(texture: Texture, cloth: Region) -> list[Region]:
    """At most MOST_PARTS regions that cover `cloth`, from the top or from the left."""
    ways = [_Rows(texture, way) for way in (cloth, cloth.turned()) if _can_cut(texture, way)]
    if not ways:
        return [cloth]
    rows, bands, _ = max(((way, *way.cut()) for way in ways), key=lambda option: option[2])
    caution = 1.0
    while len(bands) > MOST_PARTS:
        caution *= 1.3
        bands, _ = rows.cut(caution)
    parts: list[Region] = []
    for done, band in enumerate(bands, 1):
        share = band.area / cloth.area
        pieces = [band]
        if len(bands) > 1 and share >= CROSSED and _can_cut(texture, band.turned()):
            pieces = _Rows(texture, band.turned()).cut(1 / share, THINNEST_CROSSED)[0]
        fits = len(parts) + len(pieces) + len(bands) - done <= MOST_PARTS
        # A field has no direction of its own, so it is looked at as the photo shows it.
        pieces = [piece.turned() if piece.degrees < -45 else piece for piece in pieces]
        parts += pieces if len(pieces) > 1 and fits else [band]
    return parts


def _can_cut(texture: Texture, region: Region) -> bool:
    across = texture.places[region.holds(texture.places)] @ region.axes[1]
    return len(across) >= FEWEST_CELLS**2 and bool(np.ptp(across) * CELLS >= FEWEST_CELLS)


class _Rows:
    """A region as ROWS rows of equal area, so that a tilted photo's corners weigh no more."""

    def __init__(self, texture: Texture, region: Region) -> None:
        self._region = region
        inside = region.holds(texture.places)
        along, across = region.axes @ texture.places[inside].T
        measures = texture.measures[inside]
        cells = _in_rows(across, ROWS)
        self._edges = [region.across[0], *across[cells[1:, 0]].tolist(), region.across[1]]
        rows = np.hstack([measures[cells.T].mean(axis=0), self._rhythms(texture)])
        # ROWS points need no more than ROWS coordinates, and fewer make the cutting faster.
        self._rows = np.asarray(np.linalg.qr((rows - rows.mean(axis=0)).T, mode="r")).T
        strips = _in_rows(across, 10)
        thirds = np.array([strip[_in_rows(along[strip], 3)] for strip in strips])
        self._penalty = (
            BASE
            + ALONG * measures[thirds].mean(axis=2).var(axis=1).mean(axis=0).sum()
            + BETWEEN * np.median((np.diff(self._rows, axis=0) ** 2).sum(axis=1))
        )

    def cut(self, caution: float = 1.0, thinnest: int = THINNEST) -> tuple[list[Region], float]:
        """The bands, and what the cuts gain beyond their penalty."""
        rows = self._rows
        tails = (rows[::-1].cumsum(axis=0) ** 2).sum(axis=1) / np.arange(1, ROWS + 1)
        penalty = caution * (self._penalty + SHARE * tails.max())
        found = runs(rows, penalty, thinnest)
        gain = sum((rows[run].sum(axis=0) ** 2).sum() / len(rows[run]) for run in found)
        spans = [(self._edges[run.start], self._edges[run.stop]) for run in found]
        bands = [replace(self._region, across=span) for span in spans]
        return bands, float(gain - penalty * (len(found) - 1))

    def _rhythms(self, texture: Texture) -> Floats:
        """How each row repeats. A band keeps one period from its foot to its tips."""
        region, scale = self._region, CELLS * CELL_PIXELS
        length = min(_SPECTRUM, max(2, round(scale * _length(region.along))))
        size = (length, max(1, round(scale * _length(region.across))))
        level = _straightened(texture.detail, region, size, cv2.BORDER_CONSTANT)
        level = (level - level.mean(axis=1, keepdims=True)) * np.sqrt(np.hanning(length))
        power = np.abs(np.fft.rfft(level, _SPECTRUM)) ** 2
        starts = (np.array(self._edges[:-1]) - region.across[0]) * scale
        power = np.add.reduceat(power, starts.astype(int).clip(0, len(power) - 1))
        power[:, :2] = power[:, 100:] = 0  # folds, and noise
        power /= power.sum(axis=1, keepdims=True) + 1e-6
        repeats = np.fft.irfft(power)[:, :64].clip(0) * _SPECTRUM / 4
        return np.hstack([np.sqrt(RHYTHM * power), math.sqrt(REPEAT) * repeats])


def _tilt(texture: Texture) -> int:
    """The tilt at which the rows, either way, differ most. Level is a little likelier."""
    measures = on_main_axes(texture.measures, TILT_AXES)

    def change(across: Floats) -> float:
        rows = measures.take(_in_rows(across, ROWS).T, axis=0).sum(axis=0)
        pairs = rows[1:] + rows[:-1]
        return float(((pairs[2:] - pairs[:-2]) ** 2).sum())

    def alignment(tilt: int) -> float:
        sharpest = max(map(change, _axes(tilt).astype(np.float32) @ texture.places.T))
        return sharpest * math.cos(math.radians(tilt)) ** 2

    rough = max(range(-MOST_TILT, MOST_TILT + 1, 4), key=alignment)
    return max((rough, rough - 2, rough + 2), key=alignment)


def _without_floor(texture: Texture, axis: Floats) -> tuple[float, float]:
    """The span along `axis` that is left when the outer rows with no ornament are dropped."""
    reach = 5  # Ornament seems to start early, so the edge is the sharpest change this far in.
    few = 8  # cells
    first, last = _span(_rectangle((0, texture.frame[0]), (0, texture.frame[1])) @ axis)
    row = ((texture.places @ axis - first) * CELLS).astype(int)
    counts = np.bincount(row)
    woven = np.flatnonzero(np.bincount(row, texture.ornament) > counts.clip(few) / 4)
    if len(woven) < 3 * reach:
        return first, last
    colours = np.array([np.bincount(row, texture.measures[:, n]) for n in range(3)]) / counts.clip(
        1
    )
    steps = np.r_[0, np.linalg.norm(np.diff(colours), axis=0) * (counts[1:] > few), 0]
    start, stop = woven[0], woven[-1] + 1
    if counts[stop:].sum() > few:
        last = first + (stop - steps[stop : stop - reach : -1].argmax()) / CELLS
    if counts[:start].sum() > few:
        first += (start + steps[start : start + reach].argmax()) / CELLS
    return float(first), float(last)


def close_up(pixels: Pixels, region: Region, side: int) -> Pixels:
    """The middle of a region, straightened, at no more than `side` × `side` pixels in area."""
    centre = region.axes @ region.centre
    extent = np.ptp(region.corners @ region.axes.T, axis=0)
    extent *= INSET * math.sqrt(region.area / extent.prod())
    extent = np.minimum(extent, LONGEST * extent.min())
    along, across = zip(centre - extent / 2, centre + extent / 2, strict=True)
    window = replace(region, along=along, across=across)
    width, height = np.maximum(1, extent * math.sqrt(pixels.shape[0] * pixels.shape[1])).astype(int)
    return shrink(_straightened(pixels, window, (width, height), cv2.BORDER_REFLECT), side)


def _straightened(
    image: np.ndarray, region: Region, size: tuple[int, int], border: int
) -> np.ndarray:
    steps = np.array([_length(region.along), _length(region.across)]) / size
    origin = (np.array([region.along[0], region.across[0]]) + steps / 2) @ region.axes
    scale = np.divide(image.shape[1::-1], region.frame)[:, None]
    warp = np.column_stack([region.axes.T * steps, origin]) * scale - [0, 0, 0.5]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(image, warp, size, flags=flags, borderMode=border)


def _axes(degrees: float) -> Floats:
    """2 × 2: the unit vectors along and across."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def _in_rows(positions: Floats, count: int) -> Ints:
    """count × m: the cells in order of position, in rows of equal size."""
    each = max(1, len(positions) // count)
    picked = np.arange(each * count) * len(positions) // (each * count)
    return np.argsort(positions).take(picked).reshape(count, each)


def _clipped(polygon: Floats, depths: Floats) -> Floats:
    """The side of a line where `depths` is positive. OpenCV's own fails on corners that touch."""
    kept = []
    for n, (point, depth) in enumerate(zip(polygon, depths, strict=True)):
        if depth * depths[n - 1] < 0:
            kept.append(point + (polygon[n - 1] - point) * depth / (depth - depths[n - 1]))
        if depth >= 0:
            kept.append(point)
    return np.array(kept)


def _rectangle(x: tuple[float, float], y: tuple[float, float]) -> Floats:
    return np.array([(x[0], y[0]), (x[1], y[0]), (x[1], y[1]), (x[0], y[1])], float)


def _span(values: Floats) -> tuple[float, float]:
    return float(values.min()), float(values.max())


def _length(span: tuple[float, float]) -> float:
    return span[1] - span[0]


def _opposite(span: tuple[float, float]) -> tuple[float, float]:
    return -span[1], -span[0]
