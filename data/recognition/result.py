"""What one analysis of a photo found. It serves the search, the reading and each part's button."""

import json
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from core.engines.interface import Hint, Verdict


@dataclass(frozen=True)
class Part:
    """A motif, and where it was found."""

    outline: list[list[float]]  # x and y of each corner, as fractions of the upright photo
    result: "Result"  # of this part alone

    @property
    def motif(self) -> str:
        return next(iter(self.result.motifs))

    @property
    def sure(self) -> bool:
        return self.result.verdict == "match"


@dataclass(frozen=True)
class Result:
    """Each mapping and list is best first."""

    verdict: Verdict  # "match" if the first part is sure
    motifs: dict[str, float]  # by id; those of the parts lead
    impressions: dict[str, float]  # by name
    pictures: dict[str, list[str]]  # picture ids for each of those impressions
    parts: list[Part] = field(default_factory=list)  # one for each motif found
    hint: Hint | None = None
    wants_larger: bool = False  # A larger copy of the photo would show more.

    def to_json(self) -> str:
        values = asdict(self)
        if [part.result for part in self.parts] == [self.without_parts()]:
            values["parts"][0]["result"] = None  # The usual case, at half the size.
        return json.dumps(values, separators=(",", ":"))

    @staticmethod
    def from_json(text: str) -> "Result":
        """A result that version 0.1.0 stored has no parts."""
        return _result(json.loads(text))

    def without_parts(self) -> "Result":
        return Result(self.verdict, self.motifs, self.impressions, self.pictures)


def _result(values: dict[str, Any]) -> Result:
    whole = Result(values["verdict"], values["motifs"], values["impressions"], values["pictures"])
    parts = [
        Part(part["outline"], _result(part["result"]) if part["result"] else whole)
        for part in values.get("parts", ())
    ]
    return replace(
        whole, parts=parts, hint=values.get("hint"), wants_larger=values.get("wants_larger", False)
    )
