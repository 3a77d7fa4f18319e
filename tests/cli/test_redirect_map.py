"""--redirect-map, with its rules loaded into nginx."""

import csv
import http.client

from harness import ROOT, path_of
from migration_sites import article, changes, prose, site_of
from servers import Reply, redirect

# As the crawler spells them.
AWKWARD_MOVES = {
    "/plain.html": "/new/plain",
    "/About": "/about",
    "/two%20words": "/new/two%20words",
    "/%C3%B6l/%E6%97%A5": "/new/%C3%B6l",
    "/item?id=1&lang=pl": "/new/one",
    "/item?id=2": "/new/item?name=two%20x",
    "/item": "/new/items",
    "/list": "/list?page=1",
    "/a.b+(c)*[d]|$": "/new/a.b+(c)",
    "/x';return%20200;%7D%22%23": "/new/x';%22%7D",
    "/q?a={b};\\&c=$uri": "/new/q?d={e};f",
    "/line%0Abreak": "/new/line%0D%0ASet-Cookie:x",
    "/shop/index.html": "/new/shop/",
    "/double//slash": "//elsewhere.example/page",
    "/100%25": "/new/%251",
}


def crawl_moves(sg, serve, moves):
    for store, paths in (("old.h5", moves.keys()), ("new.h5", moves.values())):
        # Python's server drops all but one of a path's first slashes.
        routes = {"/" + path.lstrip("/"): article(f"n{n}") for n, path in enumerate(paths)}
        sg.crawl(serve(routes | {"/": article("home", *("/." + p for p in paths))}), store=store)


def ask(port, path):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path)
    response = connection.getresponse()
    connection.close()
    return response.status, response.getheader("Location")


def test_awkward_addresses_stay_text_in_nginx(sg, serve, nginx, tmp_path):
    too_long = "/" + "x" * 5000
    crawl_moves(sg, serve, AWKWARD_MOVES | {"/price": "/new/$host", too_long: "/new/long"})
    sg.run("diff", "old.h5", "new.h5", "--redirect-map", "rules.conf")
    nginx.start(
        f"""server {{ listen 127.0.0.1:{nginx.port}; absolute_redirect off;
                      include {tmp_path}/rules.conf; location / {{ return 204; }} }}"""
    )
    for old, new in AWKWARD_MOVES.items():
        assert ask(nginx.port, old) == (301, "/." + new if new.startswith("//") else new)
        assert ask(nginx.port, new) == (204, None)
    assert ask(nginx.port, "/price") == (301, "/new/%24host")
    assert ask(nginx.port, "/%c3%b6l/%e6%97%a5?utm=1") == (301, "/new/%C3%B6l?utm=1")
    assert ask(nginx.port, "/plain.html?utm=1") == (301, "/new/plain?utm=1")
    for near_miss in ("/plainxhtml", "/aXb+(c)*[d]|$", "/shop/", "/items", too_long):
        assert ask(nginx.port, near_miss) == (204, None)


def test_the_rules_for_the_demo_site_leave_nothing_lost(sg, nginx, demo_store, tmp_path):
    reworked = ROOT / "datasets/demo-site-reworked"
    sg.crawl(reworked, store="new.h5")
    sg.run("diff", demo_store, "new.h5", "--redirect-map", "rules.conf", "--min-confidence", 0.3)
    nginx.start(
        f"""server {{ listen 127.0.0.1:{nginx.port}; root {reworked};
                      include {tmp_path}/rules.conf; }}"""
    )
    sg.crawl(f"http://127.0.0.1:{nginx.port}/", "--urls", demo_store, store="live.h5")
    failures = "lost,chained,to-home,temporary,removed,broken-link"
    rows = sg.table("diff", demo_store, "live.h5", "--fail-on", failures)
    assert ("moved", "/tenders/haulage.html", "/suppliers/haulage.html") in changes(rows)
    assert ask(nginx.port, "/careers/index.html")[1].endswith("/about/careers/")


def test_the_table_gives_each_proposal_its_confidence(sg, serve, tmp_path):
    pdf = Reply("%PDF", headers={"Content-Type": "application/pdf"})
    kept = site_of(b="", **{"dir/": ""})
    old = kept | site_of(
        home="a older b copy dir/ dir/x gone f.pdf", a="", gone="", **{"dir/x": ""}
    )
    old |= {
        "/older": redirect("/a"),
        "/copy": article("copy", "/b", text=prose("b")),
        "/f.pdf": pdf,
    }
    new = kept | site_of(home="a2 b dir/ files/f.pdf") | {"/a2": old["/a"], "/files/f.pdf": pdf}
    sg.crawl(serve(old), store="old.h5")
    sg.crawl(serve(new), store="new.h5")
    command = ("diff", "old.h5", "new.h5", "--redirect-map")
    assert "4 redirects, and 2 URLs left" in sg.run(*command, "map.csv").stderr
    _, *rows = csv.reader((tmp_path / "map.csv").read_text().splitlines())
    assert [[path_of(cell) for cell in row] for row in rows] == [
        ["/a", "/a2", "0.99", "content"],
        ["/copy", "/b", "0.9", "similar page"],
        ["/dir/x", "/dir/", "0.3", "section"],
        ["/f.pdf", "/files/f.pdf", "0.9", "same file name"],
        ["/gone", "", "0", "no match"],
        ["/older", "/a2", "0.99", "content"],
    ]

    sg.run(*command, ".htaccess")
    lines = (tmp_path / ".htaccess").read_text().splitlines()
    assert lines[3:5] == [
        r'RewriteCond %{THE_REQUEST} "^\S+ /a[ ?]"',
        'RewriteRule ^ "/a2" [R=301,L,NE]',
    ]
    assert '# RewriteRule ^ "/dir/" [R=301,L,NE]' in lines
    assert "end it in one of" in sg.fails(*command, "map.h5", status=2)
