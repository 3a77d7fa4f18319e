"""--previous downloads only what has changed, and gives the graph of a fresh crawl."""

import os
import shutil

import h5py

from harness import ROOT, page, write_site
from servers import Reply


def test_only_changed_pages_are_downloaded(sg, nginx):
    site = shutil.copytree(ROOT / "datasets/demo-site", sg.folder / "www")
    nginx.start(f"server {{ listen 127.0.0.1:{nginx.port}; root {site}; }}")
    start = f"127.0.0.1:{nginx.port}"
    sg.crawl(start)
    (site / "new.html").write_text(page("/"))
    with open(site / "about/index.html", "a") as changed:
        changed.write('<a href="/new.html">New</a>')
    os.utime(changed.name, (1, 1))

    before = len(nginx.log)
    sg.crawl(start, "--previous", "site.h5")
    downloaded = {path for _, _, status, path in nginx.log[before:] if status == "200"}
    always = {"/robots.txt", "/sitemap.xml", "/style.css"}
    assert downloaded == {"/about/index.html", "/new.html", *always}
    sg.crawl(start, store="fresh.h5")
    for command in "pages", "links":
        assert sg.table(command, "site.h5") == sg.table(command, "fresh.h5")


def test_a_date_is_trusted_only_if_it_was_past(sg, serve):
    def dated(served):
        headers = {"Last-Modified": "Fri, 01 Jan 2021 00:00:00 GMT", "Date": served}
        return (
            lambda r: Reply(status=304)
            if r.headers["If-Modified-Since"]
            else Reply(page("now"), headers=headers)
        )

    server = serve(
        {
            "/": dated("Sat, 02 Jan 2021 00:00:00 GMT"),
            "/now": dated("Fri, 01 Jan 2021 00:00:00 GMT"),
        }
    )
    sg.crawl(server)
    assert sg.crawl(server, "--previous", "site.h5").pages == {"/", "/now"}
    assert [r.path for r in server.requests if r.headers["If-Modified-Since"]] == ["/"]
    assert "other sources" in sg.crawl(server, "--previous", "site.h5", "--drop-query").warnings


class Tagged:
    """Three pages with ETags. All answers carry `headers`; `downloads` counts the whole ones."""

    def __init__(self):
        self.headers, self.downloads = {}, 0
        self.pages = {
            "/": page("/a", "/b", title="Home"),
            "/a": page("/", title="A"),
            "/b": page("/a", title="B"),
        }

    def __call__(self, request):
        if request.path not in self.pages:
            return None
        headers = {"ETag": '"1"', **self.headers}
        if request.headers["If-None-Match"] == '"1"':
            return Reply(status=304, headers=headers)
        self.downloads += 1
        return Reply(self.pages[request.path], headers=headers)


def test_the_headers_of_a_304_replace_the_stored_ones(sg, serve):
    site = Tagged()
    server = serve(site)
    sg.crawl(server, store="old.h5")
    previous = "old.h5"
    for directives, status in ("GPTBot: noindex", 0), ("noindex", 3), ("all", 0):
        site.headers = {"X-Robots-Tag": directives}
        sg.crawl(server, "--previous", previous)
        previous = "site.h5"
        sg.run("diff", "old.h5", "site.h5", "--fail-on", "mistakes", status=status)
        rows = sg.table("pages", "site.h5", "--columns", "noindex")
        assert [row["noindex"] for row in rows] == [directives == "noindex"] * 3
    assert site.downloads == 3


def test_apache_with_compression_answers_304(sg, apache):
    text = "<p>Grey iron.</p>" * 50
    write_site(apache.root, {"index.html": page("a.html", body=text), "a.html": page(body=text)})
    for path in apache.root.iterdir():
        os.utime(path, (1e9, 1e9))
    log = apache.folder / "access.log"
    directives = f'SetOutputFilter DEFLATE\nCustomLog {log} "%>s %{{Content-Encoding}}o"'
    apache.start(directives, modules=["filter", "deflate"])
    (sg.folder / "watch.ini").write_text(f"[site iron]\nurl = {apache.url}\n")
    sg.crawl(apache.url)
    sg.run("watch", "watch.ini", "--once")
    for _ in range(2):
        assert sg.crawl(apache.url, "--previous", "site.h5").pages == {"/", "/a.html"}
        assert sg.table("watch", "watch.ini", "--once") == []
    answers = log.read_text().splitlines()
    assert answers.count("200 gzip") == 4
    assert sum(answer.startswith("304") for answer in answers) >= 8


def test_damage_is_not_carried_on(sg, serve):
    site = Tagged()
    server = serve(site)
    sg.crawl(server, store="old.h5")
    whole = (sg.folder / "old.h5").read_bytes()
    with h5py.File(sg.folder / "old.h5") as file:
        responses = file["responses/data"]
        start = responses.id.get_offset()
        places = [*range(start, start + responses.size, responses.size // 8)]
    places.append(whole.index(b"text/html", start))
    for place in places:
        damaged = bytearray(whole)
        damaged[place] ^= 0x55
        (sg.folder / "bad.h5").write_bytes(damaged)
        sg.crawl(server, "--previous", "bad.h5")
        for command in ["links"], ["search", "a"]:
            name, *words = command
            assert sg.table(name, "site.h5", *words) == sg.table(name, "old.h5", *words)
    assert site.downloads > 3


def test_the_pages_of_a_format_1_store_are_parsed_again(sg, serve):
    """Its parser took any agent's noindex for ours."""
    site = Tagged()
    site.headers = {"X-Robots-Tag": "GPTBot: noindex"}
    server = serve(site)
    sg.crawl(server, store="old.h5")
    with h5py.File(sg.folder / "old.h5", "r+") as file:
        file.attrs.modify("format_version", 1)
        del file.attrs["parser_version"], file.attrs["classified"]
        file["urls/flags"][:] |= 1
    sg.crawl(server, "--previous", "old.h5")
    for store, noindex in ("old.h5", True), ("site.h5", False):
        assert sg.table("pages", store, "--columns", "noindex") == [{"noindex": noindex}] * 3
    assert site.downloads == 3
