"""A sitemap that cannot be read hides orphans, so the crawl is incomplete."""

import gzip

import pytest

from harness import page
from servers import Reply


def xml(root, entry, origin, *paths):
    entries = "".join(f"<{entry}><loc>{origin}{path}</loc></{entry}>" for path in paths)
    return f"<{root}>{entries}</{root}>"


@pytest.fixture
def site(serve):
    server = serve({"/": page("/a", title="Home"), "/a": page("/"), "/orphan": page("/")})
    server.routes |= {
        "/robots.txt": f"Sitemap: {server.origin}/index.xml",
        "/index.xml": xml("sitemapindex", "sitemap", server.origin, "/pages.xml", "/posts.xml"),
        "/pages.xml": xml("urlset", "url", server.origin, "/", "/a"),
        "/posts.xml": xml("urlset", "url", server.origin, "/a", "/orphan"),
    }
    return server


FAULTS = {
    "503": lambda whole: Reply("Busy", 503),
    "403": lambda whole: Reply("No", 403),
    "cut off": lambda whole: whole[: whole.index("/orphan") - 8],
    "empty": lambda whole: Reply(""),
    "gzip cut off": lambda whole: Reply(gzip.compress(whole.encode())[:40]),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_it_is_named_and_nothing_counts_as_removed(sg, site, fault):
    assert "/orphan" in sg.crawl(site, store="old.h5").urls
    site.routes["/posts.xml"] = FAULTS[fault](site.routes["/posts.xml"])
    store = sg.crawl(site)
    assert store.figures["complete"] is False and "/posts.xml" in store.warnings
    assert all("orphan" not in path for path in store.urls)
    assert "removed" not in {row["change"] for row in sg.table("diff", "old.h5", "site.h5")}


def test_one_that_is_gone_hides_nothing(sg, site):
    del site.routes["/posts.xml"]
    assert sg.crawl(site).figures["complete"] is True


@pytest.mark.parametrize("outage", [None, page(title="Huoltotauko", body="Palaamme pian.")])
def test_an_outage_that_begins_among_the_sitemaps(sg, site, outage):
    def go_down(request):
        site.routes = lambda request: outage
        return outage

    site.routes["/posts.xml"] = go_down
    assert "every address now" in sg.fails("crawl", site.url, "-o", "site.h5")
