"""The role of each page, and what the audit, the suggestions and the template rules make of it."""

import json
import random
from collections import Counter

import pytest

from harness import page, path_of
from small_blog import Blog, link, prose, roles_of


def findings(sg, *options):
    return {(r["check"], path_of(r["url"])): r for r in sg.table("audit", "site.h5", *options)}


def test_the_demo_site(sg, demo_store):
    roles = roles_of(sg, demo_store)
    assert Counter(roles.values()) == {
        "home": 1,
        "listing": 11,
        "pagination": 4,
        "utility": 4,
        "content": 66,
    }
    assert roles["/news/"] == roles["/products/drainage/"] == "listing"
    assert roles["/news/page-5.html"] == "pagination"
    assert roles["/privacy.html"] == roles["/pl/kontakt.html"] == "utility"
    assert roles["/news/2023/flood.html"] == roles["/contact/usa.html"] == "content"


def series(address, onward, title="Nowości", head=""):
    """A list at /lista/ and its later pages, with two articles on each."""
    paths = ["/lista/", *map(address, range(2, 5))]
    routes = {"/": page("/lista/", title="Start")}
    for n, path in enumerate(paths):
        items = [f"/a{n}x", f"/a{n}y"]
        body = link(paths[n + 1], onward) if n < 3 else ""
        routes[path] = page(*items, title=title, body=(head if n else "") + body)
        routes |= {item: page("/", title=f"On {item}") for item in items}
    return routes, set(paths[1:])


@pytest.mark.parametrize(
    "address, onward, head",
    [
        (lambda n: f"/lista/strona/{n}/", "…", ""),
        (lambda n: f"/lista/page{n}.html", "x", ""),
        (lambda n: f"/lista/?seite={n}", "x", ""),
        (lambda n: f"/lista/?start={20 * n}", "x", ""),
        (lambda n: f"/lista/?query-7-page={n}", "x", ""),
        (lambda n: f"/lista/{n}/", "Starsze wpisy", ""),
        (lambda n: f"/lista/index{n}.html", "»", ""),
        (lambda n: f"/lista/?after=c{n}f", "Load more", ""),
        (lambda n: f"/lista/?k=c{n}f", "Tovább", '<link rel="prev" href="/lista/">'),
    ],
)
def test_pagination_however_it_is_addressed(sg, serve, address, onward, head):
    routes, later = series(address, onward, head=head)
    sg.crawl(serve(routes))
    roles = roles_of(sg)
    assert {path for path, role in roles.items() if role == "pagination"} == later
    assert roles["/lista/"] == "listing"


@pytest.mark.parametrize("form", ["/?p={}", "/index.php?page={}", "/page-{}.html", "/part/{}/"])
def test_numbered_chapters_are_no_pagination(sg, serve, form):
    titles = ["Pumps", "Valves", "Pipes", "Seals", "Tools"]
    routes = {"/": page(form.format(1), title="Manual")}
    for n, title in enumerate(titles, 1):
        onward = f'<a rel="next" href="{form.format(n + 1)}">Next</a>' if n < 5 else ""
        routes[form.format(n)] = page("/", title=title, body=f'<link rel="prev" href="/">{onward}')
    sg.crawl(serve(routes))
    assert Counter(roles_of(sg).values()) == {"home": 1, "content": 5}


def test_schema_org_tells_what_an_address_does_not(sg, serve):
    def typed(name, *links):
        data = json.dumps({"@graph": [{"@type": "WebSite"}, {"@type": ["WebPage", name]}]})
        return page(*links, body=f'<script type="application/ld+json">{data}</script>')

    types = {"/a": "CollectionPage", "/b": "ContactPage", "/c": "BlogPosting"}
    routes = {path: typed(name) for path, name in types.items()}
    routes["/tag/luggage"] = typed("Product", "/c")
    routes["/tag/red"] = page("/c")
    sg.crawl(serve({"/": page(*routes), **routes}))
    assert roles_of(sg) == {
        "/": "home",
        "/a": "listing",
        "/b": "utility",
        "/c": "content",
        "/tag/luggage": "content",
        "/tag/red": "listing",
    }


def test_a_word_in_an_address_alone_decides_nothing(sg, serve):
    elements = [f"/tags/{name}.html" for name in ("a", "p", "div")]
    routes = {path: page("/", *elements) for path in elements}
    others = ["/guide/text/search.html", "/api/awt/Category.html", "/item/2019", "/shop/red-mug/"]
    routes |= {path: page("/") for path in others}
    routes["/shop/red-mug/"] = page("/img/red-mug.jpg", title="Red Mug")
    routes["/shop/"] = page(body=link("/shop/red-mug/", "Red Mug"))
    sg.crawl(serve({"/": page(*routes), **routes}))
    roles = roles_of(sg)
    assert {roles[path] for path in elements + others} == {"content"}


def test_attachments(sg, serve):
    attachments = {
        "/trip/img_0042/": page("/files/IMG_0042-300x200.jpg", title="IMG_0042"),
        "/trip/sunset/": page("/files/sunset.png", title="The sun sets"),
        "/?attachment_id=9": page(),
        "/wiki/Datei:Karte.png": page(),
    }
    pictures = "".join(link(path, "<img src=x>") for path in attachments)
    sg.crawl(serve({"/": page("/trip/"), "/trip/": page(body=pictures), **attachments}))
    assert roles_of(sg) == {
        "/": "home",
        "/trip/": "content",
        **dict.fromkeys(attachments, "attachment"),
    }


def test_an_edge_list_has_roles_and_sections(sg, serve):
    blog = Blog()
    sg.crawl(serve(blog.routes))
    crawled = roles_of(sg)
    sg.run("export", "site.h5", "-o", "edges.csv")
    sg.run("import", "edges.csv", "-o", "edges.h5")
    assert roles_of(sg, "edges.h5") == crawled
    assert Counter(crawled.values()) == {"home": 1, "content": 36, "listing": 8, "pagination": 22}
    sizes = {row["section"]: row["pages"] for row in sg.table("sections", "edges.h5")}
    assert sizes["/category/pumps/"] == 12 + 3


def test_the_audit_is_about_articles_and_not_about_pagers(sg, serve):
    posts = [f"/post-{n}/" for n in range(16)]
    lists = ["/blog/", *(f"/blog/page/{n}/" for n in range(2, 9))]
    generator = random.Random(1)
    routes = {"/": page("/blog/", title="Home")}
    for n, path in enumerate(lists):
        routes[path] = page(*posts[2 * n : 2 * n + 2], *lists[n + 1 : n + 2], title="Blog")
    routes |= {path: page("/", title=path, body=prose(generator)) for path in posts}
    sg.crawl(serve(routes))
    found = findings(sg, "--skip", "bottleneck")
    assert not any("/page/" in path for _, path in found)
    assert [path for path in posts if ("deep-page", path) in found] == posts[6:]
    assert found["deep-page", posts[-1]]["detail"].endswith("by way of /blog/page/8/")
    links = sg.table("suggest", "site.h5")
    assert links and not any("/page/" in row["source"] + row["target"] for row in links)


def test_what_listings_quote_is_not_template(sg, serve):
    """Here they quote whole posts, and a post's own text would be lost with theirs."""
    blog = Blog()
    twin = "/copy-of-post/"
    blog.routes[twin] = blog.routes["/post-5/"].replace("<title>", "<title>Copy of ")
    blog.routes[twin] += "<footer>Printed</footer>"
    blog.routes["/"] += link(twin, "A copy")
    sg.crawl(serve(blog.routes))
    assert set(findings(sg, "--check", "duplicate-content")) == {("duplicate-content", twin)}


def test_pagers_are_template_links_and_listed_posts_are_not(sg, serve):
    blog = Blog()
    sg.crawl(serve(blog.routes))
    rows = sg.table("links", "site.h5", "--columns", "source,target,template")
    assert {row["template"] for row in rows if "/page/" in row["target"]} == {True}
    listed = [r for r in rows if "/post-" in r["target"] and "/post-" not in r["source"]]
    assert len(listed) == 3 * 36 and not any(row["template"] for row in listed)


def test_listings_of_nearly_the_same_posts_are_no_copies(sg, serve):
    blog = Blog()
    blog.add_listing("/category/best/", "Best", list(blog.topic_of)[:4])
    blog.add_listing("/category/single/", "Single", ["/post-9/"])
    blog.routes["/"] += link("/category/best/", "Best") + link("/category/single/", "Single")
    sg.crawl(serve(blog.routes))
    assert findings(sg, "--check", "duplicate-content") == {}


def test_a_site_that_is_all_noindex_is_audited_all_the_same(sg, serve):
    routes = {"/": page("/a", "/b", title="Home")}
    noindex = '<meta name="robots" content="noindex">'
    routes["/a"] = routes["/b"] = page("/", title="Tea")
    sg.crawl(serve({path: text + noindex for path, text in routes.items()}))
    assert ("duplicate-title", "/a") in findings(sg)


@pytest.mark.parametrize("listing", ["/?searchtags=tea", "/?filter_tag=tea", "/log?month=203103"])
def test_a_listing_by_the_name_of_its_parameter(sg, serve, listing):
    routes = {"/": page(listing, "/b", "/c", title="Home"), listing: page("/a", title="Tea")}
    sg.crawl(serve(routes | {path: page("/", title=path) for path in ("/a", "/b", "/c")}))
    assert roles_of(sg)[listing] == "listing"
