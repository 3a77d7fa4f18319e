"""PDF, office files and plain text, in crawls and discoveries."""

import gzip
import shutil

import pytest

import harness
from documents import SCAN, docx, pdf, sample, served, zipped
from harness import Sitegraph, page, path_of, write_site
from servers import Reply, Server

OPENING = (
    "The Borough of Eastmere invites sealed tenders from suitably qualified and experienced "
    "contractors for the supply of road salt at its two depots, for a term of three years with an "
    "option to extend it by one more year."
)
SALT = pdf(["Tender for salt"], ["Closing date: 4 March 2131"])


def site_of(files):
    return {"/": page(*files), **files}


def matches(sg, pattern, store="site.h5"):
    (sg.folder / "patterns.txt").write_text(f"found: {pattern}")
    return sg.table("match", store, "--patterns", "patterns.txt")


@pytest.fixture(scope="module")
def notices(tmp_path_factory):
    """Neither the address nor the content type of a file tells its format."""
    text = "\ufeffSupply of road salt\0\r\n\r\nGrit für bins".encode("utf-16-le")
    packed = Reply(gzip.compress(pdf(["Zipped grit"])), headers={"Content-Encoding": "gzip"})
    files = {f"/get?{end}": served(sample(f"notice.{end}")) for end in ("docx", "odt")}
    files["/get?pdf"] = served(sample("notice.pdf"), "text/html")
    files |= {"/get?xlsx": served(sample("lots.xlsx")), "/get?txt": served(text), "/gzip": packed}
    server = Server({"/": page("/notices"), "/notices": page(*files), **files})
    yield Sitegraph(tmp_path_factory.mktemp("notices")).crawl(server, "--documents")
    server.stop()


def test_the_lines_of_a_paragraph_are_joined(notices):
    rows = matches(notices.sg, '"invites sealed tenders" "one more year"')
    assert {
        (path_of(row["url"]), row["text"], row["document_page"], path_of(row["linked_from"]))
        for row in rows
    } == {(f"/get?{end}", OPENING, 1, "/notices") for end in ("pdf", "docx", "odt")}


def test_a_cell_of_a_table_has_its_page(notices):
    rows = matches(notices.sg, '"grit bins"')
    assert {path_of(row["url"]): row["document_page"] for row in rows} == {
        "/get?pdf": 2,
        "/get?docx": 2,
        "/get?odt": 2,
        "/get?xlsx": 1,
    }


@pytest.mark.parametrize("options", [(), ("--no-index",)])
def test_documents_are_searched(notices, options):
    rows = notices.sg.table("search", "site.h5", "grit", *options)
    assert {path_of(row["url"]): row["document_page"] for row in rows} == {
        **{f"/get?{end}": 2 for end in ("pdf", "docx", "odt")},
        **{"/get?xlsx": 1, "/get?txt": None, "/gzip": 1},
    }
    assert "Grit für bins" in [row["snippet"] for row in rows]


def test_cells_and_footnotes_do_not_run_into_a_date(sg):
    """poppler gives Chromium's table as "2Grit bins11.03.2131"."""
    raised = "BT /F 11 Tf 60 700 Td (Sand closes 4 March 2131) Tj /F 6 Tf 4 Ts (1) Tj ET"
    turned = "BT /F 11 Tf 0 1 -1 0 300 100 Tm (Gravel closes 5 March 2131) Tj ET"
    section = "</w:t></w:r><w:pPr><w:sectPr/></w:pPr><w:r><w:t>"
    files = {
        "a.pdf": sample("printed.pdf"),
        "b.pdf": pdf(raised, turned),
        "c.docx": docx("Cover" + section, "Clay closes 6 March 2131" + section),
    }
    write_site(sg.folder / "site", {"index.html": page(*files), **files})
    sg.crawl("site", "--documents")
    found = [matches(sg, word) for word in ("salt", "grit", "sand", "gravel", "clay")]
    assert [(row["deadline"], row["document_page"]) for (row,) in found] == [
        ("2131-03-04", 1),
        ("2131-03-11", 1),
        ("2131-03-04", 1),
        ("2131-03-05", 2),
        ("2131-03-06", 2),
    ]


def test_documents_are_no_nodes(notices):
    assert (notices.pages, notices.warnings) == ({"/", "/notices"}, "")
    assert notices.urls["/get?pdf"]["title"] == "Tender for road salt"


def test_each_document_that_was_not_read_is_counted(sg, serve):
    files = {
        "/scan": served(pdf(SCAN)),
        "/half": served(pdf(["Tender for salt"], SCAN)),
        "/locked": served(sample("locked.pdf")),
        "/cut": served(sample("notice.docx")[:3000]),
        "/old": served(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)),
        "/all.zip": served(zipped({"notice.pdf": SALT})),
        "/large": served(SALT + bytes(2 << 20)),
        "/private.pdf": served(SALT),
        "/logo": served(b"\x89PNG\r\n\x1a\n\0"),
    }
    server = serve({**site_of(files), "/robots.txt": "User-agent: *\nDisallow: /private"})
    store = sg.crawl(server, "--documents", "--max-size", 1)
    assert store.warnings.endswith(
        "1 with scanned pages; 1 scanned or without text; 1 locked with a password; 1 damaged; "
        "2 in an unsupported format, such as DOC, XLS or ZIP; 1 larger than --max-size; "
        "1 disallowed by robots.txt\n"
    )
    assert store.urls["/locked"]["reason"] == "not read: it is locked with a password"
    assert store.of_kind("broken") == set()
    found = sg.run("search", "site.h5", "salt")
    assert "/half" in found.stdout and "8 documents were not read" in found.stderr


def test_a_plain_crawl_reads_none_and_a_search_says_so(sg, serve):
    server = serve(site_of({"/salt.pdf": served(SALT)}))
    assert sg.crawl(server).warnings == ""
    assert "crawl with --documents" in sg.run("search", "site.h5", "closing").stderr
    sg.run("crawl", server.url, "-o", "read.h5", "--previous", "site.h5", "--query", "salt")
    assert len(matches(sg, "closing", "read.h5")) == 1
    sg.crawl(server, "--query", "salt", "--no-documents", store="unread.h5")
    assert matches(sg, "closing", "unread.h5") == []


def test_patterns_make_analyze_read_the_documents_of_a_folder(sg):
    write_site(sg.folder, {"site/index.html": page("a.docx"), "site/a.docx": docx("Rock salt")})
    (sg.folder / "patterns.txt").write_text("salt: salt")
    sg.run("analyze", "site", "-o", "out", "--patterns", "patterns.txt")
    assert [row["text"] for row in matches(sg, "salt", "out/site.h5")] == ["Rock salt"]


def test_discover_finds_notices_that_are_files(sg, serve):
    closed = docx("Tender for tenders", "Closing date: 4 March 2011")
    server = serve(site_of({"/1.pdf": served(SALT), "/2.docx": served(closed)}))
    rows = sg.table("discover", server.url, "--query", 'tender "closing date"', "-o", "d.h5")
    assert [(path_of(row["url"]), row["deadline"], row["linked_from"]) for row in rows] == [
        ("/1.pdf", "2131-03-04", server.url),
        ("/2.docx", "2011-03-04", server.url),
    ]


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """Gives a copy of sitegraph a shell script for a reader, which may run "$real"."""
    real = harness.BINARY.with_name("sitegraph-read")
    monkeypatch.setattr(harness, "BINARY", shutil.copy(harness.BINARY, tmp_path))

    def install(script):
        (tmp_path / real.name).write_text(f"#!/bin/sh\nreal='{real}'\n{script}")
        (tmp_path / real.name).chmod(0o755)

    return install


STARTED = "head -c 8 /dev/zero; "


def test_an_unchanged_document_is_not_read_again(sg, serve, reader):
    files = {"/tagged": served(SALT), "/untagged": Reply(docx("More salt"))}
    server = serve(site_of(files))
    reader('exec "$real"')
    sg.crawl(server, "--documents", store="old.h5")
    reader("exit 1")
    assert sg.crawl(server, "--documents", "--previous", "old.h5").warnings == ""
    assert len(matches(sg, "salt")) == 2
    assert "for want of the program sitegraph-read" in sg.crawl(server, "--documents").warnings


def test_a_crash_of_the_reader_costs_one_document(sg, serve, reader):
    server = serve(site_of({f"/{n}": served(docx(f"Salt {n}")) for n in range(3)}))
    reader(f'[ -e crashed ] && exec "$real"; : >crashed; {STARTED} head -c 1 >&2; kill -9 $$')
    store = sg.crawl(server, "--documents", "--threads", 1)
    assert "1 document was not read" in store.warnings
    assert len(matches(sg, "salt")) == 2


def test_a_reader_that_hangs_is_ended(sg, reader):
    write_site(sg.folder, {"site/index.html": page("a.pdf"), "site/a.pdf": SALT})
    reader(f"{STARTED} exec sleep 600")
    store = sg.crawl("site", "--documents", "--timeout", 0.1)
    assert "1 not parsed within --timeout" in store.warnings
