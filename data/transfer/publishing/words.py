"""The site's own words, and what it says of a picture."""

import tomllib
from functools import cache
from importlib.resources import files

from data.catalogue.charts import chart_of
from data.catalogue.motif import Language, Picture


@cache
def words_in(language: Language) -> dict[str, str]:
    table = tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
    return {key: words[language] for key, words in table.items()}


def drawing_tag(drawing: Picture, language: Language) -> str:
    return words_in(language)["described" if chart_of(drawing).basis == "described" else "drawn"]
