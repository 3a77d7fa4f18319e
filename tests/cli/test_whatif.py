"""whatif: the language of plans, and the site that a plan makes."""

import random

import pytest

from harness import ROOT, Sitegraph, Store, write_site
from migration_sites import article, changes

LINKS = {
    "/": ["/a.html", "/news/"],
    "/a.html": ["/b.html"],
    "/b.html": ["/c.html"],
    "/c.html": [],
    "/news/": ["/news/x.html", "/news/öl 1.html"],
    "/news/x.html": ["/a.html", "/missing.html"],
    "/news/öl 1.html": [],
}
OIL = "/news/%C3%B6l%201.html"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whatif")
    menu = '<nav><a href="/">Home</a></nav>{}'
    files = {
        path[1:] + "index.html" * path.endswith("/"): article(path, *links, frame=menu)
        for path, links in LINKS.items()
    }
    Sitegraph(folder).crawl(write_site(folder / "site", files))
    return folder / "site.h5"


@pytest.fixture
def whatif(sg, store):
    def run(plan, *options):
        write_site(sg.folder, {"plan.txt": plan})
        return sg.table("whatif", store, "plan.txt", *options)

    return run


def news_moved_to(folder):
    return {
        ("moved", path, path.replace("/news/", folder)) for path in ("/news/", "/news/x.html", OIL)
    }


SPELLINGS = [
    (
        {("removed", "/b.html", None), ("unreachable", "/c.html", "/c.html")},
        ["remove /b.html", "Delete page b.html", "- remove: https://example.org/b.html # old"],
    ),
    (
        {("removed", path, None) for path in ("/news/", "/news/x.html", OIL)},
        ["remove section /news/", "remove section /news", "remove /news/", "drop /news/*"],
    ),
    ({("removed", OIL, None)}, ['remove "/news/öl 1.html"', f"remove {OIL}"]),
    (
        {("merged", "/b.html", "/a.html"), ("shallower", "/c.html", "/c.html")},
        ["merge /b.html into /a.html", "merge /b.html -> /a.html", "merge;/b.html;/a.html;;"],
    ),
    (
        {("merged", "/b.html", "/a.html"), ("unreachable", "/c.html", "/c.html")},
        ["redirect /b.html to /a.html"],
    ),
    ({("moved", "/a.html", "/A.html")}, ["move /a.html to /A.html", "rename /a.html /A.html"]),
    (news_moved_to("/blog/"), ["move /news/ to /blog/", "rename section /news as /blog"]),
    (news_moved_to("/old/news/"), ["move /news/ under /old/", "move into /old:\n/news/*"]),
    (
        {("moved", f"/{name}.html", f"/x/{name}.html") for name in "abc"},
        [
            "move /a.html /b.html /c.html under /x/",
            "move /{name}.html to /x/{name}.html",
            "move /{name}.html under /x/",
        ],
    ),
    (news_moved_to("/news/old/"), ["move /news/* -> /news/old/*"]),
    (
        {("shallower", "/c.html", "/c.html")},
        [
            "add link / -> /c.html",
            "link / /c.html",
            "add-link /→/c.html “See C”",
            "add link to /c.html from /",
            "add link from / to /c.html",
            '"add link","/","/c.html"',
            "add menu /c.html",
            "add /c.html to the menu",
            "menu add /c.html",
        ],
    ),
    (
        {("deeper", path, path) for path in ("/a.html", "/b.html", "/c.html")},
        ["remove link / -> /a.html", "unlink / /a.html", "remove / -> /a.html"],
    ),
    (set(), ["# nothing yet", "unlink /news/x.html /missing.html", "remove menu entry /"]),
]


@pytest.mark.parametrize("expected, plans", SPELLINGS, ids=[plans[0] for _, plans in SPELLINGS])
def test_each_spelling_of_a_step(whatif, expected, plans):
    for plan in plans:
        rows = [row for row in whatif(plan) if not row["change"].startswith("lost-")]
        assert changes(rows) == expected, plan


def test_a_plan_as_people_save_it(whatif):
    clean = whatif("remove /b.html\nlink / /c.html\n")
    for plan in (
        "\ufeffremove /b.html\r\n\r\nlink\t/\t/c.html",
        "Spring relaunch\nAction,From,To\nremove,/b.html,\n,,\nlink,/,/c.html\n",
        '1. REMOVE\u00a0/b.html\n"link / /c.html"\n'.encode("utf-16"),
    ):
        assert whatif(plan) == clean


@pytest.mark.parametrize(
    "step, message",
    [
        ("remvoe /a.html", "did you mean 'remove'?"),
        ("remove /c.htlm", "the nearest is /c.html"),
        ("remove section /nwes/", "the nearest is /news/"),
        ("link / /b.html", "removed by the plan"),
        ("merge /a.html", "merge /page into /other"),
        ("merge /a.html into /a.html", "already"),
        ("move /a.html to /c.html", "/c.html is a page already"),
        ("remove page /", "start page"),
        ("unlink / /c.html", "has no link to"),
        ("remove menu /c.html", "no menu links to"),
        ("remove /a.html from /news/x.html", "write this step as"),
        ("move /{year}/{slug} to /{slug}", "no page matches /{year}/{slug}"),
        ("move /{slug}.html to /{slog}/", "{slog} stands for nothing"),
        ("add section /news", "/news/ is a page already"),
        ('remove section "Recipes"', "unknown section 'Recipes'"),
        ("/a.html /c.html", "begin the step with a verb"),
        ("remove /\udcf6l", "not UTF-8"),
    ],
)
def test_a_wrong_step_is_named_with_its_line(sg, store, step, message):
    write_site(
        sg.folder, {"plan.txt": f"remove /b.html\n\n{step}".encode(errors="surrogateescape")}
    )
    line = sg.fails("whatif", store, "plan.txt", "-o", "planned.h5")
    assert "plan.txt:3: " in line and message in line
    assert not (sg.folder / "planned.h5").exists()


def test_later_steps_build_on_earlier_ones(sg, whatif):
    plan = """move /news/ to /blog/
              add page /hub "The hub"
              link /blog/ /hub
              link /hub /blog/*
              merge /news/x.html into /hub
              move /c.html to /missing.html
              remove menu / in /blog/"""
    whatif(plan, "-o", "planned.h5")
    oil = OIL.replace("news", "blog")
    assert Store(sg, "planned.h5").edges == {
        ("/", "/a.html"): 1,
        ("/", "/blog/"): 1,
        ("/a.html", "/"): 1,
        ("/a.html", "/b.html"): 1,
        ("/b.html", "/"): 1,
        ("/b.html", "/missing.html"): 1,
        ("/missing.html", "/"): 1,
        ("/blog/", "/hub"): 2,
        ("/blog/", oil): 1,
        ("/hub", "/"): 1,
        ("/hub", "/a.html"): 1,
        ("/hub", "/missing.html"): 1,
        ("/hub", "/blog/"): 1,
        ("/hub", oil): 1,
    }


def random_step(chance, links, new_name):
    """A step of a plan, and the links of each page once it is taken."""
    page, other = chance.sample(sorted(links.keys() - {"/"}), 2)
    verb = chance.choice(["remove", "merge", "move", "link", "unlink"])
    if verb == "unlink" and links[page]:
        other = chance.choice(sorted(links[page]))
        return f"unlink {page} {other}", links | {page: links[page] - {other}}
    if verb in ("link", "unlink"):
        return f"link {page} {other}", links | {page: links[page] | {other}}
    successor = {"remove": None, "merge": other, "move": new_name}[verb]
    after = {}
    for source, targets in links.items():
        renamed = {successor if target == page else target for target in targets} - {None}
        after.setdefault(successor if source == page else source, set()).update(renamed)
    after.pop(None, None)
    return f"{verb} {page} {successor or ''}", after


@pytest.mark.parametrize("seed", range(3))
def test_a_random_plan_gives_the_graph_of_a_plain_model(sg, seed):
    chance = random.Random(seed)
    paths = [f"/{n}.html" for n in range(60)]
    links = {path: set(chance.sample(paths, 3)) for path in paths} | {"/": set(paths[:5])}
    files = {path[1:] or "index.html": article(path, *sorted(to)) for path, to in links.items()}
    sg.crawl(write_site(sg.folder / "site", files))
    plan = []
    for n in range(50):
        step, links = random_step(chance, links, f"/moved-{n}")
        plan.append(step)
    write_site(sg.folder, {"plan.txt": "\n".join(plan)})
    sg.run("whatif", "site.h5", "plan.txt", "-o", "planned.h5")
    planned = Store(sg, "planned.h5")
    assert planned.pages | planned.of_kind("orphan") == links.keys()
    assert {(link["source"], link["target"]) for link in planned.links} == {
        (source, target) for source, targets in links.items() for target in targets
    }


def test_the_planned_demo_site_is_a_store_like_any_other(sg, demo_store):
    command = ("whatif", demo_store, ROOT / "datasets/demo-plan.txt")
    rows = sg.table(*command, "-o", "planned.h5")
    assert ("lost-rank", "/pl/", "/pl/") in changes(rows)
    assert sg.table("diff", demo_store, "planned.h5") == rows
    before, after = sg.table(*command, "--figures")
    assert (before["greatest_depth"], after["greatest_depth"]) == (6, 4)
    assert after["edges"] == Store(sg, "planned.h5").figures["edges"]
    words = {
        r["url"]: r["words"] for r in sg.table("pages", "planned.h5", "--columns", "url,words")
    }
    assert words["/suppliers/haulage.html"] > 50
    assert "8 pages moved" in sg.run(*command, "--fail-on", "deeper", status=3).stdout


def test_the_crawl_is_never_replaced_by_its_plan(sg, store):
    write_site(sg.folder, {"plan.txt": "remove /b.html"})
    assert "would replace" in sg.fails("whatif", store, "plan.txt", "-o", store, status=2)


def test_sections_and_the_main_menu(sg, whatif):
    plan = """add section /guides/ "Guides"
              add section /guides/old/ "Old guides"
              move pages under /guides/:
                  /b.html  # a comment

                  /c.html
              move /news/ under /guides/old/
              add links from /c.html to:
                  /a.html "A"
                  /b.html
              set title /a.html "First"
              set menu /a.html /guides/ "All guides"
              set menu:
                  /guides/old/"""
    assert ("title", "/a.html", "/a.html") in changes(whatif(plan, "-o", "planned.h5"))
    planned = Store(sg, "planned.h5")
    menu = {(page, to) for page in planned.pages for to in ("/", "/guides/old/") if page != to}
    assert planned.edges.keys() == menu | {
        ("/", "/a.html"),
        ("/", "/guides/"),
        ("/", "/guides/old/news/"),
        ("/a.html", "/guides/b.html"),
        ("/guides/", "/guides/b.html"),
        ("/guides/", "/guides/c.html"),
        ("/guides/b.html", "/guides/c.html"),
        ("/guides/c.html", "/a.html"),
        ("/guides/c.html", "/guides/b.html"),
        ("/guides/old/", "/guides/old/news/"),
        ("/guides/old/news/", "/guides/old/news/x.html"),
        ("/guides/old/news/", "/guides/old" + OIL),
        ("/guides/old/news/x.html", "/a.html"),
    }


def test_an_error_in_a_list_names_its_own_line(sg, store):
    write_site(sg.folder, {"plan.txt": "remove:\n  /a.html\n  /c.htlm\n  /b.html"})
    assert "plan.txt:3: " in sg.fails("whatif", store, "plan.txt")
