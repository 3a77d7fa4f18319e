"""Sections from the user's file and from a site's own taxonomy."""

import codecs
import json
import re

import pytest

from harness import page
from small_blog import TOPICS, Blog, column_of, link


def sections_of(sg, store="site.h5", *options):
    return column_of(sg, "section", store, *options)


@pytest.mark.parametrize(
    "topics, authors",
    [
        ("/category/{}/", "/author/{}/"),
        ("/rubrique/{}/", "/auteur/{}/"),
        ("/aihe/{}/", "/kirjoittaja/{}/"),  # In no list of words.
    ],
)
def test_posts_and_their_listings_fall_into_their_topics(sg, serve, topics, authors):
    blog = Blog(topics, authors)
    sg.crawl(serve(blog.routes))
    sections = sections_of(sg)
    assert {path: sections[path] for path in blog.topic_of} == blog.topic_of
    assert sections[topics.format("pipes") + "page/3/"] == "Pipes"
    assert sections["/blog/page/2/"] == "/blog/"


def breadcrumbs(topic):
    names = ["Home", "Shop", topic, f"Small {topic}", "This page"]
    crumbs = [{"@type": "ListItem", "item": {"name": name}} for name in names]
    data = json.dumps({"@type": "BreadcrumbList", "itemListElement": crumbs})
    return f'<SCRIPT type="application/ld+json">{data}</SCRIPT>'


def article_section(topic):
    data = json.dumps([{"@type": "NewsArticle", "articleSection": [topic, "Other"]}])
    return f'<script type="application/ld+json">{data}</script>'


def open_graph(topic):
    return f'<meta property="article:section" content=" {topic} ">'


@pytest.mark.parametrize("declare", [breadcrumbs, article_section, open_graph])
def test_declared_sections_take_the_place_of_dates(sg, serve, declare):
    topics = {f"/{2020 + n % 2}/0{1 + n % 4}/story-{n}": TOPICS[n % 3] for n in range(12)}
    routes = {path: page("/", body=declare(topic)) for path, topic in topics.items()}
    sg.crawl(serve({"/": page(*topics), **routes}))
    assert sections_of(sg) == {"/": "/", **topics}


def test_a_trail_of_plain_links(sg, serve):
    topics = {f"/item{n}.html": TOPICS[n % 3] for n in range(15)}
    hubs = {f"/{topic.lower()}.html": topic for topic in TOPICS}
    routes = {"/": page(*hubs, title="Acme")}
    for hub, name in hubs.items():
        items = [path for path, topic in topics.items() if topic == name]
        routes[hub] = page("/", *items, title=f"All {name} of Acme")
        routes |= {path: page("/", body=link(hub, name)) for path in items}
    sg.crawl(serve(routes))
    assert sections_of(sg) == {"/": "/", **topics, **hubs}


def test_submenus(sg, serve):
    topics = {f"/p{n}": TOPICS[n // 4] for n in range(12)}
    menu = ""
    for name in TOPICS:
        paths = [path for path, topic in topics.items() if topic == name]
        entries = "".join(f"<li>{link(path, f'Part {n}')}" for n, path in enumerate(paths))
        menu += f"<li><button>{name}</button><ul>{entries}</ul>"
    sg.crawl(serve({path: page(body=f"<ul>{menu}</ul>") for path in ["/", *topics]}))
    assert sections_of(sg) == {"/": "/", **topics}


def test_namespaces(sg, serve):
    spaces = {f"/doku.php?id={name}:p{n}": name for name in ("help", "team") for n in range(4)}
    sg.crawl(serve({"/": page(*spaces), **{path: page("/") for path in spaces}}))
    assert sections_of(sg) == {"/": "/", **spaces}


RULES = """# Our own parts
Über uns: ^/(about|careers)/

  Shop :  "^/products/"  # and its folders
'Press: all'：“^/news/$”
Shop:/tenders/
"""


@pytest.mark.parametrize(
    "content",
    [
        RULES.encode(),
        codecs.BOM_UTF8 + RULES.replace("\n", " \r\n").encode(),
        RULES.replace("uns: ", "uns:\u00a0").replace("\n", "\r").encode("utf-16"),
    ],
)
def test_the_users_own_sections(sg, demo_store, content):
    (sg.folder / "parts.txt").write_bytes(content)
    sections = sections_of(sg, demo_store, "--sections", "parts.txt")
    assert sections["/about/"] == sections["/careers/moulder.html"] == "Über uns"
    assert sections["/products/drainage/"] == sections["/tenders/"] == "Shop"
    assert sections["/news/"] == sections["/news/page-3.html"] == "Press: all"
    assert sections["/services/melting.html"] == "/services/"


def test_the_users_sections_reach_every_output(sg, demo_store):
    (sg.folder / "parts.txt").write_text("Buying: /tenders/|questionnaire\nNone: ^/nowhere/\n")
    option = ("--sections", "parts.txt")
    assert sg.table("audit", demo_store, "--check", "misfiled")
    assert sg.table("audit", demo_store, "--check", "misfiled", *option) == []
    result = sg.run("analyze", demo_store, "-o", "out", *option)
    assert "parts.txt: the section 'None' gets no page" in result.stderr
    for name in ("pages.csv", "site.gexf"):
        assert "Buying" in (sg.folder / "out" / name).read_text()


@pytest.mark.parametrize(
    "text, complaint",
    [
        ("A: /a/\nB /b/\n", "parts.txt:2: expected a name, a colon and a pattern"),
        ("https://example.org/blog/\n", "parts.txt:1: expected a name"),
        ("A: # to do\n", "parts.txt:1: expected a name"),
        ("\nFiles: *.pdf\n", "parts.txt:2: a section takes a regular expression"),
        ("# none\n", "parts.txt names no section"),
    ],
)
def test_a_faulty_file_of_sections(sg, demo_store, text, complaint):
    (sg.folder / "parts.txt").write_text(text)
    assert complaint in sg.fails("pages", demo_store, "--sections", "parts.txt", status=2)


def test_variants_go_with_their_original(sg, serve):
    """As in a store that has them as pages."""
    blog = Blog()
    for path in blog.topic_of:
        head = f'<link rel="canonical" href="{path}"><link rel="prev" href="/">'
        blog.routes[path] += head + link(f"{path}?view=1", "Reply")
        blog.routes[f"{path}?view=1"] = page(title=blog.titles[path], body=head + "A form")
    sg.crawl(serve(blog.routes), "--raw")
    sections = sections_of(sg)
    assert sections["/post-4/"] == sections["/post-4/?view=1"] == "Valves"
    assert column_of(sg, "role")["/post-4/"] == "content"


def test_a_blog_whose_addresses_are_all_queries(sg, serve):
    blog = Blog()

    def as_queries(text):
        text = re.sub(r"/post-(\d+)/", r"/?p=\1", text)
        text = re.sub(r"/(category|author)/(\w+)/", r"/?\1=\2", text)
        return re.sub(r"page/(\d+)/", r"&paged=\1", text.replace("/blog/", "/?page_id=5"))

    for n, (path, topic) in enumerate(blog.topic_of.items()):
        blog.routes[path] += "".join(link(f"/post-{(n + k) % 36}/", f"see {k}") for k in (6, 15))
        if n < 4:  # The blog's first page names the topic of each of its posts.
            blog.routes["/blog/"] += link(f"/category/{topic.lower()}/", topic)
    sg.crawl(serve({as_queries(path): as_queries(text) for path, text in blog.routes.items()}))
    sections, roles = column_of(sg, "section"), column_of(sg, "role")
    for path, topic in blog.topic_of.items():
        assert (sections[as_queries(path)], roles[as_queries(path)]) == (topic, "content")
    assert sections["/?author=ann"] == sections["/?author=ann&paged=2"] == "Author archives"
    assert sections["/?page_id=5"] == "/"


def test_communities_are_named_without_the_name_of_the_site(sg, serve):
    groups = {name: [f"/{name}{n}" for n in range(8)] for name in ("Pumps", "Valves")}
    routes = {"/": page("/Pumps0", "/Valves0", title="Acme: Home")}
    for name, paths in groups.items():
        routes |= {path: page(*paths, title=f"Acme: {name}") for path in paths}
    sg.crawl(serve(routes))
    sections = column_of(sg, "section")
    assert (sections["/Pumps3"], sections["/Valves3"]) == ("Pumps", "Valves")
