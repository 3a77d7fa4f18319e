"""diff --plan: each kind of step on a site that was left alone, built right, and built wrongly."""

import resource

import pytest

from harness import Sitegraph
from migration_sites import prose
from servers import Reply, Server, redirect

PLAN = """\
remove /old-offer
merge /faq into /help
move /news/{slug} to /blog/{slug}
move /team to /people
add page /team "Join the team"
add section /guides/ "Guides"
move /care under /guides/
set title /help "Help centre"
add link /help -> /shop "Our range"
remove link /shop -> /dead
add menu /help
remove menu /terms
"""
MENU_PLAN = 'set menu /help "Support" /shop\n'

OLD_MENU = {"/shop": "Shop", "/terms": "Terms"}
NEW_MENU = {"/shop": "Shop", "/help": "Help"}


def site(menu, pages):
    """Routes. A page is its title, the seed of its text, and its links with their anchors."""

    def anchors(links):
        return "".join(f'<a href="{url}">{anchor}</a> ' for url, anchor in links.items())

    def html(title, seed, links={}):
        frame = f"<nav>{anchors({'/': 'Home'} | menu)}</nav>"
        return f"<title>{title}</title>{frame}<main><p>{prose(seed)}</p>{anchors(links)}</main>"

    listed = {path: "more" for path, page in pages.items() if isinstance(page, tuple)}
    routes = pages | {"/": ("Home", "home", listed)}
    return {path: html(*page) if isinstance(page, tuple) else page for path, page in routes.items()}


OLD = {
    **{f"/{name}": (name, name) for name in ("old-offer", "faq", "help", "team", "care", "terms")},
    **{f"/news/{name}": (name, name) for name in ("one", "two", "three")},
    "/shop": ("shop", "shop", {"/dead": "dead"}),
}
RIGHT = {
    **{f"/blog/{name}": (name, name) for name in ("one", "two", "three")},
    **{f"/news/{name}": redirect(f"/blog/{name}") for name in ("one", "two", "three")},
    "/old-offer": Reply(status=410),
    "/faq": redirect("/help"),
    "/people": ("team", "team"),
    "/team": ("Join the team | Firm", "join"),
    "/guides/": ("Guides | Firm", "guides", {"/guides/care": "Care"}),
    "/guides/care": ("care", "care"),
    "/care": redirect("/guides/care"),
    "/help": ("Help centre | Firm", "help", {"/shop": "See our range"}),
    "/shop": ("shop", "shop"),
    "/terms": ("terms", "terms"),
}
WRONG = {path: page for path, page in RIGHT.items() if not path.startswith("/guides/")} | {
    "/old-offer": redirect("/"),
    "/faq": redirect("/shop"),
    "/news/one": redirect("/blog/one", 302),
    "/news/two": Reply(status=404),
    "/how-to/": ("Guides | Firm", "guides"),
    "/how-to/care": ("care", "care"),
    "/care": redirect("/how-to/care"),
    "/team": ("Jobs", "join"),
    "/help": ("Support", "help", {"/shop": "here"}),
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """Runs sitegraph in a folder with the plans, old.h5, and the stores of what was built."""
    sg = Sitegraph(tmp_path_factory.mktemp("built"))
    (sg.folder / "plan.txt").write_text(PLAN)
    (sg.folder / "menu.txt").write_text(MENU_PLAN)
    replay = "--urls", "old.h5"
    for name, routes, options in (
        ("old", site(OLD_MENU, OLD), ()),
        ("right", site(NEW_MENU, RIGHT), replay),
        ("wrong", site(NEW_MENU | {"/people": "People"}, WRONG), replay),
        ("part", site(NEW_MENU, RIGHT), ("--exclude", "/blog/")),
        ("menu", site({"/help": "Support", "/shop": "Shop"}, OLD), ()),
    ):
        server = Server(routes)
        sg.crawl(server, *options, store=f"{name}.h5")
        server.stop()
    return sg


def check(sg, name, *options, plan="plan.txt"):
    columns = "--columns", "line,status,differences"
    rows = sg.table("diff", "old.h5", f"{name}.h5", "--plan", plan, *columns, *options)
    return {row["line"]: (row["status"], row["differences"] or "") for row in rows}


def statuses(steps):
    return [status for status, _ in steps.values()]


def test_an_untouched_site_misses_every_step(built):
    assert statuses(check(built, "old")) == ["missing"] * 12
    said = built.run("diff", "old.h5", "old.h5", "--plan=plan.txt", "--fail-on=plan", status=3)
    assert "0 of 12 steps done" in said.stderr


def test_the_site_that_was_planned_passes(built):
    built.run("whatif", "old.h5", "plan.txt", "-o", "planned.h5")
    for name in "right", "planned":
        assert statuses(check(built, name, "--fail-on", "plan")) == ["done"] * 12


def test_each_departure_is_named(built):
    steps = check(built, "wrong")
    assert {line: text for line, (status, text) in steps.items() if status != "done"} == {
        1: "/old-offer redirects to /",
        2: "/faq redirects to /shop",
        3: "/news/one redirects with 302, not 301; "
        "/news/two does not redirect (HTTP 404 Not Found)",
        5: '/team has the title "Jobs"',
        6: "/guides/ is at /how-to/ instead",
        7: "/guides/care is at /how-to/care instead; /how-to/ has no link to /how-to/care",
        8: '/help has the title "Support"',
        9: 'the text link from /help to /shop reads "here"',
    }
    assert set(statuses(steps)) == {"done", "done differently"}


def test_pages_that_were_not_crawled_or_chosen_get_no_verdict(built):
    assert check(built, "part")[3][0] == "not crawled"
    assert check(built, "wrong", "--include", "/three") == {n: ("done", "") for n in (3, 11, 12)}


def test_a_new_main_menu(built):
    assert {name: check(built, name, plan="menu.txt")[1] for name in ("menu", "old", "wrong")} == {
        "menu": ("done", ""),
        "old": ("missing", "the menu lacks /help; the menu still has /terms"),
        "wrong": ("done differently", 'the menu calls /help "Help"; the menu also has /people'),
    }


def test_options_and_plans_that_cannot_be_followed(built):
    assert "--plan" in built.fails("diff", "old.h5", "right.h5", "--fail-on=plan", status=2)
    assert "choose one" in built.fails("diff", "a", "b", "--plan=x", "--summary", status=2)
    assert "plan.txt:1: " in built.fails("diff", "right.h5", "old.h5", "--plan=plan.txt")


@pytest.mark.parametrize("option", ["--output", "--redirect-map"])
def test_a_full_disk_leaves_the_earlier_file(built, option):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (built.folder / "out.csv").write_text("earlier")
    before = set(built.folder.iterdir())
    words = "diff", "old.h5", "right.h5", "--plan=plan.txt", option, "out.csv"
    assert "out.csv" in built.run(*words, status=1, preexec_fn=fill_disk).stderr
    assert (built.folder / "out.csv").read_text() == "earlier"
    assert set(built.folder.iterdir()) == before
