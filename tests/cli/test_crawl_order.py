"""The order of a crawl, and its limits."""

import pytest

from harness import page
from servers import Reply, redirect

TREE = {
    "/": page("a", "b", "c"),
    "/a": page("a1", "a2", "b"),
    "/b": page("b1", "/"),
    "/c": page("c1", "c2", "a"),
    "/c2": page("c21"),
    **{path: page() for path in ("/a1", "/a2", "/b1", "/c1", "/c21")},
}


@pytest.mark.parametrize(
    "order, expected",
    [
        ("dfs", "/ /c /c2 /c21 /c1 /b /b1 /a /a2 /a1"),
        ("bfs", "/ /a /b /c /a1 /a2 /b1 /c1 /c2 /c21"),
    ],
)
def test_one_transfer_at_a_time_keeps_the_exact_order(sg, serve, order, expected):
    server = serve(TREE)
    sg.crawl(server, "--concurrency", 1, "--order", order)
    assert server.paths == expected.split()


def test_the_graph_does_not_depend_on_order_or_threads(sg, serve):
    server = serve(TREE)
    sg.crawl(server, "--concurrency", 1, "--threads", 1, store="one.h5")
    sg.crawl(server, "--order", "bfs", "--threads", 5, store="many.h5")
    for command in "pages", "links":
        assert sg.table(command, "one.h5") == sg.table(command, "many.h5")
    urls = [row["url"] for row in sg.table("pages", "one.h5")]
    assert urls == [server.origin + path for path in sorted(TREE)]


def test_transfers_overlap(sg, serve):
    leaves = {f"/{i}": Reply(page(), when=lambda: server.most_at_once >= 12) for i in range(12)}
    server = serve({"/": page(*leaves), **leaves})
    sg.crawl(server, "--concurrency", 12)
    assert server.most_at_once == 12


def test_max_pages_is_exact_and_says_that_it_cut(sg, serve):
    server = serve(TREE)
    store = sg.crawl(server, "--max-pages", 4)
    assert len(store.pages) == len(server.paths) == 4
    assert store.figures["complete"] is False
    assert "--max-pages 4" in store.figures["incomplete_reason"]
    assert "--max-pages 4" in store.warnings


def test_a_limit_that_cuts_nothing_leaves_the_crawl_complete(sg, serve):
    store = sg.crawl(serve(TREE), "--max-pages", len(TREE), "--max-depth", 3)
    assert store.figures["complete"] is True


@pytest.mark.parametrize("concurrency", [1, 8])
def test_max_depth_counts_the_shortest_path(sg, serve, concurrency):
    site = {"/": page("p", "q"), "/q": page("r"), "/r": page("t"), "/t": page("u"), "/u": page("v")}
    shortcut = Reply(page("t"), when=lambda: "/t" in server.paths)  # Found after the long way.
    server = serve({**site, "/p": shortcut, "/v": page()})
    store = sg.crawl(server, "--max-depth", 3, "--concurrency", concurrency)
    assert (store.urls["/t"]["depth"], store.urls["/u"]["depth"]) == (2, 3)
    assert store.urls["/v"]["kind"] == "skipped"
    assert "--max-depth 3" in store.figures["incomplete_reason"]


def test_a_redirect_is_no_click(sg, serve):
    server = serve({"/": page("old"), "/old": redirect("/new"), "/new": page("x"), "/x": page()})
    assert sg.crawl(server, "--max-depth", 1).pages == {"/", "/new"}


def test_several_sites_share_a_store(sg, serve):
    second = serve({"/": page("b"), "/b": page()})
    first = serve({"/": page("a"), "/a": page(second.url + "b")})
    sg.run("crawl", first.url, second.url, "-o", "both.h5")
    depths = {row["url"]: row["depth"] for row in sg.table("pages", "both.h5")}
    assert depths == {first.url: 0, first.url + "a": 1, second.url + "b": 2, second.url: None}
