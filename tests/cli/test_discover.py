"""discover, against sites, engines and a proxy on loopback."""

import json
import signal
from urllib.parse import parse_qs, urlsplit

import pytest

from harness import Store, page, path_of, wait_for
from servers import NO_ANSWER, RESET, Reply, redirect

NOTICE = page(title="Tender", body="<p>This tender has a deadline. Send your tender soon.</p>")
SEARCH = '<input type=hidden name=t value="a b"><input name=q><button>Search</button></form>'


def discover(sg, *words, query="tender"):
    words = [getattr(word, "url", word) for word in words]
    done = sg.run("discover", "--query", query, "-o", "d.h5", "--format", "json", *words)
    return json.loads(done.stdout), done.stderr


def urls_of(rows, kind="data"):
    return [row["url"] for row in rows if row["class"] == kind]


def searxng(*pages):
    def answer(request):
        number = int(parse_qs(urlsplit(request.path).query)["pageno"][0])
        urls = pages[number - 1] if number <= len(pages) else []
        body = json.dumps({"results": [{"url": url} for url in urls]})
        return Reply(body, headers={"Content-Type": "application/json"})

    return answer


def test_the_search_form_goes_first_and_its_pages_are_followed(sg, serve):
    first, second = "/find?t=a+b&q=tender", "/find?t=a+b&q=tender&page=2"
    server = serve(
        {
            "/": page("/about", body='<form action="/find?old=1">' + SEARCH),
            first: page("/n1", body=f'No tender? <a href="{second}">Next</a>'),
            second: page("/n2"),
            "/n1": NOTICE,
            "/n2": NOTICE,
            "/about": page(),
        }
    )
    rows, _ = discover(sg, server, "--concurrency", 1)
    assert server.paths == ["/", first, "/n1", second, "/n2", "/about"]
    assert [path_of(url) for url in urls_of(rows)] == ["/n1", "/n2"]
    assert "This tender has" in rows[0]["snippet"]
    assert Store(sg, "d.h5").pages == set(server.routes)


def test_a_numbered_pager_is_followed_past_titles_that_look_like_it(sg, serve):
    """One script serves the whole site, and each page of results links to all the others."""

    def answer(request):
        fields = parse_qs(urlsplit(request.path).query)
        if "q" not in fields:
            return NOTICE if fields else page("/about", body="<form>" + SEARCH)
        n = int(fields.get("p", [1])[0])
        result = f'<article><header><a href="/?id={n}">Lot {n + 1}</a></header></article>'
        pager = "".join(f'<a href="/?t=a+b&q=tender&p={p}">{p}</a> ' for p in range(2, 6))
        return page(body=result + pager)

    server = serve(answer)
    rows, _ = discover(sg, server, "--concurrency", 1, "--result-pages", 4)
    last_fields = [path.split("?")[-1].split("&")[-1] for path in server.paths]
    assert last_fields == "/ q=tender id=1 p=2 id=2 p=3 id=3 p=4 id=4 /about".split()
    assert len(urls_of(rows)) == 4


def test_a_resumed_discovery_sends_no_form_twice(sg, serve):
    other = serve({"/tender": page("/slow"), "/slow": NO_ANSWER})
    home = "<form action=/find>" + SEARCH
    server = serve({"/": home, "/find?t=a+b&q=tender": page(other.url + "tender")})
    with sg.start("discover", "--query", "tender", "-o", "d.h5", server.url) as discovery:
        wait_for(lambda: "/slow" in other.paths)
        discovery.send_signal(signal.SIGINT)
        assert discovery.wait() == 130
    other.routes["/slow"] = NOTICE
    assert urls_of(discover(sg, server, "--resume")[0]) == [other.url + "slow"]
    assert server.paths == [*server.routes] and other.paths == ["/tender", "/slow", "/slow"]


def test_the_query_is_encoded_as_the_page_demands(sg, serve):
    form = (
        "<form action=/w><select name=in><option value=a><option selected> all </select>"
        "<input type=checkbox name=no><input name=co placeholder=Szukaj></form>"
    )
    server = serve({"/": Reply(form, headers={"Content-Type": "text/html; charset=iso-8859-2"})})
    discover(sg, server, "--synonyms", "żeliwo,鉄", query="żeliwo NOT złom")
    assert set(server.paths) == {"/", "/w?in=all&co=%BFeliwo", "/w?in=all&co=%26%2337444%3B"}


def test_post_needs_its_option(sg, serve):
    home = "<form method=post action=/s>" + SEARCH
    server = serve({"/": home, "/s": redirect("/hits", 303), "/hits": page("/n"), "/n": NOTICE})
    rows, said = discover(sg, server)
    assert rows == [] and server.paths == ["/"] and "it uses POST; --post-forms sends it" in said
    assert urls_of(discover(sg, server, "--post-forms")[0]) == [server.origin + "/n"]
    posts = [(r.path, r.body) for r in server.requests if r.method == "POST"]
    assert posts == [("/s", b"t=a+b&q=tender")]


def test_no_other_form_is_ever_sent_and_each_is_named(sg, serve):
    elsewhere = serve({})
    forms = {
        "<form action=/a><input name=a><input type=password name=p>": "a): it asks for a password",
        "<form action=/contact><input name=q>": "q): it has another purpose ('contact')",
        "<form method=post role=search><input name=b><textarea></textarea>": "b): it asks for",
        "<form action=/c><input name=q><button>Newsletter abonnieren</button>": "('newsletter')",
        "<form action=/d><input name=s><input type=hidden name=add-to-cart value=1>": "('cart')",
        "<form action=/e method=post><input name=q>": "q): it has no search field",
        "<form action=/f><input name=city><button>Research</button>": "city): it has no search",
        "<form action=/g><input name=postcode><button>Find your bin day</button>": "postcode): it",
        f"<form action={elsewhere.url} role=search><input name=q>": "it goes to another site",
        "<form role=search><input id=live>": "without a name): it needs JavaScript",
        "<form><select name=lang><option>Tender</select>": "lang): its drop-down is no search",
        "<form method=post><select name=best><option>Tenders</select>": "best): its drop-down",
    }
    server = serve({"/": "</form>".join(forms)})
    said = discover(sg, server, "--post-forms")[1]
    assert server.paths == ["/"] and elsewhere.requests == []
    assert said.count(f"skipped a form on {server.url} (field ") == len(forms)
    assert [reason for reason in forms.values() if reason not in said] == []


FIELD = '<input name="ctl00$txtSearch" type="text" id="ctl00_txtSearch" value="Keywords...">'
LINK_BUTTON = """<a href="javascript:__doPostBack(&#39;ctl00$go&#39;,&#39;&#39;)">Search</a>"""


@pytest.mark.parametrize(
    "box, pressed",
    [
        (FIELD + "<input type=submit name=go value=Go>", {"go": ["Go"]}),
        (FIELD + "<input type=image name=go alt=Search>", {"go.x": ["0"], "go.y": ["0"]}),
        (FIELD + LINK_BUTTON, {"__EVENTTARGET": ["ctl00$go"]}),
        ("<input type=submit name=btnSearch value=x>" + FIELD, {"btnSearch": ["x"]}),
    ],
)
def test_the_search_of_a_form_that_wraps_the_page_is_sent(sg, serve, box, pressed):
    state = "/wEPDw+vote/login" * 1000
    home = f"""<form method=post action=./Contact.aspx id=aspnetForm>
        <input type=hidden name=__EVENTTARGET><input type=hidden name=__VIEWSTATE value={state}>
        <a href=/>Contact us</a><input name=txtUser><input type=password name=txtPassword>
        <input type=submit name=btnLogin value="Log in"><p>Contact: 0114 496 0100</p>{box}
        <p>Our newsletter</p><input name=txt2><input type=submit name=btn2 value=OK></form>"""
    server = serve({"/": home, "/Contact.aspx": page("/n"), "/n": NOTICE})
    rows, said = discover(sg, server, "--post-forms")
    assert urls_of(rows) == [server.origin + "/n"]
    (sent,) = [parse_qs(r.body.decode()) for r in server.requests if r.method == "POST"]
    assert sent == {"__VIEWSTATE": [state], "ctl00$txtSearch": ["tender"], **pressed}
    assert "txtUser): it asks for a password" in said and "txt2): it has another purpose" in said


def test_drop_downs_are_sent_beside_the_search(sg, serve):
    kinds = "<form action=/l><select name=k><option value=1>News<option value=2>Tenders</select>"
    years = "<form><select name=y><option>2031<option>2030</select></form>"
    posts_back = r"""<form method=post><input type=hidden name=__VIEWSTATE value=s>
        <select name=d onchange="setTimeout('__doPostBack(\'d\',\'\')', 0)">
        <option>All<option value=7>Tenders</select></form>"""
    routes = {
        "/": page("/list", "/asp", "/bins", body=f"{kinds}</form><form action=/s>{SEARCH}"),
        "/bins": "<form><select name=ward><option>North</select></form>",
        "/l?k=2": page("/l?id=5"),
        "/list": NOTICE + years,
        "/list?y=2030": page("/old"),
        "/asp": lambda request: page("/posted") if request.body else posts_back,
        **dict.fromkeys(
            ["/l?id=5", "/old", "/posted", "/list?y=2031", "/s?t=a+b&q=tender"], NOTICE
        ),
    }
    server = serve(routes)
    said = discover(sg, server, "--post-forms")[1]
    assert said.count("skipped") == 1 and "/bins (field ward): neither its page nor" in said
    assert set(server.paths) == set(routes)
    assert [r.body for r in server.requests if r.body] == [b"__EVENTTARGET=d&__VIEWSTATE=s&d=7"]


def test_robots_txt_holds_for_forms_and_for_other_hosts(sg, serve):
    rules = Reply("User-agent: *\nDisallow: /no", headers={"Content-Type": "text/plain"})
    other = serve({"/robots.txt": rules, "/yes": NOTICE})
    home = page(other.url + "no", other.url + "yes", body="<form action=/no>" + SEARCH)
    server = serve({"/robots.txt": rules, "/": home})
    discover(sg, server)
    assert server.paths == ["/"] and other.paths == ["/yes"]


def test_budgets_go_to_the_most_promising_hosts(sg, serve):
    dull, good = serve({}), serve(lambda request: page(*[f"/{c}" for c in "abcdef"]))
    server = serve({"/": page(dull.url, good.url + "tenders")})
    _, said = discover(sg, server, "--max-hosts", 2, "--max-host-pages", 3)
    assert dull.requests == [] and len(good.paths) == 3
    assert "--max-host-pages 3 left 4" in said and "--max-hosts left 1 host" in said


def test_engines_are_merged_widened_and_refined(sg, serve):
    """The notices share a template, in which only the month varies."""
    lines = {"May": "a deadline on", "June": "its deadline in", "July": "one deadline at"}
    notices = {
        f"/n{n}": page(
            title="Tender", body=f"<p>A tender, tender: {line} 9</p><div>Updated {month}"
        )
        for n, (month, line) in enumerate([*lines.items(), ("April", "no deadline by")])
    }
    site = serve({**notices, "/a": page("/b", body="Parks"), "/b": page(body="Lakes")})
    one, two, three, four = (site.origin + path for path in notices)
    engine = serve(searxng([one, two + "#top"], [three, site.origin + "/a"]))
    items = "".join(f"<item><link>{url}</link></item>" for url in (two, four))
    feed = serve(lambda request: f"<rss><channel>{items}</channel></rss>")
    template = feed.url + "?k={searchTerms}&x={other?}"
    options = ["--engine", engine, "--engine", template, "--place", "Kent", "--synonyms", "bid"]
    rows, said = discover(sg, *options)
    assert urls_of(rows) == [one, two, three, four] and len(site.paths) == 6
    assert feed.paths[:3] == [f"/?k={q}&x=" for q in ("tender%20Kent", "bid%20Kent")] + [
        "/?k=tender%20Kent%20deadline&x="
    ]
    assert "typical of the relevant pages: deadline\n" in said


def test_a_searxng_with_a_limiter_is_asked_for_results_and_backlinks(sg, serve):
    hub, site = serve({"/": page("/tender"), "/tender": NOTICE}), serve({"/": NOTICE})

    def answer(request):
        if not request.headers.get("Accept-Language"):
            return Reply(status=429)
        query = parse_qs(urlsplit(request.path).query)["q"][0]
        url = {"tender": site.url, f"link:{site.url}": hub.url}[query]
        results = [{"url": url, "content": "a\0b \ud83d \U0001f600 \\u0000", "id": 2**70}]
        failed = [["brave", "Suspended: too many requests"], ["google", "CAPTCHA"]]
        return json.dumps({"results": results, "unresponsive_engines": failed})

    rows, said = discover(sg, "--engine", serve(answer))
    assert set(urls_of(rows)) == {site.url, hub.url + "tender"}
    assert said.count("results of brave (Suspended: too many requests), google (CAPTCHA)") == 1


def test_an_atom_feed_gives_one_page_for_each_entry(sg, serve):
    site = serve(lambda request: NOTICE)
    entries = [
        f'<entry><link rel="self" href="{site.url}no"/><link href="{site.url}a?x&amp;y"/></entry>',
        f'<entry><link type="application/pdf" href="{site.url}no"/><link rel="alternate" '
        f'type="text/html" href="{site.url}b"/><link hreflang="de" href="{site.url}no"/></entry>',
        f'<entry xml:base="{site.url}"><source><link href="no"/></source><link href="c"/></entry>',
        '<entry><link href=""/></entry>',
        f'<a:entry xmlns:a="http://www.w3.org/2005/Atom"><a:link href="{site.url}d"/></a:entry>',
    ]

    def answer(request):
        first = int(parse_qs(urlsplit(request.path).query)["from"][0]) - 1
        body = f'<link href="{site.url}no"/>' + "".join(entries[first : first + 2])
        feed = f'<feed xmlns="http://www.w3.org/2005/Atom">{body}</feed>'
        return Reply(feed.encode("utf-16"), headers={"Content-Type": "application/atom+xml"})

    engine = serve(answer)
    discover(sg, "--engine", engine.url + "?from={startIndex}&q={searchTerms}")
    assert sorted(site.paths) == ["/a?x&y", "/b", "/c", "/d"]
    assert [path for path in engine.paths if path.endswith("tender")] == [
        f"/?from={n}&q=tender" for n in (1, 3, 5, 6)
    ]


def test_a_tiny_rate_is_a_long_wait(sg, serve):
    """The second engine is slow, so the first has had time to be asked again."""
    engine = serve(searxng([serve({}).url]))
    clock = serve(lambda request: Reply(status=403, when=lambda: engine.requests, delay=0.2))
    words = ["--engine", engine.url, "--engine", clock.url, "--rate", "1e-20"]
    with sg.start("discover", "--query", "tender", "-o", "d.h5", *words) as discovery:
        assert "403" in discovery.stderr.readline()
        discovery.kill()
    assert len(engine.requests) == 1


@pytest.mark.parametrize(
    "reply, words",
    [
        (Reply(status=403), "403 Forbidden"),
        (Reply(status=429), "429 Too Many"),
        (Reply(page()), "with HTML"),
        (Reply(b'<?xml version="1.0" encoding="EUC-JP"?><rss>\xff\xff</rss>'), "in JSON, RSS"),
        (Reply(""), "empty answer"),
        (RESET, "no answer"),
    ],
)
def test_a_failing_engine_is_named_and_the_rest_goes_on(sg, serve, reply, words):
    site, bad = serve({"/": NOTICE}), serve(lambda request: reply)
    rows, said = discover(sg, "--engine", bad, "--engine", serve(searxng([site.url])))
    assert urls_of(rows) == [site.url] and len(bad.requests) == 1
    assert "encod" not in said
    assert any(f":{bad.port} " in line and words in line for line in said.splitlines())
    sg.run("discover", "--query", "x", "--engine", bad.url, "-o", "none.h5", status=1)


def test_a_seed_that_has_moved_is_visited_whatever_the_budget(sg, serve):
    new = serve({"/": NOTICE})
    old = serve({"/": redirect(new.url)})
    assert urls_of(discover(sg, old, "--max-hosts", 1)[0]) == [new.url]


def test_a_seed_that_leads_to_no_page_has_a_reason(sg, serve):
    server = serve({"/": NOTICE, "/old": redirect("/gone")})
    assert "/old could not be read (it leads to no" in discover(sg, server, server.url + "old")[1]


def test_seeds_come_from_a_spreadsheet(sg, serve):
    one, two = serve({"/": NOTICE}), serve({"/": NOTICE})
    table = f"Town;Site\r\nA;{one.url};1\r\nB;127.0.0.1:{two.port}\r\n"
    (sg.folder / "towns.csv").write_text(table, encoding="utf-16")
    assert set(urls_of(discover(sg, "towns.csv")[0])) == {one.url, two.url}
    assert "nowhere to start" in sg.fails("discover", "--query", "x", "-o", "d.h5", status=2)


def test_a_public_site_leads_to_no_private_address_through_a_proxy(sg, serve):
    """The proxy answers by itself, so the address that makes the site public is never contacted."""
    private, named = serve({}), serve({})
    routes = {
        "http://town.test/": page(private.url + "tender", named.url + "tender", "/go"),
        "http://town.test/go": redirect(private.url + "moved"),
        named.url: page(),
    }
    proxy = serve(routes)
    route = ["--proxy", proxy.origin, "--resolve", "town.test:80:203.0.113.1", "--rate", 0]
    _, said = discover(sg, "http://town.test/", named, *route)
    asked = [request.path for request in proxy.requests]
    assert named.url + "tender" in asked and "http://town.test/go" in asked
    assert not any(path.startswith(private.url) for path in asked) and private.requests == []
    assert "2 URLs" in said and "private address" in said
