"""A site that answers, but is not itself, is lost: nothing is replaced and nothing is reported."""

import itertools
import secrets
import signal
import threading
import uuid

import pytest

from harness import page, wait_for
from servers import Reply, redirect
from watching import TENDER, Watched, paragraphs

COUNT = 150


def site_of(shape):
    """Pages in a tree, or in a chain of which an outage shows only one wrong answer."""
    paths = ["/", *(f"/p{n}" for n in range(1, COUNT))]
    spread = {"tree": 4, "chain": 1}[shape]
    return {
        path: page("/", *paths[spread * n + 1 : spread * n + spread + 1], title=f"Page {n}")
        for n, path in enumerate(paths)
    }


LOGIN = page("/help", title="Sign in", body="<form><input name=n><input type=password></form>")


def sent_to(target, status, html):
    def answer(request):
        if request.path.startswith(target.split("?")[0]):
            return html
        return redirect(target.format(request.path), status)

    return answer


def always(reply):
    return lambda request: reply


OUTAGES = {
    "maintenance": always(page(title="Down for maintenance", body="We will be back soon.")),
    "maintenance, by the title alone": always(page("/", title="Maintenance | Foundry", body="Hm")),
    "in an unknown language": always(page("/", title="Huoltotauko", body="Palaamme pian.")),
    "challenge": lambda r: page(title="Just a moment...", body=f"Ray ID: {secrets.token_hex(8)}"),
    "unknown, with an id": lambda r: page(
        title="Hetki", body=f"Odota hetki {secrets.token_hex(8)}"
    ),
    "unknown, with an id in the title": lambda r: page(
        "https://cdn.invalid/", title=f"Hetki {uuid.uuid4()}", body=f"Odota hetki {uuid.uuid4()}"
    ),
    "202": always(Reply(page(), 202)),
    "empty": always(Reply("")),
    "JSON": always(Reply('{"error": "down"}', headers={"Content-Type": "application/json"})),
    **{str(status): always(Reply("No", status)) for status in (400, 404, 405, 451, 999)},
    "301": sent_to("/maintenance", 301, page(title="Hups", body="Palaamme pian.")),
    "302": sent_to("/huolto", 302, page(title="Hups", body="Palaamme pian.")),
    "expired session": sent_to("/login?next={}", 302, LOGIN),
    "welcome": lambda r: page(title="Welcome to nginx!") if r.path == "/" else None,
}


def fail_after(server, routes, count, outage):
    numbers = itertools.count()

    def answer(request):
        is_up = next(numbers) < count
        return (
            routes.get(request.path) if is_up or request.path == "/robots.txt" else outage(request)
        )

    server.routes = answer


@pytest.mark.parametrize("name", OUTAGES)
def test_the_good_store_is_kept(sg, serve, name):
    for shape, count in ("tree", 0), ("tree", 100), ("chain", 100):
        routes = site_of(shape)
        server = serve(routes)
        sg.crawl(server, "--restart")
        good = (sg.folder / "site.h5").read_bytes()
        fail_after(server, routes, count, OUTAGES[name])
        message = sg.run("crawl", server.url, "-o", "site.h5", status=1).stderr
        assert (sg.folder / "site.h5").read_bytes() == good
        if count:
            assert "every address now" in message and "--resume" in message
            partial = sg.table("pages", "site.partial.h5", "--nodes", "all")
            assert {row["kind"] for row in partial} == {"page", "skipped"}
            server.routes = routes
            store = sg.crawl(server, "--resume")
            assert set(store.urls) == store.pages == set(routes)
            assert {row["title"] for row in store.urls.values()} == {
                f"Page {n}" for n in range(COUNT)
            }


@pytest.mark.parametrize(
    "name", [name for name in OUTAGES if "unknown" not in name and name != "302"]
)
def test_a_first_crawl_names_the_placeholder(sg, serve, name):
    server = serve({})
    fail_after(server, {}, 0, OUTAGES[name])
    assert server.origin in sg.fails("crawl", server.url, "-o", "site.h5")
    assert not list(sg.folder.iterdir())


@pytest.mark.parametrize("name", ["maintenance", "in an unknown language", "expired session"])
def test_several_start_urls_keep_the_store_too(sg, serve, name):
    server = serve(site_of("tree"))
    starts = [f"{server.url}p{n}" for n in range(5, 12)]
    sg.crawl(server, *starts)
    fail_after(server, {}, 0, OUTAGES[name])
    sg.crawl(server, *starts, status=1)


def test_the_monitor_says_down_and_up_and_nothing_else(sg, serve):
    site = Watched(sg, serve, {"/a": paragraphs(TENDER), "/b": "Sand", "/c": "Coke"})
    site.once()
    for name, outage in OUTAGES.items():
        fail_after(site.server, {}, 0, outage)
        assert site.once() == ["site-down /"], name
        site.server.routes = site.reply
        assert site.once() == ["site-up /"], name


NEW = {"/": page("/new/a", "/new/b", title="New"), "/new/a": page("/"), "/new/b": page("/")}

RELAUNCHES = {
    "new addresses": (NEW, lambda r: NEW.get(r.path)),
    "old addresses go to the start": (NEW, lambda r: NEW.get(r.path, redirect("/"))),
    "one page": (
        {"/"},
        lambda r: page(title="Garden maintenance", body="Call us.")
        if r.path == "/"
        else redirect("/"),
    ),
}


@pytest.mark.parametrize("name", RELAUNCHES)
def test_a_relaunch_gets_through(sg, serve, name):
    server = serve(site_of("tree"))
    sg.crawl(server)
    (sg.folder / "site.h5").replace(sg.folder / "old.h5")
    paths, server.routes = RELAUNCHES[name]
    store = sg.crawl(server, "--previous", "old.h5", "--urls", "old.h5")
    assert store.pages == set(paths) and store.figures["complete"] is True


@pytest.mark.parametrize("answer", [None, redirect("/login", 302), page(title="Sold out")])
def test_a_long_run_of_odd_answers_from_a_healthy_site_is_no_outage(sg, serve, answer):
    odd = {f"/old/{n}": answer for n in range(200)}
    server = serve({"/": page("/a", *odd, title="Home"), "/a": page("/"), "/login": LOGIN, **odd})
    assert sg.crawl(server).figures["complete"] is True
    assert server.paths.count("/") + server.paths.count("/a") <= 8


def themed(body, *links):
    """Every page has the same title and menu."""
    return page("/", "/p1", "/p2", *links, title="Foundry", body=f"<p>{body}</p>")


def test_a_placeholder_with_the_title_and_menu_of_the_site(sg, serve):
    routes = {f"/p{n}": themed(f"Casting{n} weighs {n}kg and costs {n}0") for n in range(60)}
    routes["/"] = themed("We make castings of grey iron", *list(routes)[3:4])
    routes["/p3"] = themed("All our castings", *routes)
    server = serve({})
    fail_after(server, routes, 40, always(themed("Pardon the dust, dear visitor")))
    assert "every address now" in sg.fails("crawl", server.url, "-o", "site.h5")
    server.routes = routes
    assert sg.crawl(server, "--resume").pages == set(routes)


@pytest.mark.parametrize("count", [4, 30])
def test_an_outage_that_a_slow_page_outlasts(sg, serve, count):
    """So the last answer of the crawl is a good one."""

    def go_down(request):
        server.routes = {}
        return None

    routes = {f"/p{n}": page("/", title=f"Page {n}") for n in range(count)}
    routes["/"] = page(*routes, "/slow", "/last", title="Home")
    routes["/slow"] = page("/", title="Slow")
    routes["/last"] = page("/really-last", title="Last")
    server = serve(routes)
    sg.crawl(server)
    server.requests.clear()
    others = set(routes)
    routes["/last"] = Reply(routes["/last"], when=lambda: others <= set(server.paths), delay=0.1)
    routes["/slow"] = Reply(routes["/slow"], when=lambda: not server.routes, delay=0.1)
    routes["/really-last"] = go_down
    assert "every address now answers HTTP 404" in sg.fails("crawl", server.url, "-o", "site.h5")


@pytest.mark.parametrize(
    "title",
    [
        "Boiler repair and planned maintenance",
        "Tools for maintenance teams",
        "One Moment Photography",
        "Be Right Back Podcast",
    ],
)
def test_a_site_of_one_page_may_have_such_words_in_its_name(sg, serve, title):
    assert sg.crawl(serve({"/": page(title=title)})).pages == {"/"}


def test_a_small_site_whose_pages_are_mostly_footer_may_change(sg, serve):
    def gallery(footer):
        paths = ["/", "/dogs", "/cats", "/owls"]
        words = " ".join(f"word{n}" for n in range(80))
        return {path: page(*paths, title=path, body=f"{words} {footer}") for path in paths}

    server = serve(gallery("Winter"))
    sg.crawl(server)
    server.routes = gallery("Spring is here")
    assert len(sg.crawl(server).pages) == 4


@pytest.mark.parametrize(
    "number, name, answers",
    [
        (signal.SIGINT, "404", 4),
        (signal.SIGKILL, "404", 4),
        (signal.SIGKILL, "maintenance, by the title alone", 1),
        (signal.SIGKILL, "in an unknown language", 3),
        (signal.SIGKILL, "unknown, with an id", 1),
    ],
)
def test_a_crawl_that_is_stopped_as_an_outage_begins(sg, serve, number, name, answers):
    routes, stopped, waiting = site_of("tree"), threading.Event(), threading.Event()
    numbers = itertools.count()

    def outage(request):
        if next(numbers) >= answers:
            waiting.set()
            stopped.wait(30)
        return OUTAGES[name](request)

    server = serve({})
    fail_after(server, routes, 30, outage)
    with sg.start("crawl", server.url, "-o", "site.h5", "--concurrency", 1) as process:
        wait_for(waiting.is_set)
        process.send_signal(number)
        process.communicate()
    stopped.set()
    server.routes = routes
    store = sg.crawl(server, "--resume")
    assert store.pages == set(routes)
    assert all(row["title"].startswith("Page ") for row in store.urls.values())


def test_one_page_in_unknown_wording_is_complete_only_if_nothing_hides_behind_it(sg, serve):
    card = page(title="Panimo", body="Oletko täysi-ikäinen?")
    gate = card + "<form method=post><input type=checkbox name=a><button>Kyllä</button></form>"
    contact = card + "<form method=post><textarea name=a></textarea><button>OK</button></form>"
    for routes, is_complete in [
        (always(card), False),
        (sent_to("/huolto", 302, card), False),
        ({"/": gate}, False),
        ({"/": contact}, True),
    ]:
        figures = sg.crawl(serve(routes)).figures
        assert (figures["nodes"], figures["complete"]) == (1, is_complete)
        assert is_complete or "age gate" in figures["incomplete_reason"]
    assert sg.crawl(serve(always(card)), "--raw").figures["complete"]
