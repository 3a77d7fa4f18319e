"""--redirect-map, with its rules loaded into nginx and Apache."""

import csv

import pytest

from harness import ROOT, path_of
from migration_sites import article, ask, changes, prose, site_of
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


NO_RULE = (404, None)


@pytest.fixture(params=["nginx", "apache"])
def load_rules(request, sg, tmp_path):
    """Starts a server with the rules from old.h5 to new.h5, and gives a function that asks it."""
    server = request.getfixturevalue(request.param)

    def load():
        command = ("diff", "old.h5", "new.h5", "--redirect-map")
        if request.param == "apache":
            sg.run(*command, "rules.apache")
            (server.root / ".htaccess").write_text((tmp_path / "rules.apache").read_text())
            server.start()
        else:
            sg.run(*command, "rules.conf")
            server.start(
                f"""server {{ listen 127.0.0.1:{server.port};
                              include {tmp_path}/rules.conf; location / {{ return 404; }} }}"""
            )
        return lambda path: ask(server.port, path)

    return load


def test_awkward_addresses_stay_text(sg, serve, load_rules):
    too_long = "/long?" + "x" * 5000
    crawl_moves(sg, serve, AWKWARD_MOVES | {"/price": "/new/$host", too_long: "/new/long"})
    answer = load_rules()
    for old, new in AWKWARD_MOVES.items():
        assert answer(old) == (301, "/." + new if new.startswith("//") else new)
        assert answer(new) == NO_RULE
    assert answer("/price") in ((301, "/new/%24host"), (301, "/new/$host"))
    assert answer("/%c3%b6l/%e6%97%a5?utm=1") == (301, "/new/%C3%B6l?utm=1")
    assert answer("/plain.html?utm=1") == (301, "/new/plain?utm=1")
    for near_miss in ("/plainxhtml", "/aXb+(c)*[d]|$", "/shop/", "/items", too_long):
        assert answer(near_miss) == NO_RULE


def test_a_rule_fires_with_a_visitors_own_parameters(sg, serve, load_rules):
    moves = {
        "/index.php?id=3": "/three",
        "/index.php?id=3&page=2": "/three/2",
        "/index.php?id=4&lang=de": "/de/vier",
        "/index.php?id=5": "/index.php?id=5&view=full",
        "/list": "/list?page=1",
        "/tags?t=a": "/tags?t=a&t=b",
        "/find?a=1&b=2": "/find?b=2&a=1",
    }
    crawl_moves(sg, serve, moves)
    answer = load_rules()
    for old, new in moves.items():
        assert (answer(old), answer(new)) == ((301, new), NO_RULE)
    for query in ("id=3&utm_source=x", "fbclid=1&id=3", "a&id=3&pages=9&xpage=1"):
        assert answer(f"/index.php?{query}") == (301, "/three")
    assert answer("/index.php?page=2&utm_source=x&id=3") == (301, "/three/2")
    assert answer("/index.php?lang=de&id=4") == (301, "/de/vier")
    assert answer("/list?utm_source=x") == (301, "/list?page=1")
    for query in ("id=30", "xid=3", "x=id=3", "id=3&page=3", "lang=de&id=3", "id=4", ""):
        assert answer(f"/index.php?{query}") == NO_RULE


def test_a_rule_fires_however_a_character_is_escaped(sg, serve, load_rules):
    moves = {
        "/it's_(new)": "/a",
        "/~anna/cv": "/b",
        "/q?name=a/b&text=x%20y,z": "/c",
        "/rock%27n%2Broll": "/d",
        "/q?sum=1%2B2": "/e",
        "/o%27clock": "/o'clock",
    }
    crawl_moves(sg, serve, moves)
    answer = load_rules()
    assert answer("/it%27s_%28new%29") == answer("/it's_%28new)") == (301, "/a")
    assert answer("/%7Eanna/cv") == answer("/%7eanna/cv") == (301, "/b")
    assert answer("/q?name=a%2fb&text=x+y%2Cz") == (301, "/c")
    assert answer("/rock'n+roll") == (301, "/d")
    assert (answer("/q?sum=1%2b2"), answer("/q?sum=1+2")) == ((301, "/e"), NO_RULE)
    assert (answer("/o%27clock"), answer("/o'clock")) == ((301, "/o'clock"), NO_RULE)


def test_the_rules_work_where_they_say_in_a_wordpress_htaccess(sg, serve, apache, wordpress):
    crawl_moves(sg, serve, {"/2024/old/": "/new/", "/?p=3": "/three/"})
    sg.run("diff", "old.h5", "new.h5", "--redirect-map", "rules.htaccess")
    rules = (sg.folder / "rules.htaccess").read_text()
    assert "at the top" in rules and "before WordPress" in rules
    (apache.root / "index.php").write_text("WordPress")
    htaccess = apache.root / ".htaccess"
    wordpress.write_htaccess(htaccess)
    htaccess.write_text(rules + htaccess.read_text())
    wordpress.write_htaccess(htaccess)  # Which must not overwrite our rules.
    apache.start(modules=["env"])
    assert ask(apache.port, "/2024/old/") == (301, "/new/")
    assert ask(apache.port, "/?p=3&utm_source=x") == (301, "/three/")
    assert ask(apache.port, "/new/") == (200, None)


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
