"""What is crawled beyond and short of the links: patterns, parameters, sitemaps, lists."""

import gzip

import pytest

from harness import page
from servers import Reply, free_port, redirect

SITE = {
    "/": page("blog/", "shop/", "shop/a?sort=up&id=1", "shop/a?id=1&sort=down"),
    "/blog/": page("post", "../shop/b"),
    **{path: page() for path in ("/blog/post", "/shop/", "/shop/b", "/shop/a", "/shop/a?id=1")},
}


@pytest.mark.parametrize(
    "options, expected",
    [
        (["--include", "/blog/"], "/ /blog/ /blog/post"),
        (["--include", "^/blog/$", "--include", "b$"], "/ /blog/ /shop/b"),
        (["--exclude", "shop", "--exclude", "^http://.*post"], "/ /blog/"),
        (["--exclude", "blog", "--drop-param", "sort"], "/ /shop/ /shop/a?id=1"),
        (["--exclude", "blog", "--drop-query"], "/ /shop/ /shop/a"),
    ],
)
def test_url_rules(sg, serve, options, expected):
    server = serve(SITE)
    store = sg.crawl(server, *options)
    assert sorted(server.paths) == sorted(store.pages) == expected.split()
    assert store.figures["complete"] is True


def test_a_wrong_pattern_is_named(sg):
    assert "--exclude" in sg.fails("crawl", "localhost:1", "-o", "s.h5", "--exclude", "(", status=2)


def test_subdomains_stop_at_the_registered_domain(sg, serve):
    names = ["www.firm.co.uk", "shop.firm.co.uk", "other.co.uk"]
    server = serve(lambda _: page(*(f"//{name}:{server.port}/" for name in names)))
    routes = [word for name in names for word in ("--resolve", f"{name}:{server.port}:127.0.0.1")]
    for options, count in ([], 1), (["--subdomains"], 2):
        store = sg.crawl(f"http://{names[0]}:{server.port}/", *routes, "--rate", 0, *options)
        assert store.figures["nodes"] == count
    assert not any("other" in request.headers["Host"] for request in server.requests)


def sitemap(tag, *urls):
    entries = "".join(f"<{tag}><loc>{url}</loc></{tag}>" for url in urls)
    return f'<set xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</set>'


def test_sitemaps_show_orphans(sg, serve):
    elsewhere = serve({})
    server = serve({path: page("/") for path in ("/a", "/one", "/two", "/three", "/beyond")})
    at = server.url
    server.routes.update(
        {
            "/": page("a"),
            "/one": page("/", "beyond"),
            "/robots.txt": f"Sitemap: {at}index.xml\nSitemap: {at}moved\nSitemap: {elsewhere.url}",
            "/index.xml": sitemap("sitemap", at + "1.xml.gz", at + "2.xml.gz", at + "index.xml"),
            "/1.xml.gz": Reply(gzip.compress(sitemap("url", at + "one", at + "a").encode())),
            "/2.xml.gz": sitemap("url", at + "two", at + "lost", elsewhere.url),
            "/moved": redirect("/list.txt"),
            "/list.txt": f"\ufeff{at}three\r\n",
        }
    )
    store = sg.crawl(server)
    assert store.of_kind("orphan") == {"/one", "/two", "/three", "/beyond"}
    assert store.of_kind("broken") == {"/lost"}
    figures = store.figures
    assert (figures["nodes"], figures["edges"], figures["orphans"]) == (2, 2, 4)
    assert sg.table("metrics", store.path, "--nodes", "all")[0]["nodes"] == 7
    listed = {row["url"]: row for row in sg.table("pages", store.path)}
    orphan = listed[at + "one"]
    assert (orphan["depth"], orphan["inlinks"], orphan["outlinks"]) == (None, 0, 2)
    assert elsewhere.requests == []


def test_the_usual_sitemap_is_read_unless_told_otherwise_or_cut_short(sg, serve):
    server = serve({"/": page("a"), "/a": page("b"), "/b": page(), "/alone": page()})
    server.routes["/sitemap.xml"] = sitemap("url", server.url + "alone", server.url + "b")
    assert sg.crawl(server).of_kind("orphan") == {"/alone"}
    assert sg.crawl(server, "--no-sitemaps").of_kind("orphan") == set()
    assert sg.crawl(server, "--max-depth", 1).of_kind("orphan") == set()


@pytest.mark.parametrize(
    "text, encoding",
    [
        ("{0}x\n/y,z\n", "utf-8"),
        ("# old pages\r\n\r\n  {0}x  \r\n/y,z # moved", "utf-8-sig"),
        ('Export\nVisits;URL;Title\n3;{0}x;X\n;;\n4;"/y,z";Y\n', "utf-16"),
        ('Address,Status\r{0}x,200\r"{0}y,z",200\r', "utf-8"),
    ],
)
def test_url_lists_as_people_save_them(sg, serve, text, encoding):
    server = serve({"/": page(), "/x": page(), "/y,z": page()})
    (sg.folder / "list.txt").write_bytes(text.format(server.url).encode(encoding))
    store = sg.crawl(server, "--urls", "list.txt")
    assert set(store.urls) - {"/"} == store.of_kind("orphan") == {"/x", "/y,z"}


def test_an_old_store_is_replayed_on_a_new_site(sg, serve):
    sg.crawl(serve({"/": page("a", "b"), "/a": page(), "/b": page()}), store="old.h5")
    store = sg.crawl(serve({"/": page(), "/a": redirect("/")}), "--urls", "old.h5")
    assert (store.of_kind("redirect"), store.of_kind("broken")) == ({"/a"}, {"/b"})


def test_external_links_are_asked_for_their_status_and_no_more(sg, serve):
    other = serve(
        {
            "/fine": page("/further"),
            "/moved": redirect("/further"),
            "/no-head": lambda request: Reply(status=405 if request.method == "HEAD" else 200),
        }
    )
    names = ["fine", "moved", "no-head", "gone"]
    server = serve(
        {"/": page(*(other.url + name for name in names), f"http://127.0.0.1:{free_port()}/")}
    )
    assert [link["status"] for link in sg.crawl(server).links] == [None] * 5
    assert other.requests == []

    store = sg.crawl(server, "--check-external")
    assert [link["status"] for link in store.links] == [200, 301, 200, 404, None]
    assert "refused" in store.links[4]["reason"]
    assert {request.path[1:] for request in other.requests} == set(names)
    assert store.figures["complete"] is True


def test_a_sitemap_that_robots_txt_names_amiss(sg, serve):
    server = serve({"/": page(), "/alone": page(), "/robots.txt": "Sitemap: /missing.xml"})
    assert "/missing.xml" in sg.crawl(server).warnings
    server.routes["/sitemap.xml"] = server.url + "alone"
    assert sg.crawl(server).of_kind("orphan") == {"/alone"}


def test_a_remote_site_may_keep_its_sitemap_on_another_host(sg, serve):
    server = serve({"/": page(), "/alone": page()})
    site = f"s.test:{server.port}"
    other = serve({"/map.txt": f"http://{site}/alone"})
    server.routes["/robots.txt"] = f"Sitemap: {other.url}map.txt"
    store = sg.crawl(f"http://{site}/", f"--resolve={site}:127.0.0.1", "--bearer=secret")
    assert store.of_kind("orphan") == {"/alone"}
    assert [request.headers["Authorization"] for request in other.requests] == [None]


@pytest.mark.parametrize("encoding", ["windows-1250", "US-ASCII", "UTF-8", "EUC-JP"])
def test_a_stray_byte_in_a_sitemap_costs_no_page(sg, serve, encoding):
    server = serve({"/": page(), "/a": page(), "/b": page()})
    text = f'<?xml version="1.0" encoding="{encoding}"?>'
    text += sitemap("url", server.url + "a", server.url + "b")
    server.routes["/sitemap.xml"] = Reply(text.encode().replace(b"</url>", b"\x81 </url>", 1))
    store = sg.crawl(server)
    assert store.of_kind("orphan") == {"/a", "/b"}
    assert store.warnings == ""


@pytest.mark.parametrize(
    "directives, forbids",
    [("index, max-image-preview: none", False), ("max-image-preview: none, NONE", True)],
)
def test_none_as_a_value_forbids_nothing(sg, serve, directives, forbids):
    meta = page("header", body=f'<meta name="robots" content="{directives}">')
    server = serve({"/": meta, "/header": Reply(page("/"), headers={"X-Robots-Tag": directives})})
    store = sg.crawl(server)
    assert sg.table("pages", store.path, "--columns", "noindex") == [{"noindex": forbids}] * 2
    assert [link["nofollow"] for link in store.links] == [forbids] * 2
