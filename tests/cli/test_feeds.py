"""RSS and Atom as seeds, and as a source of links."""

import re
from urllib.request import urlopen

import pytest

from documents import atom, pdf, rss, served
from harness import page, path_of

NOTICE = page(title="Tender", body="<p>This tender has a deadline of 4 March 2131.</p>")
ANNOUNCEMENT = '<link rel="alternate" type="application/rss+xml" title="{}" href="{}">'


def discover(sg, seed):
    rows = sg.table("discover", seed, "--query", "tender", "-o", "d.h5")
    return [path_of(row["url"]) for row in rows if row["deadline"]]


@pytest.mark.parametrize("feed, content_type", [(rss, "text/html"), (atom, "application/xml")])
def test_a_feed_is_a_seed(sg, serve, feed, content_type):
    entries = feed(("Salt & grit", "/n?a=1&amp;b=2"), ("Bins&nbsp;", "/n.pdf"))
    bins = pdf(["Tender for bins"], ["Closing date: 4 March 2131"])
    routes = {"/n?a=1&b=2": NOTICE, "/n.pdf": served(bins)}
    server = serve({"/feed": served(f"\n{entries}", content_type), **routes})
    assert set(discover(sg, server.url + "feed")) == set(routes)


def test_the_base_of_an_entry_may_be_relative_or_have_no_path(sg, serve):
    server = serve({"/a/1": NOTICE, "/2": NOTICE})
    entry = '<entry xml:base="{}"><link href="{}"/></entry>'
    entries = entry.format("/a/", 1) + entry.format(server.origin, 2)
    server.routes["/feed"] = served(atom().replace("</feed>", entries + "</feed>"))
    assert set(discover(sg, server.url + "feed")) == {"/a/1", "/2"}


def test_the_feed_that_a_seed_announces_leads_to_notices(sg, serve):
    head = ANNOUNCEMENT.format("News", "/feed") + ANNOUNCEMENT.format("Comments", "/other")
    server = serve({"/": head + page(), "/feed": served(rss(("Salt", "/n"))), "/n": NOTICE})
    assert discover(sg, server.url) == ["/n"]
    assert server.paths == ["/", "/feed", "/n"]


def test_a_feed_adds_no_node_to_a_crawl(sg, serve):
    home = ANNOUNCEMENT.format("News", "/feed") + page()
    server = serve({"/": home, "/feed": served(rss(("Salt", "/n"))), "/n": NOTICE})
    assert sg.crawl(server).pages == {"/"} and server.paths == ["/"]
    figures = sg.crawl(server, "--documents").figures
    assert (figures["nodes"], figures["orphans"]) == (1, 1)


def test_the_feeds_of_wordpress_lead_to_its_latest_posts(sg, wordpress):
    with urlopen(wordpress.url + "feed/") as feed:
        links = re.findall(r"<item>.*?<link>(.*?)</link>", feed.read().decode(), re.DOTALL)
    latest = {path_of(link) for link in links}
    assert len(latest) == 10 and latest <= wordpress.posts.keys()
    for feed in "feed/", "feed/atom/", "feed/rdf/":
        store = sg.crawl(wordpress.url + feed, "--max-depth", 1, "--no-sitemaps", "--render=never")
        assert latest <= store.pages
