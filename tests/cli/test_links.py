"""The links that a browser sees, and the identity of URLs."""

import gzip
import json
import os
import zlib

import pytest
import zstandard

from harness import page
from servers import Reply, redirect


def test_references_resolve_as_in_a_browser(sg, serve):
    server = serve(
        {
            "/": page("a/b", "d/", "\n\t /tea ", "", "#top", "?p=2"),
            "/a/b": '<base href="/k/">' + page("m"),
            "/d/": page("./", "./x/../y"),
            **{path: page() for path in ("/k/m", "/tea", "/?p=2", "/d/y")},
        }
    )
    assert set(sg.crawl(server).edges) == {
        *(("/", target) for target in ("/a/b", "/d/", "/tea", "/?p=2")),
        ("/a/b", "/k/m"),
        ("/d/", "/d/y"),
    }


def test_fragments_make_one_fetch_and_a_heavier_edge(sg, serve):
    server = serve({"/": page("/p#1", "/p#2", "/p"), "/p": page()})
    assert sg.crawl(server).edges == {("/", "/p"): 3}
    assert server.paths == ["/", "/p"]


def test_similar_urls_stay_apart_and_are_fetched_as_linked(sg, serve):
    paths = ["/a", "/a/", "/A", "/a/index.html", "/shop/"]
    store = sg.crawl(serve({"/": page(*paths), **{path: page() for path in paths}}))
    assert set(store.urls) == store.pages == {"/", *paths}


def test_sessions_and_tracking_make_no_new_pages(sg, serve):
    def site(request):
        count = len(server.requests)
        return page(f"/c;jsessionid={count}", f"/c?PHPSESSID={count}&utm_source=x", "/%63")

    server = serve(site)
    assert sg.crawl(server).pages == {"/", "/c"}


def test_hosts_are_internal_by_name_and_port(sg, serve):
    server = serve({})
    host = f"s.test:{server.port}"
    links = [
        f"http://{host.upper()}/a",
        f"https://www.{host}/b",
        f"http://my{host}/",
        "//s.test:1/",
    ]
    server.routes.update({"/": page(*links), "/a": page(), "/b": page()})
    store = sg.crawl(f"http://{host}/", "--resolve", f"{host}:127.0.0.1", "--rate", 0)
    assert [(link["target"], link["kind"]) for link in store.links] == [
        (f"http://{host}/a", "page"),
        (f"http://{host}/b", "page"),
        (f"http://my{host}/", "external"),
        ("http://s.test:1/", "external"),
    ]


def test_every_kind_of_link_counts(sg, serve):
    html = """<meta http-equiv=refresh content="9; url=/refresh"><iframe src=/iframe></iframe>
        <area href=/area><a rel=nofollow href=/nofollow></a><a @click="e => f(e)" href=/vue></a>
        <p>\0<a href=/nul></a><!--><a href=/comment></a><template><a href=/no></a></template>"""
    paths = "/header /refresh /iframe /area /nofollow /vue /nul /comment /deep".split()
    home = Reply(html + "<div><b>" * 300 + "<a href=/deep>", headers={"Refresh": "5; url=/header"})
    store = sg.crawl(serve({"/": home, **{path: page() for path in paths}}))
    assert set(store.urls) == store.pages == {"/", *paths}
    assert [link["target"][-9:] for link in store.links if link["nofollow"]] == ["/nofollow"]


@pytest.mark.parametrize(
    "label, codec, word",
    [
        ("utf-8", "utf-8", "öl"),
        ("windows-1250", "cp1250", "żeliwo"),
        ("windows-1251", "cp1251", "чугун"),
        ("ISO-8859-2", "iso8859-2", "śląsk"),
        ("Shift_JIS", "cp932", "鋳鉄表"),
        ("utf-16", "utf-16", "żółć"),
    ],
)
def test_encodings(sg, serve, label, codec, word):
    path = "/" + "".join(f"%{b:02X}" if b > 127 else chr(b) for b in word.encode())
    html = f"<meta charset={label}><title>{word}</title><a href=/{word}>{word}</a><a href={path}>"
    store = sg.crawl(serve({"/": Reply(html.encode(codec)), path: page()}))
    assert store.edges == {("/", path): 2}
    assert store.urls["/"]["title"] == store.links[0]["anchor"] == word


def test_compressed_bodies(sg, serve):
    html = page("/", title="Whole", body=os.urandom(2000).hex()).encode()
    bodies = {
        "gzip": ("gzip", gzip.compress(html)),
        "zlib": ("deflate", zlib.compress(html)),
        "raw": ("deflate", zlib.compress(html)[2:-4]),
        "zstd": ("zstd", zstandard.compress(html)),
        "br": ("br", ((len(html) - 1) << 4).to_bytes(2, "little") + b"\x10" + html + b"\x03"),
        "bogus": ("UTF-8", html),
        "cut": ("gzip", gzip.compress(html)[:-30]),
        "cut-zstd": ("zstd", zstandard.compress(html)[:-30]),
        "false": ("gzip", html),
    }
    routes = {f"/{k}": Reply(b, headers={"Content-Encoding": e}) for k, (e, b) in bodies.items()}
    server = serve({"/": page(*routes), **routes})
    store = sg.crawl(server)
    whole = {path for path, row in store.urls.items() if row["title"] == "Whole"}
    assert whole == {"/gzip", "/zlib", "/raw", "/zstd", "/br", "/bogus"}
    assert store.of_kind("broken") == {"/cut", "/cut-zstd", "/false"}
    assert server.requests[0].headers["Accept-Encoding"] == "gzip, deflate, br, zstd"


def test_the_type_decides_what_is_a_page(sg, serve):
    routes = {
        "/untyped": Reply(page(), headers={"Content-Type": None}),
        "/xhtml": Reply(
            "<script/>" + page("/x"), headers={"Content-Type": "application/xhtml+xml"}
        ),
        "/binary": Reply(b"PK" + bytes(9000), headers={"Content-Type": None}),
        "/plain.html": Reply(page("/no"), headers={"Content-Type": "text/plain"}),
        "/gone": Reply(page("/no"), 410),
    }
    server = serve({"/": page(*routes, "/cdn-cgi/l/email-protection#1"), **routes})
    store = sg.crawl(server, "--render", "never")
    assert store.pages == {"/", "/untyped", "/xhtml"}
    assert store.of_kind("file") == {"/binary", "/plain.html"}
    assert store.of_kind("broken") - {"/x"} == {"/gone"}
    assert "/no" not in store.urls
    assert store.figures["complete"] is True


def test_redirects_are_recorded_hop_by_hop(sg, serve):
    elsewhere = serve({"/": page()})
    server = serve(
        {
            "/": page("old", "go", "loop", "self", "local", "secret"),
            "/robots.txt": "User-agent: *\nDisallow: /private",
            "/old": redirect("/hop", 302),
            "/hop": redirect("new/dir/#part", 308),
            "/new/dir/": page("x"),
            "/new/dir/x": page(),
            "/go": redirect(elsewhere.url),
            "/loop": redirect("/pool"),
            "/pool": redirect("/loop"),
            "/self": redirect("/self"),
            "/local": redirect("file:///etc/hostname"),
            "/secret": redirect("/private"),
        }
    )
    store = sg.crawl(server)
    assert store.edges == {("/", "/new/dir/"): 1, ("/new/dir/", "/new/dir/x"): 1}
    assert store.urls["/old"]["redirect"] == server.origin + "/hop"
    assert store.urls["/go"]["redirect"] == elsewhere.url
    assert store.of_kind("redirect") >= {"/loop", "/pool", "/self", "/local"}
    assert store.of_kind("blocked") == {"/private"}
    assert elsewhere.requests == [] and "/private" not in server.paths


def test_an_endless_chain_of_redirects_ends(sg, serve):
    server = serve(
        lambda r: redirect(f"/r{int(r.path[2:]) + 1}") if r.path[2:].isdigit() else page("r0")
    )
    assert sg.crawl(server).pages == {"/"}
    assert len(server.paths) == 22


def test_a_redirect_that_only_sets_a_cookie_is_no_loop(sg, serve):
    def gate(request):
        if request.headers["Cookie"] == "seen=1":
            return page("/a")
        return Reply(status=302, headers={"Location": request.path, "Set-Cookie": "seen=1"})

    assert sg.crawl(serve({"/": gate, "/a": gate})).pages == {"/", "/a"}


def test_a_start_that_redirects_to_its_twin_is_crawled_there(sg, serve):
    def site(request):
        if request.headers["Host"] == host:
            return redirect(f"http://www.{host}{request.path}")
        return {"/": page(f"http://{host}/a"), "/a": page(f"http://{host}/")}.get(request.path)

    server = serve(site)
    host = f"s.test:{server.port}"
    routes = [word for name in (host, "www." + host) for word in ("--resolve", name + ":127.0.0.1")]
    store = sg.crawl(f"http://{host}/", *routes, "--rate", 0)
    assert f"redirects to http://www.{host}/" in store.warnings
    assert [row["url"] for row in sg.table("pages", store.path)] == [
        f"http://www.{host}/",
        f"http://www.{host}/a",
    ]
    assert set(store.edges) == {("/", "/a"), ("/a", "/")}


def test_a_start_that_redirects_to_another_site_names_it(sg, serve):
    elsewhere = serve({"/new": page()})
    server = serve({"/": redirect(elsewhere.url + "new")})
    assert f"start at {elsewhere.url}new" in sg.fails("crawl", server.url, "-o", "s.h5")
    assert elsewhere.requests == [] and os.listdir(sg.folder) == []


@pytest.mark.parametrize(
    "body, is_shell",
    [
        ('<div id="root"></div><noscript>You need JavaScript to run this app.</noscript>', True),
        ("<app-root>Loading...</app-root>", True),
        ("<h1>Joe's Garage</h1><p>Open daily.</p>", False),
    ],
)
def test_a_javascript_shell_is_named(sg, serve, body, is_shell):
    store = sg.crawl(serve({"/": page(body=body + '<script src="/app.js"></script>')}))
    assert ("JavaScript" in store.warnings) == is_shell
    assert ("JavaScript" in json.dumps(store.figures)) == is_shell


def test_a_detour_that_sets_a_cookie_is_no_loop(sg, serve):
    def guarded(html):
        return lambda request: html if request.headers["Cookie"] else redirect("/check", 302)

    check = Reply(status=302, headers={"Location": "/", "Set-Cookie": "seen=1"})
    store = sg.crawl(serve({"/": guarded(page("a")), "/check": check, "/a": guarded(page())}))
    assert store.edges == {("/", "/a"): 1}


def test_repeated_headers(sg, serve):
    twice = gzip.compress(gzip.compress(page(title="Whole").encode()))
    headers = {"Content-Type": "text/plain", "content-type": "text/html"}
    headers |= {"Content-Encoding": "gzip", "content-encoding": "gzip"}
    assert sg.crawl(serve({"/": Reply(twice, headers=headers)})).urls["/"]["title"] == "Whole"
