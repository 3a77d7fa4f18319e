"""Endless sites are cut off and named; large real ones are crawled whole."""

import calendar
import datetime
import itertools
import re
import secrets
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import pytest

from harness import page

REAL = {f"/real/{name}": f"/real/{after}" for name, after in zip("abcdefgh", "bcdefgha")}
FILTERS = {name: range(6) for name in ("colour", "size", "brand", "price", "stock", "sort")}
TODAY = datetime.date.today()


def repeating(path):
    return page("more/")


def relative_menu(path):
    return page(*(f"{name}/" for name in "about news shop jobs help team blog faq".split()))


def months(path):
    year, month = map(int, re.findall(r"\d+", path))
    steps = [divmod(year * 12 + month - 1 + step, 12) for step in (-1, 1, 12)]
    links = [f"/events?year={y}&month={m + 1}" for y, m in steps]
    return page(*links, title=f"{calendar.month_name[month]} {year}")


def days(path):
    day = datetime.date.fromisoformat(path.split("/")[2])
    return page(*(f"/agenda/{day + datetime.timedelta(step)}/" for step in (-1, 1)))


def facets(path):
    chosen = dict(parse_qsl(urlsplit(path).query))
    number = int(chosen.pop("page", 1))
    variants = [{**chosen, name: value} for name, values in FILTERS.items() for value in values]
    variants += [{**chosen, "page": number + 1}] if chosen and number < 5 else []
    return page(*("/shop?" + urlencode(sorted(variant.items())) for variant in variants))


def path_facets(path):
    names = [f"{name}-{value}" for name in FILTERS for value in range(2)]
    return page(*(f"{path}{name}/" for name in names if name not in path))


def tags(path):
    chosen = set(path.split("/")[2].split("+")) - {""}
    return page(*("/shop/" + "+".join(sorted(chosen ^ {tag})) for tag in "abcdefghijklmnop"))


def nested(path):
    return "".join(f'<a href="/{name}?next={quote(path, "")}">{name}</a>' for name in ("in", "up"))


def tokens(path):
    return "".join(f'<a href="/{name}?visit=1{secrets.token_hex(12)}">{name}</a>' for name in "xy")


TRAPS = {
    "repeating path": (repeating, "/more/", 20),
    "a repeating path": (relative_menu, "/menu/", 1500),
    "calendar": (months, f"/events?year={TODAY.year}&month=1", 1000),
    "endless calendar": (days, f"/agenda/{TODAY}/", 1000),
    "filter pages": (facets, "/shop", 3000),
    "path": (path_facets, "/shop/", 2000),
    "pagination": (lambda path: page(f"/list?page={int(path[11:]) + 1}"), "/list?page=1", 5100),
    "that multiply": (tags, "/shop/", 1500),
    "cut off a repeating path": (nested, "/in", 40),
    "changes at each visit": (tokens, "/x", 400),
}


def with_trap(trap, entrance):
    def site(request):
        if request.path in REAL:
            return page(REAL[request.path])
        if request.path in ("/robots.txt", "/sitemap.xml"):
            return None
        return page("/real/a", entrance) if request.path == "/" else trap(request.path)

    return site


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_is_cut_off_and_named(sg, serve, name):
    trap, entrance, most_requests = TRAPS[name]
    server = serve(with_trap(trap, entrance))
    store = sg.crawl(server)
    assert set(REAL) <= set(server.paths) and len(server.paths) < most_requests
    assert name in store.warnings and "--no-trap-guard" in store.warnings
    assert store.figures["complete"] is False


@pytest.mark.parametrize("name", TRAPS)
def test_a_trap_does_not_starve_the_rest_under_a_page_limit(sg, serve, name):
    server = serve(with_trap(*TRAPS[name][:2]))
    assert set(REAL) <= sg.crawl(server, "--max-pages", 150, "--concurrency", 1).pages


def test_the_guard_can_be_lifted(sg, serve):
    server = serve(with_trap(repeating, "/more/"))
    assert "/more" * 30 + "/" in sg.crawl(server, "--no-trap-guard", "--max-pages", 40).pages


def serve_fast(nginx, files):
    """Serves a table of pages with nginx, as Python would be too slow."""
    entries = "".join(f"'{url}' '{html}';" for url, html in files.items())
    nginx.start(
        f"""map_hash_max_size 262144; map_hash_bucket_size 512;
        map $request_uri $html {{ {entries} }}
        server {{
            listen 127.0.0.1:{nginx.port}; default_type text/html; keepalive_requests 100000;
            access_log off;
            location / {{ if ($html = "") {{ return 404; }} return 200 $html; }}
        }}"""
    )


def chain(urls):
    urls = ["/", *urls]
    return {url: page(*urls[i + 1 : i + 2]) for i, url in enumerate(urls)}


def dated_blog():
    months = [f"/{year}/{month:02}/" for year in range(2008, 2024) for month in range(1, 13)]
    posts = {
        month: [f"{month}{day:02}/post-{i}-{day}" for day in (3, 9, 27)]
        for i, month in enumerate(months)
    }
    return {
        **chain(months),
        **{m: chain(months)[m] + page(*posts[m]) for m in months},
        **{p: page() for ps in posts.values() for p in ps},
    }


def grid():
    cells = itertools.product(range(40), range(40))
    url = "/list?category={}&page={}".format
    return {
        "/": page(url(0, 0)),
        **{url(c, p): page(url((c + 1) % 40, p), url(c, (p + 1) % 40)) for c, p in cells},
    }


@pytest.mark.parametrize(
    "site",
    [
        lambda: chain(f"/index.php?id={n}" for n in range(20000)),
        lambda: chain(f"/archive/page/{n}/" for n in range(3000)),
        lambda: chain(f"/news?sort=new&lang=en&page={n}" for n in range(3000)),
        lambda: chain(f"/index.php?option=content&view=article&id={n}&item=3" for n in range(3000)),
        lambda: chain(
            f"/strip/{datetime.date(2015, 1, 1) + datetime.timedelta(n)}" for n in range(1500)
        ),
        lambda: chain(
            f"/read?lang={n // 600}&book={n // 30 % 20}&ch={n % 30}" for n in range(1800)
        ),
        dated_blog,
        grid,
    ],
)
def test_a_large_regular_site_is_no_trap(sg, nginx, site):
    files = site()
    serve_fast(nginx, files)
    crawl = sg.run("crawl", f"127.0.0.1:{nginx.port}", "-o", "site.h5")
    assert crawl.stdout.startswith(f"site.h5: {len(files):,} pages,") and crawl.stderr == ""
