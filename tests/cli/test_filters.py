"""--include and --exclude after the crawl."""

import csv
import subprocess

import pytest

from harness import ROOT, page, path_of


def found(sg, store, *options):
    return {(row["check"], row["url"]) for row in sg.table("audit", store, *options)}


def test_the_view(sg, demo_store):
    options = ("--include", "^/news/", "--include", "^/pl/", "--exclude", "/20[0-9]{2}/")
    everything = [row["url"] for row in sg.table("pages", demo_store)]
    kept = [url for url in everything if url.startswith(("/news/", "/pl/")) and "/20" not in url]
    assert [row["url"] for row in sg.table("pages", demo_store, *options)] == kept
    (figures,) = sg.table("metrics", demo_store, *options)
    assert (figures["nodes"], figures["orphans"]) == (len(kept), 0)
    assert figures["filter"] == "--include '^/news/' --include '^/pl/' --exclude '/20[0-9]{2}/'"
    assert "leaves no page" in sg.fails("pages", demo_store, "--include", "nowhere")
    assert "--exclude takes a regular" in sg.fails("audit", demo_store, "--exclude", "(", status=2)


@pytest.mark.parametrize(
    "words",
    [
        ["pages"],
        ["links"],
        ["sections"],
        ["audit", "--expand"],
        ["suggest"],
        ["search", "iron"],
        ["match", "--patterns", "iron.txt"],
    ],
)
def test_every_table_obeys_and_names_the_filter(sg, demo_store, words):
    (sg.folder / "iron.txt").write_text("iron: iron")
    command = (words[0], demo_store, *words[1:], "--format", "csv")
    hidden = "/news/2023/" if words == ["suggest"] else "/products/"
    assert hidden in sg.run(*command).stdout
    result = sg.run(*command, "--exclude", hidden)
    rows = list(csv.reader(result.stdout.splitlines()))
    # A link to what is no page is listed with its source.
    cells = [cell for row in rows for cell in (row[:1] if words == ["links"] else row)]
    assert len(rows) > 1 and not any(cell.startswith(hidden) for cell in cells)
    assert f"--exclude '{hidden}'" in result.stderr


@pytest.mark.parametrize(
    "options", [("--exclude", "/$"), ("--include", "^/news/20"), ("--exclude", "page-|print")]
)
def test_cutting_pages_from_view_makes_no_finding(sg, demo_store, options):
    whole = {(row["check"], row["url"]) for row in sg.table("audit", demo_store, "--expand")}
    assert found(sg, demo_store, *options) < whole


def test_a_broken_link_goes_with_the_pages_that_have_it(sg, serve):
    routes = {
        "/": page("/blog/a", "/shop/a"),
        "/blog/a": page("/", "/gone", "/old/x"),
        "/shop/a": page("/", "/gone", "/blog/lost"),
    }
    sg.crawl(serve(routes))
    options = ("--check", "broken-link", "--include", "^/blog/", "--exclude", "^/old/")
    (row,) = sg.table("audit", "site.h5", *options)
    assert (path_of(row["url"]), row["pages"]) == ("/gone", 1)
    assert "/shop/" not in row["detail"]


def test_diff(sg, demo_store):
    sg.crawl(ROOT / "datasets/demo-site-reworked", store="new.h5")
    diff = ("diff", demo_store, "new.h5")
    rows = sg.table(*diff)
    only_new = ("--include", "^/suppliers/")
    expected = [row for row in rows if (row["new_url"] or "").startswith("/suppliers/")]
    assert sg.table(*diff, *only_new) == expected != []
    assert sum(row["count"] for row in sg.table(*diff, "--summary", *only_new)) == len(expected)
    assert [row["nodes"] > 0 for row in sg.table(*diff, "--figures", *only_new)] == [False, True]
    sg.run(*diff, "--fail-on", "noindex", status=3)
    sg.run(*diff, "--fail-on", "noindex", "--exclude", "restoration")
    assert "leaves no page" in sg.fails(*diff, "--include", "nowhere")


def test_analyze_cuts_the_view_of_a_store_and_the_crawl_of_a_site(sg, demo_store):
    sg.run("analyze", demo_store, "-o", "out", "--exclude", "^/products/")
    for name in ("pages.csv", "findings.csv", "site.gexf"):
        assert "/products/drainage/" not in (sg.folder / "out" / name).read_text()
    text = subprocess.check_output(["pdftotext", sg.folder / "out/report.pdf", "-"], text=True)
    assert "“^/products/” are left out" in " ".join(text.split())
    assert sg.table("metrics", "out/site.h5")[0]["nodes"] == 85
    sg.run("analyze", ROOT / "datasets/demo-site", "-o", "live", "--exclude", "^/products/")
    assert sg.table("metrics", "live/site.h5")[0]["nodes"] < 70
