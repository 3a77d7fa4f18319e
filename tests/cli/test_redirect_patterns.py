"""Rules for patterns, and the user's decisions, against every old URL in real servers."""

import csv
import re

import pytest

from harness import Sitegraph, path_of, write_site
from migration_sites import article, ask, start_with_rules
from servers import Server, redirect

NAMES = [f"{first}-{second}" for first in ("oak", "elm", "ash") for second in "abcdefgh"]
POSTS = {name: f"/20{10 + n}/{n % 12 + 1:02}/{n + 1:02}/{name}/" for n, name in enumerate(NAMES)}

MOVES = (
    {old: f"/blog/{name}/" for name, old in POSTS.items()}
    | {POSTS["oak-b"]: "/guides/renamed/"}  # An exception to its pattern.
    | {"/2020/02/02/%C3%B6l's/": "/blog/%C3%B6l's/"}
    | {f"/docs/{'a/' * (n % 3)}p{n}.html": f"/manual/{'a/' * (n % 3)}p{n}/" for n in range(9)}
    | {f"/shop/c{n}/item-{n}": f"/products/item-{n}" for n in range(6)}
    | {f"/old/{'b/' * n}q{n}": f"/new/{'b/' * n}q{n}" for n in range(6)}
    | {f"/product.php?id={n}": f"/p/{n}/" for n in range(6)}
    | {f"/{name}/": f"/wiki/{name}/" for name in NAMES}  # Beside /about/, which stays.
    | {f"/team/t{n}": f"/people/t{n}" for n in range(6)}  # Beside /team/boss, which stays.
    | {"/item?a=1&b=2": "/both", "/item?a=1": "/one", "/item": "/none"}
)
DELETED = POSTS["oak-c"]
TAGS = [f"/tag/t{n}/" for n in range(5)]
PRESS = [f"/press/r{n}/" for n in range(5)]
STAYING = ["/about/", "/blog/", "/team/boss", "/2010/01/"]
UNSEEN = ["/wp-admin/", "/docs/logo.png", "/shop/c1/photo.jpg", "/team/new", "/docs/index.html"]

DECISIONS = [
    *(f"{tag},redirect,/blog/" for tag in TAGS),
    *(f"{release},gone," for release in PRESS),
    "/lonely,gone,",
    "/flyer,redirect,https://elsewhere.example/a?b=c",
    "/never-crawled,redirect,/was-about#staff",
    "/about/x,accept,",
]
ANSWERS = (
    {old: (301, new) for old, new in MOVES.items()}
    | {tag: (301, "/blog/") for tag in TAGS}
    | {old: (410, None) for old in (*PRESS, "/lonely")}
    | {"/flyer": (301, "/a?b=c"), "/never-crawled": (301, "/about/#staff")}
    | {"/about/x": (301, "/about/"), DELETED: (404, None)}
)


@pytest.fixture(scope="module")
def relaunch(tmp_path_factory):
    """Runs sitegraph in a folder with old.h5, new.h5 and decisions.csv."""
    sg = Sitegraph(tmp_path_factory.mktemp("relaunch"))
    kept = {path: article(path) for path in STAYING}
    dropped = [DELETED, *TAGS, *PRESS, "/lonely", "/flyer", "/about/x"]
    old = {path: article(path) for path in (*MOVES, *dropped)}
    new = {MOVES[path]: old[path] for path in MOVES if path != DELETED}
    for store, routes in (("old.h5", old), ("new.h5", new | {"/was-about": redirect("/about/")})):
        server = Server(routes | kept | {"/": article("home", *routes, *kept)})
        sg.crawl(server, store=store)
        server.stop()
    (sg.folder / "decisions.csv").write_text("\n".join(["old_url,decision,target", *DECISIONS]))
    return sg


def write_map(sg, name, decisions="decisions.csv"):
    options = ("--redirect-map", name, "--redirect-decisions", decisions, "--summary")
    said = sg.run("diff", "old.h5", "new.h5", *options).stderr
    return (sg.folder / name).read_text(), said


def patterns_in(rules):
    return set(re.findall(r"^# (\S+ -> .*)$", rules, re.M))


@pytest.mark.parametrize("place", ["nginx", ".htaccess", "virtual host"])
def test_every_old_url_in_a_real_server(relaunch, request, place):
    server = request.getfixturevalue("nginx" if place == "nginx" else "apache")
    rules, said = write_map(relaunch, "rules.conf" if place == "nginx" else "rules.apache")
    start_with_rules(server, rules, place)

    assert {old: ask(server.port, old) for old in ANSWERS} == ANSWERS
    for path in (*MOVES.values(), *STAYING, *UNSEEN, "/docs//host.example/a.html"):
        assert ask(server.port, path) == (404, None), path
    assert ask(server.port, POSTS["elm-a"] + "?utm=a%20b") == (301, "/blog/elm-a/?utm=a%20b")
    assert ask(server.port, "/elm-a/?utm=1") == (301, "/wiki/elm-a/?utm=1")
    assert ask(server.port, "/product.php?utm=1&id=3") == (301, "/p/3/")
    assert ask(server.port, "/1999/12/31/a%0D%0Ab/") == (301, "/blog/a%0D%0Ab/")
    assert patterns_in(rules) == {
        "/{year}/{month}/{day}/{name}/ -> /blog/{name}/: 23 URLs, with 2 left out",
        "/docs/{path}.html -> /manual/{path}/: 9 URLs",
        "/shop/{name}/{name2} -> /products/{name2}: 6 URLs",
        "/old/{path} -> /new/{path}: 6 URLs",
        "/product.php?id={value} -> /p/{value}/: 6 URLs",
        "/{name}/ -> /wiki/{name}/: 24 URLs, and no others",
        "/tag/{path}/ -> /blog/: 5 URLs",
        "/press/{path}/ -> gone: 5 URLs",
    }
    assert "92 redirects and 6 URLs gone in 22 rules, and 1 URL left for you to decide" in said


def test_every_old_url_in_a_folder_with_redirects(relaunch, sg):
    rules, _ = write_map(relaunch, "_redirects")
    assert "/old/* /new/:splat 301\n" in rules
    assert "/product.php id=:value /p/:value/ 301\n" in rules
    files = {
        path.lstrip("/").replace("%C3%B6", "ö") + ("index.html" if path[-1] == "/" else ".html")
        for path in (*MOVES.values(), *STAYING)
    }
    site = {name: article(name) for name in files} | {"_redirects": rules}
    site["index.html"] = article("home", *(old.replace("&", "&amp;") for old in ANSWERS))
    urls = sg.crawl(write_site(sg.folder / "site", site), "--raw").urls
    for old, (status, new) in ANSWERS.items():
        target = path_of(urls[old]["redirect"] or "").removesuffix(".html")
        assert (urls[old]["status"], target) == (status, (new or "").removesuffix("#staff")), old


def test_the_table_keeps_a_row_for_each_url(relaunch):
    rows = csv.DictReader(write_map(relaunch, "map.csv")[0].splitlines())
    found = {path_of(r["old_url"]): (path_of(r["new_url"]), r["reason"], r["state"]) for r in rows}
    assert set(found) == set(ANSWERS)
    assert found[POSTS["elm-a"]] == ("/blog/elm-a/", "content", "sure")
    assert found[DELETED] == ("", "no match", "doubtful")
    assert found["/about/x"] == ("/about/", "section", "settled")
    assert found["/lonely"] == ("", "gone", "settled")
    assert found[TAGS[0]] == ("/blog/", "chosen", "settled")


def test_an_edited_map_saved_by_a_spreadsheet_holds_decisions(relaunch):
    (relaunch.folder / "edited.csv").write_text(
        "Relaunch\r\nOld URL;new_url;Note;Decision\r\n"
        "https://www.example.org/lonely;/about/;ask Jo; Accept\r\n/flyer;/about/;;\r\n",
        encoding="utf-16",
    )
    rules, _ = write_map(relaunch, "edited.conf", "edited.csv")
    assert 'location = /lonely { return 301 "/about/' in rules
    assert "# /flyer: no match" in rules


def test_a_decision_that_would_do_harm_is_named_and_left_out(relaunch):
    (relaunch.folder / "stale.csv").write_text(
        "/about/,gone\n/lonely,redirect,/flyer\n/flyer,accept\n/tag/t0/,redirect,javascript:x\n"
    )
    rules, said = write_map(relaunch, "stale.conf", "stale.csv")
    assert "# settled" not in rules
    assert "stale.csv:1: /about/ is live on the new site" in said
    assert "stale.csv:2: the new site has no /flyer" in said
    assert "stale.csv:3: no target is proposed for /flyer" in said
    assert "stale.csv:4: the target javascript:x is no web address" in said


@pytest.mark.parametrize(
    "row, cause", [("/a,acept", "accept"), ("/a,redirect", "a redirect of /a needs a target")]
)
def test_a_faulty_decision_names_its_line(relaunch, row, cause):
    (relaunch.folder / "faulty.csv").write_text(f"old_url,decision,target\n{row}\n")
    options = ("--redirect-map", "none.conf", "--redirect-decisions", "faulty.csv")
    line = relaunch.fails("diff", "old.h5", "new.h5", *options, status=2)
    assert "faulty.csv:2: " in line and cause in line
    assert not (relaunch.folder / "none.conf").exists()


def test_a_view_limits_the_map_and_its_patterns_spare_the_rest(relaunch, nginx):
    view = "--include", "^/(blog|shop)/", "--exclude", "elm-a"
    relaunch.run("diff", "old.h5", "new.h5", *view, "--redirect-map", "part.conf")
    rules = (relaunch.folder / "part.conf").read_text()
    start_with_rules(nginx, rules, "nginx")
    chosen = {old for old, new in MOVES.items() if new.startswith(("/blog/", "/products/"))}
    fired = {old for old in MOVES if ask(nginx.port, old) != (404, None)}
    assert fired == chosen - {DELETED, POSTS["elm-a"]}
    assert len(patterns_in(rules)) == 2


def test_a_crawl_that_stayed_in_a_folder_says_nothing_of_the_rest(sg, serve):
    for store, folder, start, options in (
        ("old.h5", "a", "", ()),
        ("new.h5", "b", "docs", ("--stay-in-folder",)),
    ):
        routes = {f"/docs/{folder}/{name}": article(name) for name in NAMES}
        routes |= {"/docs": redirect("/docs/"), "/docs/": article("docs", *routes)}
        routes |= {"/": article("home", "/docs/", "/shop"), "/shop": article("shop")}
        sg.crawl(serve(routes).url + start, *options, store=store)
    rows = sg.table("diff", "old.h5", "new.h5", "--redirect-map", "rules.conf")
    assert {row["change"] for row in rows} == {"moved"}
    rules = (sg.folder / "rules.conf").read_text()
    assert patterns_in(rules) == {"/docs/a/{name} -> /docs/b/{name}: 24 URLs, and no others"}
    assert "/shop" not in rules


def test_a_crawl_that_left_parts_out_gets_no_open_pattern(sg, serve):
    for store, folder, options in (("old.h5", "a", ()), ("new.h5", "b", ("--exclude", "/x/"))):
        routes = {f"/{folder}/{name}": article(name) for name in NAMES}
        sg.crawl(serve(routes | {"/": article("home", *routes)}), *options, store=store)
    sg.run("diff", "old.h5", "new.h5", "--redirect-map", "rules.conf")
    rules = (sg.folder / "rules.conf").read_text()
    assert patterns_in(rules) == {"/a/{name} -> /b/{name}: 24 URLs, and no others"}
