"""The column `indexable`, its reason, and the view of those pages."""

from harness import page, path_of
from servers import redirect

NOINDEX = '<meta name="robots" content="noindex">'


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def reasons(sg, store, *options):
    rows = sg.table("pages", store.path, "--columns", "url,indexable,indexable_reason", *options)
    assert all(row["indexable"] == (row["indexable_reason"] is None) for row in rows)
    return {path_of(row["url"]): row["indexable_reason"] for row in rows}


def test_each_url_has_its_reason_and_the_view_keeps_the_indexable_pages(sg, serve):
    pages = {
        "/open": page("/", title="Open"),
        "/preview": page("/", title="Preview") + canonical("https://example.org/preview"),
        "/hidden": page("/", title="Hidden") + NOINDEX,
        "/variant": page("/", title="Variant", body="Other words") + canonical("/open"),
        "/reprint": page("/", title="Reprint") + canonical("https://example.org/story"),
        "/refresh": '<meta http-equiv="refresh" content="0;url=/open">',
        "/moved": redirect("/open"),
    }
    robots = {"/robots.txt": "User-agent: *\nDisallow: /private"}
    store = sg.crawl(serve({"/": page(*pages, "/gone", "/private"), **pages, **robots}))
    assert reasons(sg, store, "--nodes", "all") == {
        "/": None,
        "/open": None,
        "/preview": None,
        "/hidden": "noindex",
        "/variant": "canonical",
        "/reprint": "canonical",
        "/refresh": "redirect",
        "/moved": "redirect",
        "/gone": "broken",
        "/private": "robots.txt",
    }
    assert set(reasons(sg, store, "--nodes", "indexable")) == {"/", "/open", "/preview"}


def test_a_staging_site_has_no_indexable_page(sg, serve):
    store = sg.crawl(serve({"/": page("/a") + NOINDEX, "/a": page("/", title="A") + NOINDEX}))
    assert reasons(sg, store) == {"/": "noindex", "/a": "noindex"}
    assert "is indexable" in sg.fails("pages", store.path, "--nodes", "indexable")


def test_a_site_that_is_all_noindex_is_the_first_thing_to_fix(sg, serve):
    paths = [f"/{n}" for n in range(12)]
    hidden = {path: page("/", "/gone", title=f"Page {path}") + NOINDEX for path in paths}

    def findings(routes):
        rows = sg.table("audit", sg.crawl(serve(routes)).path)
        return [(row["check"], row["severity"], row["pages"]) for row in rows]

    assert findings({**hidden, "/": page(*paths) + NOINDEX})[0] == ("noindex-site", "error", 13)
    assert ("noindex-site", "warning", 12) in findings({**hidden, "/": page(*paths)})
    assert "noindex-site" not in str(findings({**hidden, "/": page("/0", "/1")}))
