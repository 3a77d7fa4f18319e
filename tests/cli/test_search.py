"""The commands `match` and `search`, and the life of the search index."""

import ctypes
import os
import pty
import sqlite3

import pytest

from harness import page, write_site

FILES = {
    "index.html": page("a.html", "b.html", "c.html", title="Home"),
    "a.html": page("c.html", title="Iron", body="<p>Iron, iron and more irons</p><p>Scrap</p>"),
    "b.html": page("c.html", "a.html", body="<p>We melt scrap iron. Tel. +44 114 496 0100</p>"),
    "c.html": page(body="<nav>Iron</nav><p>Steel. Tel. +44 114 496 0200</p>"),
    "orphan.html": page(body="<p>Wrought iron</p><p>Wyroby z żeliwa</p>"),
}
BY_BACKLINKS = ["/c.html", "/a.html", "/b.html", "/orphan.html"]


@pytest.fixture
def index(sg, monkeypatch):
    """Crawls FILES into site.h5, and gives the path that its index will have."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(sg.folder / "cache"))
    sg.crawl(write_site(sg.folder / "site", FILES))
    return sg.folder / "site.h5.search-index"


def found(sg, *words, **options):
    return [row["url"] for row in sg.table("search", "site.h5", *words, **options)]


def on_terminal(sg, *words):
    screen, terminal = pty.openpty()
    sg.run(*words, stdout=terminal)
    os.close(terminal)
    with open(screen, "rb", buffering=0) as output:
        return output.read(1 << 16).decode()


def test_match_lists_segments_and_counts_them(sg, index):
    (sg.folder / "p.txt").write_text("# ours\nboth: irons scrap\niron: iron\nnone: gold\n")
    rows = sg.table("match", "site.h5", "--patterns", "p.txt")
    text = "We melt scrap iron. Tel. +44 114 496 0100"
    assert rows[0] == {"pattern": "both", "url": "/b.html", "text": text}
    assert [row["pattern"] for row in rows] == ["both"] + ["iron"] * 4
    summary = sg.run("match", "site.h5", "--patterns", "p.txt", "--summary", "--format", "csv")
    assert summary.stdout == "pattern,pages,segments\nboth,1,1\niron,4,4\nnone,0,0\n"
    assert "\033[1;31mscrap\033[0m" in on_terminal(sg, "match", "site.h5", "--patterns", "p.txt")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_patterns_file_from_a_word_processor(sg, index, encoding):
    (sg.folder / "p.txt").write_bytes("# ours\r\n\r\nżel\xa0: “scrap iron”\r\n".encode(encoding))
    (row,) = sg.table("match", "site.h5", "--patterns", "p.txt")
    assert (row["pattern"], row["url"]) == ("żel", "/b.html")


def test_errors_name_their_place(sg, index):
    (sg.folder / "p.txt").write_text("a: iron\nb: (scrap OR\n")
    assert "p.txt:2:13: expected a word" in sg.fails("match", "site.h5", "--patterns", "p.txt")
    assert "column 6: expected a closing quote" in sg.fails(
        "search", "site.h5", 'iron "a', status=2
    )
    assert "phone" in sg.fails("search", "site.h5", "#mobile", status=2)
    assert "such as en" in sg.fails("search", "site.h5", "a", "--language", "klingon", status=2)
    runaway = sg.fails("search", "site.h5", r"/(.*)*(.*)*\d{9}/")
    assert "took too many steps on /; " in runaway


def test_search_takes_the_whole_page_and_ranks(sg, index):
    assert found(sg, "iron") == BY_BACKLINKS
    assert found(sg, "iron", "scrap") == ["/a.html", "/b.html"]
    assert found(sg, "iron NOT scrap") == ["/c.html", "/orphan.html"]
    assert found(sg, "iron", "--min-backlinks", 2) == ["/c.html", "/a.html"]
    assert found(sg, "iron", "--sort", "pagerank")[0] == "/c.html"
    by_relevance = found(sg, "iron", "--sort", "relevance")
    assert (by_relevance[0], by_relevance[-1]) == ("/a.html", "/c.html")
    assert sg.table("search", "site.h5", "wrought") == [
        {"url": "/orphan.html", "title": "Page", "backlinks": 0, "snippet": "Wrought iron"}
    ]
    sg.run("search", "site.h5", "steel", "--columns", "url,depth", "-o", "found.csv")
    assert (sg.folder / "found.csv").read_text(encoding="utf-8-sig") == "url,depth\n/c.html,1\n"


def test_the_first_rows_are_those_of_the_whole_table(sg, index):
    for order in ([], ["--sort", "url:desc"], ["--sort", "snippet"], ["--no-index"]):
        words = ["search", "site.h5", "iron", *order]
        assert sg.table(*words, "--limit", 3) == sg.table(*words)[:3]
    assert "Wrought \033[1;31miron" in on_terminal(sg, "search", "site.h5", "iron")


@pytest.mark.parametrize(
    "words, count",
    [
        (["melting #phone"], 1),
        (["melting", "--entity", "phone"], 1),
        (["gold OR melting #phone #fax"], 1),
        (["#phone OR #email"], 2),
        (["--entity", "phone"], 2),
        (["gold #phone"], 0),
    ],
)
def test_entities_come_from_the_pages_that_match_the_rest(sg, index, words, count):
    values = sorted(row["value"] for row in sg.table("search", "site.h5", *words))
    assert values == ["+441144960100", "+441144960200"][:count]


def test_the_index_is_kept_but_never_stale(sg, index):
    assert found(sg, "gold", "--no-index") == [] and not index.exists()
    assert found(sg, "gold") == []
    built = index.stat()
    assert found(sg, "żeliwo") == [] and index.stat().st_mtime_ns == built.st_mtime_ns
    assert found(sg, "żeliwo", "--language", "pl") == ["/orphan.html"]

    assert found(sg, "gold") == []
    store = sg.folder / "site.h5"
    before = store.stat()
    changed = {"c.html": FILES["c.html"].replace("Iron", "Gold")}
    sg.crawl(write_site(sg.folder / "site", changed), store="new.h5")
    store.write_bytes((sg.folder / "new.h5").read_bytes())
    os.utime(store, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert found(sg, "gold") == ["/c.html"]


def test_a_missing_dictionary_is_named_and_used_once_it_is_there(sg, index):
    without = {"XDG_DATA_DIRS": str(sg.folder), "XDG_DATA_HOME": str(sg.folder), "DICPATH": ""}
    result = sg.run("search", "site.h5", "żeliwo", "--language", "pl", env=without)
    assert "install hunspell-pl" in result.stderr and "orphan" not in result.stdout
    assert found(sg, "żeliwo", "--language", "pl") == ["/orphan.html"]


def test_a_damaged_index_costs_no_result(sg, index):
    index.write_bytes(b"not a database" * 100)
    assert found(sg, "iron") == BY_BACKLINKS
    database = sqlite3.connect(index, isolation_level=None)
    database.execute("UPDATE passages SET text = substr(text, 1, length(text) - 1)")
    database.close()
    assert found(sg, "iron") == BY_BACKLINKS and not index.exists()


def test_first_searches_may_run_at_once(sg, index):
    searches = [sg.start("search", "site.h5", "iron") for _ in range(4)]
    outputs = {search.communicate()[0] for search in searches}
    assert outputs == {sg.run("search", "site.h5", "iron", "--no-index").stdout}
    assert [path.name for path in sg.folder.glob("*search-index*")] == [index.name]


def obey_permissions():
    """Makes root, too, unable to write in a read-only folder."""
    pr_capbset_drop, cap_dac_override = 24, 1
    ctypes.CDLL(None).prctl(pr_capbset_drop, cap_dac_override, 0, 0, 0)


def test_a_store_in_a_read_only_folder(sg, index):
    (sg.folder / "cache").mkdir()
    sg.folder.chmod(0o555)
    try:
        assert found(sg, "iron", preexec_fn=obey_permissions) == BY_BACKLINKS
        assert not index.exists() and list(sg.folder.glob("cache/sitegraph/*.search-index"))
        no_cache = {"XDG_CACHE_HOME": str(sg.folder / "elsewhere")}
        result = sg.run("search", "site.h5", "wrought", env=no_cache, preexec_fn=obey_permissions)
        assert "/orphan.html" in result.stdout and "without an index" in result.stderr
    finally:
        sg.folder.chmod(0o755)
