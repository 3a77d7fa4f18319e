"""crawl --query, and the columns that it fills."""

import signal

import h5py

from harness import ROOT, page, path_of, wait_for, write_site
from servers import NO_ANSWER

NOTICE = "<p>A tender for roads. This tender is open. Send your tender by the closing date.</p>"


def town(notices="/d7/"):
    """Eight departments of ten pages. No URL or link text gives the notices away."""
    folders = [f"/d{n}/" for n in range(8)]
    routes = {"/": page(*folders)}
    for folder in folders:
        leaves = [f"{folder}{letter * 3}" for letter in "abcdefghij"]
        routes[folder] = page(*leaves)
        routes |= dict.fromkeys(leaves, page(body=NOTICE if folder == notices else "Parks."))
    return routes


def rows(sg, store="site.h5", columns="url,relevance,reason,class"):
    return {path_of(row["url"]): row for row in sg.table("pages", store, "--columns", columns)}


def test_the_url_the_anchor_and_the_text_nearby_each_lead(sg, serve):
    dull = "".join(f'<li><a href="/{n}x">Item</a> on parks' for n in range(20))
    hinted = (
        '<li><a href="/OpenTenders">Item</a><li><a href="/anchor">Tenders</a>'
        '<dl><dt><a href="/near">Item</a><dd>All about a tender</dl>'
    )
    server = serve(lambda request: page(body=dull + hinted if request.path == "/" else ""))
    sg.crawl(server, "--query", "tender", "--max-pages", 4, "--concurrency", 1)
    assert set(server.paths) == {"/", "/OpenTenders", "/anchor", "/near"}


def test_a_small_page_limit_is_not_spent_on_the_first_links(sg):
    sg.crawl(ROOT / "datasets/demo-site", "--query", "tender", "--max-pages", 15)
    assert sum(path.startswith("/tenders/") for path in rows(sg)) == 8


def test_an_index_goes_first_and_files_go_last(sg, serve):
    links = (
        '<a href="/tender.zip">Tender</a> <a href="/parks">Parks</a> <a href="/az">A-Z index</a>'
    )
    server = serve(lambda request: page(body=links if request.path == "/" else ""))
    sg.crawl(server, "--query", "tender", "--concurrency", 1)
    assert server.paths[:4] == ["/", "/az", "/parks", "/tender.zip"]


def test_siblings_of_a_relevant_page_move_up(sg, serve):
    """Breadth-first would come to them last."""
    server = serve(town())
    sg.crawl(server, "--order", "best", "--query", "tender", "--concurrency", 1)
    found = [n for n, path in enumerate(server.paths) if path[:4] == "/d7/" and len(path) > 4]
    assert found[-1] - found[0] < 15 and found[-1] < len(town()) / 2
    assert len(server.paths) == len(town())


def test_a_name_that_proved_relevant_leads_in_other_folders(sg, serve):
    years = [f"/{year}/" for year in range(2020, 2026)]
    names = ["parks", "roads", "water", "sport", "notices", "youth"]
    routes = {"/": page(*[year + name for year in years for name in names])}
    routes |= {year + name: page(body="Parks.") for year in years for name in names}
    routes |= {year + "notices": page(body=NOTICE) for year in years}
    server = serve(routes)
    sg.crawl(server, "--query", "tender", "--concurrency", 1)
    found = [n for n, path in enumerate(server.paths) if path.endswith("notices")]
    assert found == [*range(found[0], found[0] + len(years))]


def test_relevance_reason_and_class_do_not_depend_on_the_order(sg, serve):
    server = serve(town())
    sg.crawl(server, "--query", "tender")
    best = rows(sg)
    sg.crawl(server, "--query", "tender", "--order", "dfs")
    assert rows(sg) == best
    assert best["/d7/aaa"]["class"] == "data" and 0 < best["/d7/aaa"]["relevance"] < 1
    assert best["/d7/aaa"]["reason"] == "the query is met 3 times in the text"
    assert best["/d1/aaa"]["class"] == "other" and best["/d1/aaa"]["relevance"] == 0


def test_a_menu_entry_makes_no_page_relevant_and_synonyms_widen(sg):
    menu = '<div><a href="bids.html">Tenders</a></div>'
    files = {"index.html": page(body=menu), "bids.html": page(body=menu + "Open call for bids")}
    site = write_site(sg.folder / "www", files)
    sg.crawl(site, "--query", "tender", "--synonyms", "tender,call for bids")
    assert {path for path, row in rows(sg).items() if row["relevance"]} == {"/bids.html"}


def test_keep_relevant_survives_a_resumption(sg, serve):
    routes = town()
    server = serve({**routes, "/d7/jjj": NO_ANSWER})
    options = ["--query", "tender", "--keep", "relevant"]
    with sg.start("crawl", server.url, "-o", "site.h5", *options) as crawl:
        wait_for(lambda: "/d7/jjj" in server.paths)
        crawl.send_signal(signal.SIGINT)
        assert crawl.wait() == 130
    server.routes = routes
    assert sg.crawl(server, *options, "--resume").pages == set(routes)
    assert server.paths.count("/") == 1
    with h5py.File(sg.folder / "site.h5") as store:
        kept = store["urls/source_length"][:] > 0
        assert kept.sum() == 10 and (kept == (store["urls/relevance"][:] > 0)).all()


def test_any_store_has_classes(sg):
    files = {
        "index.html": page(body='<a href="en.html">English</a> <a href="de.html">Deutsch</a>'),
        "en.html": page(*[f"{n}.html" for n in range(11)]),
        "de.html": page(body="Willkommen."),
        "0.html": page(body="Cast iron is hard. We melt cast iron. Scrap, scrap and more scrap."),
    }
    sg.crawl(write_site(sg.folder / "www", files))
    found = {path: (row["class"], row["relevance"]) for path, row in rows(sg).items()}
    classes = {"/": "hub", "/en.html": "hub", "/de.html": "other", "/0.html": "data"}
    assert found == {path: (name, None) for path, name in classes.items()}


def test_wrong_usage_is_named(sg, serve):
    start = ["crawl", serve({}).url, "-o", "site.h5"]
    assert "--query" in sg.fails(*start, "--order", "best", status=2)
    assert "--query" in sg.fails(*start, "--keep", "relevant", status=2)
    assert "column" in sg.run(*start, "--query", "(tender", status=2).stderr
