"""diff: pairing pages, the kinds of change, and the replay of old URLs."""

import os
import pty
import re

import pytest

from harness import ROOT, page, write_site
from migration_sites import article, changes, prose, site_of
from servers import Reply, redirect

OUTCOMES = ("added", "removed", "moved", "merged")


@pytest.fixture
def diff(sg, serve):
    """The rows between two tables of routes, the second crawled with the options."""

    def run(old, new, *options):
        sg.crawl(serve(old), store="old.h5")
        sg.crawl(serve(new), *options, store="new.h5")
        return sg.table("diff", "old.h5", "new.h5")

    return run


def test_a_site_against_itself_gives_no_rows(sg, serve, demo_store):
    assert sg.table("diff", demo_store, demo_store, "--fail-on", "any") == []
    routes = site_of(home="a chain to-home gone", a="")
    routes |= {"/chain": redirect("/hop", 302), "/hop": redirect("/a"), "/to-home": redirect("/")}
    server = serve(routes)
    sg.crawl(server, store="first.h5")
    sg.crawl(server, "--urls", "first.h5")
    assert sg.table("diff", "site.h5", "site.h5") == []


def test_the_host_is_no_difference_even_where_pages_spell_it_out(sg, serve):
    def spelled_out(request):
        origin = f"http://{request.headers['Host']}"
        canonical = f'<link rel=canonical href="{origin}/a">'
        links = {"/": ["/a", "/b"], "/a": ["/"], "/b": ["/a"]}.get(request.path)
        return links and page(*(origin + link for link in links), body=canonical)

    sg.crawl(serve(spelled_out), store="old.h5")
    sg.crawl(serve(spelled_out), store="new.h5")
    assert sg.table("diff", "old.h5", "new.h5") == []


def test_a_folder_and_its_served_site_are_the_same(sg, nginx, tmp_path):
    files = {
        "index.html": article("home", "a/", "b/index.html", "c.html"),
        "a/index.html": article("a", "../index.html", "../b/"),
        "b/index.html": article("b", "../a/index.html", "../a"),
        "c.html": article("c", "d/index.html"),
        "d/index.html": article("d"),
        "orphan.html": article("orphan"),
    }
    folder = write_site(tmp_path / "site", files)
    nginx.start(f"server {{ listen 127.0.0.1:{nginx.port}; root {folder}; }}")
    sg.crawl(folder, store="folder.h5")
    for start in ("", "index.html"):
        sg.crawl(f"http://127.0.0.1:{nginx.port}/{start}", store="served.h5")
        assert sg.table("diff", "folder.h5", "served.h5") == []
        assert sg.table("diff", "served.h5", "folder.h5") == []


def test_pages_pair_by_redirect_then_by_content_then_by_title(diff):
    old = site_of(home="a b c d e f g", a="", b="", c="", d="", e="", f="", g="")
    new = site_of(home="a a2 b2 c2 new/d e f h", h="", e="") | {
        "/a": redirect("/a2"),
        "/a2": article("rewritten"),
        "/b2": old["/b"],
        "/c2": article("renamed", text=prose("c") + " and a few more words"),
        "/new/d": article("d", text=prose("other")),
        "/f": redirect("/e"),
    }
    assert changes(diff(old, new), *OUTCOMES) == {
        ("moved", "/a", "/a2"),
        ("moved", "/b", "/b2"),
        ("moved", "/c", "/c2"),
        ("moved", "/d", "/new/d"),
        ("merged", "/f", "/e"),
        ("removed", "/g", None),
        ("added", None, "/h"),
    }


def test_copies_that_move_keep_their_names(diff):
    def site(*paths):
        return {"/": article("home", *paths)} | {path: article("copy") for path in paths}

    assert changes(diff(site("/a/x", "/b/y"), site("/c/y", "/d/x"))) == {
        ("moved", "/a/x", "/d/x"),
        ("moved", "/b/y", "/c/y"),
    }


def test_a_new_template_is_no_edit_but_a_new_price_is(diff):
    def site(frame, prices):
        routes = {"/": article("home", *(f"/{n}" for n in range(12)), frame=frame("home"))}
        for n, price in enumerate(prices):
            routes[f"/{n}"] = article(
                f"Item{n}", text=f"{prose(n)}<p>{price}", frame=frame(f"Item{n}")
            )
        return routes

    prices = ["£10", "£12"] * 6
    old = site(lambda name: f"<div>Shop Help</div>{{}}<div>{prose('legal', 20)}</div>", prices)
    new = site(
        lambda name: f"<nav>Menu {prose(name, 3)}</nav><div>Start › {name}</div>{{}}<p>© 2027",
        ["£12"] + prices[1:],
    )
    assert changes(diff(old, new)) == {("content", "/0", "/0")}


def test_changes_of_standing_come_with_their_numbers(sg, diff):
    diff(site_of(home="a b", a="b", b="c", c=""), site_of(home="a c", a="b", b="c", c=""))
    rows = sg.table("diff", "old.h5", "new.h5", "--columns", "change,detail,before,after")
    assert [tuple(row.values()) for row in rows if row["change"] != "lost-rank"] == [
        ("deeper", "from depth 1 to 2", 1, 2),
        ("lost-inlinks", "from 2 to 1; no longer linked from /", 2, 1),
        ("shallower", "from depth 2 to 1", 2, 1),
    ]


@pytest.mark.parametrize("limit", [("--max-pages", 3), ("--max-depth", 1), ("--exclude", "/b")])
def test_what_a_crawl_did_not_reach_has_not_changed(sg, diff, limit):
    site = site_of(home="a b", a="home d", b="c a", c="a d e", d="", e="")
    assert diff(site, site, *limit) == []
    assert sg.table("diff", "new.h5", "old.h5") == []
    assert "cannot be called removed" in sg.run("diff", "old.h5", "new.h5").stderr


def test_an_incomplete_crawl_still_shows_what_it_saw(sg, diff):
    old = site_of(home="a b c", a="", b="", c="")
    garbled = Reply("no gzip", headers={"Content-Encoding": "gzip"})
    new = site_of(home="a b c2") | {"/a": garbled, "/c2": old["/c"]}
    assert changes(diff(old, new), *OUTCOMES) == {("removed", "/b", None), ("moved", "/c", "/c2")}
    assert "is incomplete" in sg.run("diff", "old.h5", "new.h5").stderr


@pytest.mark.parametrize("limit", [("--exclude", "/old/"), ("--include", "/(kept.html)?$")])
def test_what_a_crawl_would_have_left_out_is_not_removed(sg, tmp_path, limit):
    kept = {"index.html": article("home", "kept.html"), "kept.html": article("kept")}
    old = kept | {"kept.html": article("kept", "old/a.html"), "old/a.html": article("a")}
    sg.crawl(write_site(tmp_path / "old", old), store="old.h5")
    sg.crawl(write_site(tmp_path / "new", kept), *limit, store="new.h5")
    assert changes(sg.table("diff", "old.h5", "new.h5"), *OUTCOMES) == set()
    assert changes(sg.table("diff", "new.h5", "old.h5"), *OUTCOMES) == set()
    sg.crawl("new", store="new.h5")
    assert changes(sg.table("diff", "old.h5", "new.h5"), *OUTCOMES) == {
        ("removed", "/old/a.html", None)
    }


def sitemap(outer, inner, *paths):
    def reply(request):
        origin = f"http://{request.headers['Host']}"
        entries = "".join(f"<{inner}><loc>{origin}{path}</loc></{inner}>" for path in paths)
        return Reply(f"<{outer}>{entries}</{outer}>", headers={"Content-Type": "application/xml"})

    return reply


def test_the_orphans_of_an_unreadable_sitemap_are_not_removed(sg, diff):
    site = site_of(home="", orphan="") | {
        "/sitemap.xml": sitemap("sitemapindex", "sitemap", "/1.xml", "/2.xml"),
        "/1.xml": sitemap("urlset", "url", "/"),
        "/2.xml": sitemap("urlset", "url", "/orphan"),
    }
    assert diff(site, site | {"/2.xml": Reply(status=403)}) == []
    assert "cannot be called removed" in sg.run("diff", "old.h5", "new.h5").stderr
    emptied = site | {"/2.xml": sitemap("urlset", "url", "/")}
    assert changes(diff(site, emptied)) == {("removed", "/orphan", None)}


def test_replay_shows_how_old_urls_are_answered(diff):
    names = "fine lost loop chained home2 temporary retired hidden".split()
    old = site_of(home=" ".join(names) + " file.pdf", **dict.fromkeys(names, ""))
    old["/file.pdf"] = Reply("%PDF", headers={"Content-Type": "application/pdf"})
    new = site_of(home="x y z", x="", y="", z="") | {
        "/fine": redirect("/x"),
        "/loop": redirect("/loop"),
        "/chained": redirect("/hop"),
        "/hop": redirect("/y"),
        "/home2": redirect("/"),
        "/temporary": redirect("/z", 302),
        "/retired": Reply(status=410),
        "/robots.txt": "User-agent: *\nDisallow: /hidden",
    }
    rows = diff(old, new, "--urls", "old.h5")
    assert changes(rows, "lost", "chained", "to-home", "temporary", "blocked") == {
        ("lost", "/lost", None),
        ("lost", "/loop", None),
        ("lost", "/file.pdf", None),
        ("chained", "/chained", "/y"),
        ("to-home", "/home2", "/"),
        ("temporary", "/temporary", "/z"),
        ("blocked", "/hidden", "/hidden"),
    }
    removed = {path for _, path, _ in changes(rows, "removed")}
    assert removed == {"/lost", "/loop", "/home2", "/retired"}


def test_the_reworked_demo_site(sg, demo_store):
    sg.crawl(ROOT / "datasets/demo-site-reworked")
    summary = sg.table("diff", demo_store, "site.h5", "--summary")
    counts = {row["change"]: row["count"] for row in summary}
    assert [counts[kind] for kind in (*OUTCOMES, "content", "title")] == [2, 7, 14, 1, 8, 3]
    rows = sg.table("diff", demo_store, "site.h5")
    assert changes(rows, "broken-link", "noindex", "unreachable", "merged") == {
        ("broken-link", "/tenders/steel-scrap.html", "/tenders/steel-scrap.html"),
        ("noindex", "/services/restoration.html", "/services/restoration.html"),
        ("unreachable", "/careers/metallurgist.html", "/about/careers/metallurgist.html"),
        ("merged", "/services/heat-treatment.html", "/services/melting.html"),
    }
    assert sg.table("diff", demo_store, "site.h5", "--threads", 1) == rows


def test_fail_on_takes_kinds_of_change(sg, diff):
    diff(site_of(home="a", a=""), site_of(home=""))
    command = ("diff", "old.h5", "new.h5", "--fail-on")
    sg.run(*command, "added,mistakes")
    assert "1 removed" in sg.fails(*command, "added,removed", status=3)
    assert "did you mean 'removed'" in sg.fails(*command, "remove", status=2)


def test_a_terminal_also_gets_the_figures(sg, diff):
    diff(site_of(home="a", a=""), site_of(home=""))
    screen, terminal = pty.openpty()
    sg.run("diff", "old.h5", "new.h5", stdout=terminal)
    shown = re.sub(r"\x1b\[\d*m", "", os.read(screen, 1 << 16).decode())
    os.close(screen)
    os.close(terminal)
    assert re.search(r"nodes +2 +1", shown)
    assert "nodes" not in sg.run("diff", "old.h5", "new.h5").stdout


def test_an_imported_label_may_leave_a_bracket_open(sg):
    edges = "Source,Target\nhttp://a.test/,http://a.test/b\nhttp://a.test/b,http://[bad/x\n"
    (sg.folder / "edges.csv").write_text(edges)
    sg.run("import", "edges.csv", "-o", "site.h5")
    assert sg.table("diff", "site.h5", "site.h5") == []


def test_sampled_figures_say_so(sg):
    (sg.folder / "star.txt").write_text("".join(f"0 {n}\n{n} 0\n" for n in range(1, 100_001)))
    sg.run("import", "star.txt", "-o", "site.h5")
    before, after = sg.table("diff", "site.h5", "site.h5", "--figures")
    assert before["sampled"] and 0 < after["average_path_length_error"] < 0.01
    assert (after["diameter"], after["diameter_is_lower_bound"]) == (2, False)
