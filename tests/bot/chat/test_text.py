"""The messages, and the rule that people's words stay text."""

import ast
import re
from pathlib import Path

import pytest
from fluent.syntax import FluentParser, FluentSerializer
from fluent.syntax.ast import Junk, Message
from hypothesis import given
from hypothesis import strategies as st

from bot.botapi import markup
from bot.chat import routes, view
from bot.demo.standin.markup import written
from data.catalogue.motif import LANGUAGES
from data.text import LOCALES

ROOT = Path(__file__).parents[3]
WORDS = st.text(st.characters() | st.sampled_from("<>&\"'{}\n🧵"))


def messages(language):
    paths = (LOCALES / language).glob("*.ftl")
    entries = [e for path in paths for e in FluentParser().parse(path.read_text("utf-8")).body]
    assert not [entry.content for entry in entries if isinstance(entry, Junk)]
    found = [entry for entry in entries if isinstance(entry, Message)]
    by_id = {entry.id.name: FluentSerializer().serialize_entry(entry) for entry in found}
    assert len(by_id) == len(found), "an id is used twice"
    # The importer's phrases are found by their English text, and have a test of their own.
    return {name: source for name, source in by_id.items() if not name.startswith("said-")}


def source_nodes():
    paths = [*(ROOT / "bot").rglob("*.py"), *(ROOT / "data").rglob("*.py")]
    return [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def test_every_message_is_in_every_language_with_the_same_values():
    indonesian, malay, english = (
        {name: set(re.findall(r"\$\w+", source)) for name, source in messages(language).items()}
        for language in LANGUAGES
    )
    assert indonesian == malay == english


def test_every_message_is_used_and_every_one_asked_for_exists():
    nodes, known = source_nodes(), messages("id")
    named = {node.value for node in nodes if isinstance(node, ast.Constant)}
    templates = "".join(path.read_text("utf-8") for path in (ROOT / "data").rglob("*.html"))
    named |= set(re.findall(r'\bt\("([\w-]+)"', templates))
    # Ids such as f"photo-{fault}" are known by their beginning.
    starts = [node.values[0] for node in nodes if isinstance(node, ast.JoinedStr)]
    families = tuple(
        start.value
        for start in starts
        if isinstance(start, ast.Constant) and re.fullmatch(r"[a-z-]+-", start.value)
    )
    assert [name for name in known if name not in named and not name.startswith(families)] == []

    calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "attr", "") == "t"]
    for call in calls:
        first = call.args[0]
        for choice in [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]:
            if isinstance(choice, ast.Constant):
                given = {f"${keyword.arg}" for keyword in call.keywords}
                needed = set(re.findall(r"\$\w+", known[choice.value]))
                assert needed <= given or "$None" in given, choice.value


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_line_of_every_message_is_html_that_telegram_takes(language):
    for name, source in messages(language).items():
        values = dict.fromkeys(re.findall(r"\$(\w+)", source), 2)
        for line in filter(None, view.translate(language, name, **values).splitlines()):
            assert written("text", line, "HTML")["text"] == markup.plain(markup.Html(line)).strip()


def test_every_command_is_documented_and_described():
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").rglob("*.md"))
    known = messages("id")
    for command in routes.COMMANDS:
        assert f"`/{command.name}`" in manual
        assert f"`/{command.alias}`" in manual
        assert not command.listed or f"command-{command.name}" in known


def test_no_two_commands_share_a_name():
    names = [name for command in routes.COMMANDS for name in {command.name, command.alias}]
    assert len(set(names)) == len(names)


@given(WORDS)
def test_a_value_stays_one_line_of_text(words):
    message = view.translate("id", "motif-title", name=f"a{words * 40}")
    shown = written("text", message, "HTML")
    assert [entity["type"] for entity in shown["entities"]].count("bold") == 1
    assert "\n" not in shown["text"]
    assert len(shown["text"]) <= markup.CLIP


@given(st.lists(WORDS), st.integers(40, 200))
def test_pages_fit_and_keep_every_line_that_fits(parts, most):
    parts = [markup.clip(part, 20) for part in parts]
    pages = markup.pages(markup.lines(*parts), most)
    assert all(markup.length(page) <= most for page in pages)
    assert "\n".join(pages) == markup.lines(*parts)


def test_a_plain_string_is_never_markup_and_a_long_line_is_cut():
    assert markup.pages("<b>a</b>\ud83d", 100) == ["&lt;b&gt;a&lt;/b&gt;"]
    [page] = markup.pages("🧵" * 5000, 4096)
    assert markup.length(page) <= 4096
