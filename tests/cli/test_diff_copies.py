"""diff, whatif and redirect maps on sites with copies, tools and soft 404s."""

import pytest

from harness import path_of
from migration_sites import article, changes, site_of
from servers import redirect

LOGIN = (
    "<!doctype html><title>Log in</title><meta name=robots content=noindex>"
    "<form method=post><input name=user><input type=password name=password></form>"
    '<a href="/login?lost=password">Lost your password?</a>'
)
NOT_FOUND = (
    '<!doctype html><title>Page not found</title><h1>Page not found</h1><a href="/">Home</a>'
)


def blog(folder="/", names="abcde"):
    """Posts with a reply copy and a print copy each, a log-in form, and a link to a soft 404."""
    posts = {folder + name: name for name in names}
    pages = {"/": article("home", *posts, "/missing")}
    for path, name in posts.items():
        variants = (f"{path}?replytocom=1", f"/print{path}")
        head = f'<link rel=canonical href="{path}">'
        post = article(name, "/", *variants, f"/login?next={name}", head=head)
        pages |= dict.fromkeys((path, *variants), post)
    return lambda request: pages.get(
        request.path, LOGIN if request.path.startswith("/login") else NOT_FOUND
    )


def redirect_map(sg, *command):
    sg.run(*command, "--redirect-map", "map.csv")
    _, *lines = (sg.folder / "map.csv").read_text().splitlines()
    return {path_of(line.split(",")[0]): path_of(line.split(",")[1]) for line in lines}


def test_a_raw_crawl_of_the_same_site_differs_in_nothing(sg, serve):
    server = serve(blog())
    raw, usual = sg.crawl(server, "--raw", store="raw.h5"), sg.crawl(server)
    assert usual.pages == {"/", "/a", "/b", "/c", "/d", "/e"}
    assert {"/a?replytocom=1", "/print/a", "/login?next=a", "/missing"} < raw.pages
    for stores in (("raw.h5", "site.h5"), ("site.h5", "raw.h5")):
        assert (sg.table("diff", *stores), sg.run("diff", *stores).stderr) == ([], "")
        assert redirect_map(sg, "diff", *stores) == {}


@pytest.mark.parametrize("old_options", [["--raw"], []])
def test_copies_follow_their_pages_without_rows_of_their_own(sg, serve, old_options):
    sg.crawl(serve(blog()), *old_options, store="old.h5")
    sg.crawl(serve(blog("/new/")), store="new.h5")
    assert changes(sg.table("diff", "old.h5", "new.h5")) == {
        ("moved", f"/{name}", f"/new/{name}") for name in "abcde"
    }
    # The rule for /a catches /a?replytocom=1 as well.
    assert redirect_map(sg, "diff", "old.h5", "new.h5") == {
        f"{folder}{name}": f"/new/{name}" for name in "abcde" for folder in ("/", "/print/")
    }


@pytest.mark.parametrize("old_options", [["--raw"], []])
def test_a_page_that_is_now_a_soft_404_is_gone(sg, serve, old_options):
    sg.crawl(serve(blog()), *old_options, store="old.h5")
    sg.crawl(serve(blog(names="abcd")), "--urls", "old.h5", store="new.h5")
    rows = sg.table("diff", "old.h5", "new.h5")
    assert [(path_of(r["old_url"]), r["detail"]) for r in rows if r["change"] == "removed"] == [
        ("/e", "soft 404")
    ]
    lost = {path for _, path, _ in changes(rows, "lost")}
    assert "/e" in lost and "/missing" not in lost


@pytest.mark.parametrize("old_options", [["--raw"], []])
def test_a_copy_is_not_a_redirect(sg, serve, old_options):
    old = site_of(home="a b older", a="", b="") | {"/older": redirect("/b")}
    a = article("a", head='<link rel=canonical href="/a">')
    sg.crawl(serve(old), *old_options, store="old.h5")
    assert sg.crawl(serve(old | {"/a": a, "/b": a}), store="new.h5").of_kind("copy") == {"/b"}
    assert changes(sg.table("diff", "old.h5", "new.h5")) == {("merged", "/b", "/a")}
    assert redirect_map(sg, "diff", "old.h5", "new.h5") == {}


def test_a_page_that_now_asks_to_log_in_gets_no_rule_to_the_form(sg, serve):
    sg.crawl(serve(site_of(home="a", a="")), store="old.h5")
    new = site_of(home="a") | {"/a": redirect("/login"), "/login": LOGIN}
    assert "/login" in sg.crawl(serve(new), store="new.h5").of_kind("tool")
    assert changes(sg.table("diff", "old.h5", "new.h5")) == {("removed", "/a", None)}
    assert redirect_map(sg, "diff", "old.h5", "new.h5") == {"/a": ""}


def test_a_plan_takes_the_copies_along(sg, serve):
    sg.crawl(serve(blog()))
    (sg.folder / "plan.txt").write_text("move /a to /x\nmerge /b into /c\nremove /d\n")
    command = ("whatif", "site.h5", "plan.txt")
    assert changes(sg.table(*command), "moved", "merged", "removed", "added", "temporary") == {
        ("moved", "/a", "/x"),
        ("merged", "/b", "/c"),
        ("removed", "/d", None),
    }
    assert redirect_map(sg, *command) == {
        folder + name: target
        for name, target in (("a", "/x"), ("b", "/c"), ("d", ""))
        for folder in ("/", "/print/")
    }
