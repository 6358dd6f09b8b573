"""`songket publish` with the whole starter."""

import re

from typer.testing import CliRunner

from bot.cli import app


def test_the_starters_site_has_no_broken_link_and_no_heavy_page(tmp_path):
    site = tmp_path / "site"
    result = CliRunner().invoke(app, ["publish", str(site)])
    assert result.exit_code == 0, result.output
    for page in site.rglob("*.html"):
        named = re.findall(r'(href|src)="(?!https?:|data:)([^"]+)"', page.read_text("utf-8"))
        assert all((page.parent / target).is_file() for _, target in named), page
        loaded = {page.parent / target for kind, target in named if kind == "src"}
        assert sum(path.stat().st_size for path in (page, site / "style.css", *loaded)) < 500_000
    assert "charts/" in (site / "id" / "motif-keker.html").read_text("utf-8")
    assert "charts/" not in (site / "id" / "motif-awan-larat.html").read_text("utf-8")
