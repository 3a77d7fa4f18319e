"""`import` of WARC and WebBase files."""

import gzip
import io
import os
import random
import shutil
import subprocess
import zipfile
import zlib

import pytest

from harness import Store, page
from servers import Reply, redirect

SITE = "http://a.test"
HTML = "Content-Type: text/html"
SEPARATOR = "==P=>>>>=i===<<<<=T===>=A===<=!Junghoo!==>"


def as_bytes(text):
    return text.encode() if isinstance(text, str) else text


def http(body="", *headers, status=200):
    lines = [f"HTTP/1.1 {status} Phrase", *(headers or [HTML]), "", ""]
    return "\r\n".join(lines).encode() + as_bytes(body)


def moved(location):
    return http("", f"Location: {location}", status=301)


def record(url, block, *fields, kind="response", day=1):
    head = [
        "WARC/1.1",
        f"WARC-Type: {kind}",
        f"WARC-Target-URI: {SITE + url if url.startswith('/') else url}",
        f"WARC-Date: 2020-01-{day:02}T00:00:00Z",
        *fields,
        f"Content-Length: {len(block)}",
    ]
    return "\r\n".join([*head, "", ""]).encode() + block + b"\r\n\r\n"


def capture(url, *links, title="Page", day=1):
    return record(url, http(page(*links, title=title)), day=day)


def chunked(body):
    parts = [body[at : at + 20] for at in range(0, len(body), 20)]
    return b"".join(b"%x;x=y\r\n%s\r\n" % (len(part), part) for part in [*parts, b""])


def imported(sg, *files, options=()):
    names = [f"{number}.bin" for number in range(len(files))]
    for name, records in zip(names, files):
        (sg.folder / name).write_bytes(b"".join(records))
    return Store(sg, "in.h5", sg.run("import", *names, "-o", "in.h5", *options).stderr)


def titles(store):
    return {path: row["title"] for path, row in store.urls.items() if row["kind"] == "page"}


@pytest.mark.skipif(not shutil.which("wget"), reason="wget is not installed")
def test_a_warc_by_wget_gives_the_graph_of_a_crawl(sg, serve):
    packed = Reply(gzip.compress(page("/", title="Z").encode()), 200, {"Content-Encoding": "gzip"})
    server = serve(
        {
            "/": page("/a", "/a#part", "/old", "/gone", "/f.pdf", "/packed", "/chunks"),
            "/a": page("/", "/dir/?q=%C3%B6", title="A"),
            "/old": redirect("/dir/"),
            "/dir/": page("../a", "x"),
            "/dir/x": page(),
            "/dir/?q=%C3%B6": page("x"),
            "/f.pdf": Reply("%PDF", 200, {"Content-Type": "application/pdf"}),
            "/packed": packed,
            "/chunks": lambda request: Reply(iter([b"<title>C</title><a hr", b"ef=/a>a</a>"])),
        }
    )
    command = ["wget", "--no-config", "--no-proxy", "-qr", "--delete-after", "--warc-file=w"]
    subprocess.run([*command, server.url], cwd=sg.folder, check=False)
    sg.run("analyze", "w.warc.gz", "-o", "out")
    archive, crawl = Store(sg, "out/site.h5"), sg.crawl(server)
    assert len(crawl.pages) == 7
    assert (archive.edges, archive.urls, archive.links) == (crawl.edges, crawl.urls, crawl.links)


def test_bodies_are_decoded_by_what_they_are(sg):
    body = page("/", title="Found").encode()
    says_chunked, says_gzip = "Transfer-Encoding: chunked", "Content-Encoding: gzip"
    blocks = [
        http(chunked(body), HTML, says_chunked),
        http(chunked(body)),
        http(body, HTML, says_chunked),
        http(chunked(gzip.compress(body)), HTML, says_chunked, says_gzip),
        http(gzip.compress(body)),
        http(body, HTML, says_gzip),
        http(body, HTML, "Content-Encoding: br"),
        http(zlib.compress(body), HTML, "Content-Encoding: deflate"),
        http(body, "Content-Type:\r\n text/html", "Content-Length: 3"),
        http(body, "Server: untyped"),
        b"HTTP/1.1 100 Continue\r\n\r\n" + http(body),
        body,
    ]
    records = [record(f"/{n}", block) for n, block in enumerate(blocks)]
    records.append(record(f"<{SITE}/resource>", body, HTML, kind="resource"))
    records.append(record("/cut", http(gzip.compress(body)[:-12], HTML, says_gzip)))
    store = imported(sg, records)
    assert list(titles(store).values()) == ["Found"] * (len(blocks) + 1)
    assert "truncated" in store.urls["/cut"]["reason"]


def test_twins_fold_and_every_captured_host_is_internal(sg):
    records = [
        record("http://a.test/", moved("https://www.a.test/"), day=9),
        capture("https://www.a.test/", "http://a.test/x", "//b.test/y", "//c.test/", "/unseen"),
        capture("https://www.a.test/x", "/"),
        record("http://www.a.test/x", moved("https://www.a.test/"), day=9),
        capture("https://b.test/y", "http://a.test/"),
    ]
    store = imported(sg, records)
    depths = {row["url"]: row["depth"] for row in sg.table("pages", "in.h5")}
    assert depths == {"https://www.a.test/": 0, "https://www.a.test/x": 1, "https://b.test/y": 1}
    assert [link["kind"] for link in store.links[:4]] == ["page", "page", "external", "skipped"]
    assert store.figures["edges"] == 4 and store.figures["complete"]

    two_roots = [*records, capture("https://b.test/")]
    assert {row["depth"] for row in imported(sg, two_roots).urls.values()} == {None}
    assert imported(sg, two_roots, options=["--start", "a.test/x"]).urls["/x"]["depth"] == 0
    assert "nearest is https://b.test/y" in sg.fails("import", "0.bin", "-o", "x", "--start", "/yy")


def test_the_latest_lasting_capture_counts_in_any_order(sg):
    records = [
        capture("/", "/only-old", title="Old"),
        capture("/", "/a", title="New", day=2),
        record("/", http(status=503), day=3),
        record("/", http(page(title="Thanks")), "WARC-Record-ID: <urn:1>", day=4),
        record("/", b"POST / HTTP/1.1\r\n\r\n", "WARC-Concurrent-To: <urn:1>", kind="request"),
        capture("/a"),
        record("/a", http(status=404), day=2),
    ]
    for order in (records, records[::-1]):
        store = imported(sg, order)
        assert titles(store) == {"/": "New"}
        assert set(store.urls) == {"/", "/a"} and store.urls["/a"]["status"] == 404


def test_revisits_find_their_originals_in_any_file(sg):
    digest = "WARC-Payload-Digest: sha1:X"
    original = record("/a/", http(page("next", title="Same")), digest, "WARC-Record-ID: <urn:1>")
    by_url = [f"WARC-Refers-To-Target-URI: {SITE}/a/", "WARC-Refers-To-Date: 2020-01-01T00:00:00Z"]
    revisits = [
        record("/b/", http(), digest, kind="revisit"),
        record("/c/", b"", "WARC-Refers-To: <urn:1>", kind="revisit"),
        record("/d/", http(status=304), *by_url, kind="revisit"),
        capture("/b/next"),
    ]
    store = imported(sg, revisits, [original])
    assert titles(store) == {"/b/next": "Page", **{f"/{name}/": "Same" for name in "abcd"}}
    assert store.edges == {("/b/", "/b/next"): 1} and store.figures["complete"]
    assert "original of 3 revisit records" in imported(sg, revisits).figures["incomplete_reason"]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_broken_archive_keeps_its_whole_records(sg, pack):
    noise = random.Random(1).randbytes(300).hex()
    first, second, third = (pack(capture(path, title=noise)) for path in ("/", "/a", "/b"))
    for cut in (3, 60, len(third) - 40):
        store = imported(sg, [first, second, third[:cut]])
        assert store.pages == {"/", "/a"} and not store.figures["complete"]
        assert "0.bin is truncated at record 3" in store.warnings
    for damaged in (b"#" + second[1:], second[:200] + b"#" * 30 + second[200:]):
        store = imported(sg, [first, damaged, third])
        assert store.pages == {"/", "/b"}
        assert "damaged at record 2" in store.figures["incomplete_reason"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_webbase(sg, newline):
    def entry(url, body, *headers):
        fields = [SEPARATOR, f"URL: {url}", "Date: ", "Position: 0", "DocId: 0", ""]
        return newline.join([*fields, "HTTP/1.0 200 OK", HTML, *headers, "", body, ""]).encode()

    last = page("http://a.test/")
    dump = entry(SITE, page("http://b.test/x"))
    dump += entry("http://b.test/x", last, f"Content-Length: {len(last)}")
    store = imported(sg, [gzip.compress(dump)])
    assert store.edges == {("/", "/x"): 1, ("/x", "/"): 1} and store.figures["complete"]
    assert "truncated at record 2" in imported(sg, [dump[:-20]]).warnings


def test_memory_does_not_grow_with_page_bytes(sg):
    def peak_kilobytes(pages):
        text = random.Random(1).randbytes(1 << 19).hex()
        with (sg.folder / "big.warc").open("wb") as file:
            file.writelines(record(f"/{n}", http(page(body=text))) for n in range(pages))
        # AddressSanitizer would hold on to all that is freed.
        env = {"ASAN_OPTIONS": os.environ.get("ASAN_OPTIONS", "") + ":quarantine_size_mb=1"}
        with sg.start("import", "big.warc", "-o", "big.h5", "--threads", 1, env=env) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        return usage.ru_maxrss

    assert peak_kilobytes(140) < peak_kilobytes(20) + 25_000
    assert sorted(path.name for path in sg.folder.iterdir()) == ["big.h5", "big.warc"]


def test_public_archives(sg, shared_data):
    def pages(*names):
        sg.run("import", *(shared_data / "warc" / name for name in names), "-o", "in.h5")
        assert Store(sg, "in.h5").figures["complete"]
        return [row["url"] for row in sg.table("pages", "in.h5")]

    for name in ("example.warc", "example.warc.gz", "example-resource.warc.gz"):
        assert pages(f"warcio/{name}") == ["http://example.com/"]
    assert pages("warcio/example-iana.org-chunked.warc") == ["http://www.iana.org/"]
    pair = [
        f"iipc/20130729-heritrix-{n}.warc.gz" for n in ("revisit-with-http-headers", "original")
    ]
    assert pages(*pair) == ["http://www.bl.uk/"]
    assert "no HTML page" in sg.fails(
        "import", shared_data / "warc/iipc/hello-world.warc", "-o", "x"
    )


def zipped(members, method=zipfile.ZIP_STORED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as package:
        for name, content in members.items():
            package.writestr(name, content)
    return packed.getvalue()


def test_wacz_alone_nested_and_through_a_pipe(sg):
    members = {
        "datapackage.json": "{}",
        "archive/one.warc.gz": gzip.compress(capture("/", "/a", "/b")),
        "indexes/index.cdx.gz": gzip.compress(b"test,a)/ 20200101000000 {}"),
        "archive/two.warc": capture("/a") + capture("/b"),
    }
    wacz = zipped(members)
    for content in (wacz, zipped(members, zipfile.ZIP_DEFLATED), zipped({"crawl.wacz": wacz})):
        store = imported(sg, [content])
        assert store.edges == {("/", "/a"): 1, ("/", "/b"): 1} and store.figures["complete"]
    with subprocess.Popen(["cat", sg.folder / "0.bin"], stdout=subprocess.PIPE) as cat:
        assert "3 pages" in sg.run("import", "/dev/stdin", "-o", "in.h5", stdin=cat.stdout).stdout

    store = imported(sg, [wacz[: wacz.index(b"http://a.test/b")]])
    assert store.pages == {"/", "/a"}
    assert "0.bin (two.warc) is truncated at record 2" in store.figures["incomplete_reason"]
    store = imported(sg, [wacz[: wacz.index(b"archive/two.warc")]])
    assert store.figures["incomplete_reason"] == "0.bin is truncated or damaged"


def test_files_made_from_archives_and_other_zip_files_are_named(sg):
    info = record("x", b"software: a", kind="warcinfo")
    wat = record("/", b"{}", "Content-Type: application/json", kind="metadata")
    for content, name in [
        (gzip.compress(info + wat), "a WAT file"),
        (info + record("/", b"Text", kind="conversion"), "a WET file"),
        (zipped({"xl/workbook.xml": "<workbook/>"}), "a spreadsheet"),
    ]:
        (sg.folder / "file").write_bytes(content)
        assert name in sg.fails("import", "file", "-o", "in.h5")


def test_a_truncated_page_counts_only_without_a_whole_one(sg):
    mark = "WARC-Truncated: length"
    part = record("/", http(page("/a", title="Part")), mark, "WARC-Record-ID: <part>", day=2)
    again = record("/", b"", "WARC-Refers-To: <part>", kind="revisit", day=3)
    video = record("/v", http("...", "Content-Type: video/mp4"), mark)
    store = imported(sg, [capture("/", "/a", "/v", title="Whole"), part, again, video])
    assert titles(store) == {"/": "Whole"} and store.figures["complete"]

    store = imported(sg, [part, record("/", http(status=503), day=3), capture("/a")])
    assert titles(store)["/"] == "Part" and store.edges == {("/", "/a"): 1}
    assert "only the start of 1 page, such as http://a.test/" in store.figures["incomplete_reason"]
