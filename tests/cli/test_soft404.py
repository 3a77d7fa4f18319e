"""A site's own answer for addresses that do not exist is a broken link, whatever its status."""

import itertools
import secrets

import pytest

from harness import page
from servers import in_turn, redirect

MENU = ("/", "/tea", "/errors")
ARTICLE = " ".join(f"cause{n} remedy{n}" for n in range(40))
REAL = {
    "/": page(*MENU, "/lost", "/old/lost.html", title="Home", body="Welcome to the shop."),
    "/tea": page(*MENU, title="Tea", body="Green and black."),
    "/errors": page(*MENU, title="Page not found", body=f"<h1>Page not found</h1>{ARTICLE}"),
}
TEASERS = itertools.cycle(["alder birch", "cedar elm", "fir hazel", "larch oak", "pine yew"])

ANSWERS = {
    "plain": lambda path: page(*MENU, title="Page not found", body="<h1>Page not found</h1>"),
    "relative links": lambda path: page("news/", "shop/", "help/", title="404", body="Sorry."),
    "in an unknown language": lambda path: page(*MENU, title="Hups", body="Sivua ei löydy."),
    "repeating the address": lambda path: page(title=f"{path}?", body=f"Ei sivua {path} täällä."),
    "changing each time": lambda path: page(
        *MENU, title="Hups", body=f"Sivua ei löydy. Katso {next(TEASERS)}. {secrets.token_hex(8)}"
    ),
    "the start page": lambda path: REAL["/"],
}


def site_with(answer, real=REAL):
    missing = ("/robots.txt", "/sitemap.xml")
    return lambda r: None if r.path in missing else real.get(r.path) or answer(r.path)


@pytest.mark.parametrize("name", ANSWERS)
def test_the_answer_for_unknown_addresses_is_broken(sg, serve, name):
    server = serve(site_with(ANSWERS[name]))
    store = sg.crawl(server)
    assert store.pages == set(REAL) and store.figures["complete"] is True
    broken = {path: row["reason"] for path, row in store.urls.items() if path not in REAL}
    assert broken == {"/lost": "soft 404", "/old/lost.html": "soft 404"}
    # If these were the last answers, a page is asked for again to rule out an outage.
    assert sorted(path for path in server.paths if path not in REAL) == sorted(broken)
    assert len(server.paths) <= 5 + 2
    findings = sg.table("audit", store.path, "--check", "broken-link")
    assert [(row["severity"], row["detail"][:8]) for row in findings] == [("error", "soft 404")] * 2


@pytest.mark.parametrize("title", ["Page not found", "Hups"])
def test_a_redirect_to_that_answer_is_broken(sg, serve, title):
    real = {**REAL, "/oops": page(*MENU, title=title, body="Try the menu.")}
    store = sg.crawl(serve(site_with(lambda path: redirect("/oops", 302), real)))
    assert store.pages == set(REAL) and store.urls["/oops"]["reason"] == "soft 404"
    (finding,) = sg.table("audit", store.path, "--check", "broken-link")
    assert finding["url"].endswith("/lost") and "after a redirect to /oops" in finding["detail"]


@pytest.mark.parametrize("target", ["/", "/tea"])
def test_a_real_page_that_unknown_addresses_are_sent_to_stays(sg, serve, target):
    store = sg.crawl(serve(site_with(lambda path: redirect(target, 302))))
    assert store.pages == set(REAL) and not store.of_kind("broken")


@pytest.mark.parametrize("form", ["/product/{}/", "/show.php?id={}"])
@pytest.mark.parametrize("title, gone", [("Product not found", [7]), ("Hups", [7, 8])])
def test_only_one_part_of_a_site_may_answer_so(sg, serve, form, title, gone):
    products = {form.format(n): page("/", title=f"Tea {n}", body="Tea.") for n in range(3)}
    real = {"/": page(*products, *map(form.format, gone), title="Home"), **products}
    sorry = page("/", title=title, body="Ask us.")
    store = sg.crawl(serve(site_with(lambda path: sorry if path[:4] == form[:4] else None, real)))
    assert store.pages == set(real) and store.of_kind("broken") == set(map(form.format, gone))


def test_raw_keeps_them_and_asks_for_no_unknown_address(sg, serve):
    """A good page comes last: after an odd answer, the crawl would check for an outage."""
    home = page("/lost", "/old/lost.html", "/errors", "/tea", title="Home")
    server = serve(site_with(ANSWERS["plain"], {**REAL, "/": home}))
    store = sg.crawl(server, "--raw", "--order", "bfs", "--concurrency", 1)
    assert store.pages == {*REAL, "/lost", "/old/lost.html"}
    assert len(server.requests) == 7


def test_a_script_that_serves_many_pages_is_asked_for_its_own_answer(sg, serve):
    """Its answer has no telling word, takes its title from the address, and times itself."""

    def wiki_page(name, text):
        clock = "0.009s at 12:00:59" if name == "Lost" else "0.004s at 12:01:00"
        return page("/", title=name, body=f"<p>{text}<p>Made in {clock}")

    def answer(path):
        name = path.removeprefix("/wiki?name=")
        return wiki_page(name, "Tyhjä sivu") if name != path else None

    pages = {f"/wiki?name=Tea{n}": wiki_page(f"Tea{n}", ARTICLE) for n in range(12)}
    real = {"/": page(*pages, "/wiki?name=Lost", title="Home"), **pages}
    store = sg.crawl(serve(site_with(answer, real)))
    assert store.pages == set(real) and store.of_kind("broken") == {"/wiki?name=Lost"}


@pytest.mark.parametrize("text", ["<h1>This topic does not exist yet</h1>", "Tätä sivua ei ole."])
def test_an_answer_that_came_without_its_text_is_requested_again(sg, serve, text):
    """DokuWiki sends such a page while another request rewrites its cache."""

    def wiki_page(path, content):
        return page("/", title=f"{path[1:]} [Wiki]", body=f"<p>Field Wiki<p>{content}")

    real = {
        "/": page("/lost", "/picture", title="Home", body="Welcome."),
        "/picture": wiki_page("/picture", '<img src="data:,">'),
    }
    lost = in_turn(wiki_page("/lost", ""), wiki_page("/lost", text))
    store = sg.crawl(serve(site_with(lambda path: wiki_page(path, text), {**real, "/lost": lost})))
    assert store.pages == set(real) and store.of_kind("broken") == {"/lost"}


def test_the_parts_that_are_probed_do_not_depend_on_the_order_of_pages(sg, serve):
    """More parts of the site have an answer of their own than a crawl asks for."""
    parts = "alder birch cedar elm fir hazel larch maple oak pine rowan spruce teak yew".split()

    def answer(path):
        part, slash, _ = path[1:].partition("/")
        return page("/", title=f"No such {part}wood", body="Ask us.") if slash else None

    def broken_after(order):
        real = {"/": page(*(f"/{part}/gone" for part in order), title="Home")}
        server = serve(site_with(answer, real))
        return sg.crawl(server, "--order", "bfs", "--concurrency", 1).of_kind("broken")

    assert broken_after(parts) == broken_after(parts[::-1]) == {f"/{p}/gone" for p in parts[:12]}


@pytest.mark.parametrize("form", ["/log?kind={}&fold=1", "/log?kind={}&page=2"])
def test_a_page_that_ignores_a_parameter_is_not_broken(sg, serve, form):
    def answer(path):
        kind = path.removeprefix("/log?kind=")[0]
        return page("/", title="Log", body=f"Changes to {kind}.") if kind in "ab" else None

    logs = {form.format("a"), form.format("b")}
    store = sg.crawl(serve(site_with(answer, {"/": page(*logs, title="Home")})))
    assert store.pages == {"/", *logs}
