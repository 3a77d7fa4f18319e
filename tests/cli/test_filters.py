"""--include and --exclude after the crawl."""

import csv
import re
import shutil
import subprocess

import pytest

from harness import ROOT, Store, page, path_of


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


def test_what_only_excluded_pages_lead_to_is_no_orphan(sg, nginx):
    site = shutil.copytree(ROOT / "datasets/demo-site", sg.folder / "www")
    start = f"http://127.0.0.1:{nginx.port}"
    sitemap = site / "sitemap.xml"
    sitemap.write_text(re.sub(r"<loc>https?://[^/]+", f"<loc>{start}", sitemap.read_text()))
    nginx.start(f"server {{ listen 127.0.0.1:{nginx.port}; root {site}; }}")
    whole = sg.crawl(start, store="whole.h5")
    result = sg.run("analyze", start, "-o", "out", "--exclude", "/news/page-")
    store = Store(sg, "out/site.h5")
    orphans = store.of_kind("orphan")
    assert orphans <= whole.of_kind("orphan") and store.figures["orphans"] == len(orphans)
    assert len(store.of_kind("unreached") & whole.pages) == 11
    assert {path_of(url) for check, url in found(sg, store.path) if check == "orphan"} <= orphans
    sg.run("export", store.path, "--nodes", "all", "-o", "all.gexf")
    sg.run("import", "all.gexf", "-o", "back.h5")
    assert Store(sg, "back.h5").of_kind("unreached") == store.of_kind("unreached")
    changes = {row["change"] for row in sg.table("diff", "whole.h5", store.path)}
    assert not changes & {"removed", "unreachable"}

    report = subprocess.check_output(
        ["pdftotext", "-l", "1", sg.folder / "out/report.pdf", "-"], text=True
    )
    gexf = (sg.folder / "out/site.gexf").read_text()
    commands = [sg.run(command, store.path).stderr for command in ("pages", "links", "audit")]
    for text in report, result.stderr, store.figures["crawl_filter"], gexf, *commands:
        assert "/news/page-" in text

    pictures_only = sg.crawl(start, "--exclude", r"\.(png|pdf)$")
    assert pictures_only.of_kind("orphan") == whole.of_kind("orphan") != set()


def test_merge_gives_what_a_crawl_with_the_filter_gives(sg, demo_store):
    options = ("--exclude", "^/news/page-", "--exclude", "^/products/")
    sg.run("merge", demo_store, "-o", "merged.h5", *options)
    sg.run("crawl", ROOT / "datasets/demo-site", "-o", "crawled.h5", *options)
    merged, crawled = (Store(sg, name).figures for name in ("merged.h5", "crawled.h5"))
    assert merged["crawl_filter"] == "--exclude '^/news/page-' --exclude '^/products/'"
    for name in "nodes", "edges", "orphans", "complete":
        assert merged[name] == crawled[name]
    assert found(sg, "merged.h5") == found(sg, "crawled.h5")
