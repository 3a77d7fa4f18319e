"""The audit of resources, indexing, pages' markup and languages, and the columns from markup."""

import shutil
from collections import Counter

import openpyxl
import pytest

import apps
from harness import ROOT, output_of, page, path_of, write_site
from servers import Reply, redirect

NOINDEX = '<meta name="robots" content="noindex">'
STATIC = ("--render", "never")


def file(body="x", media_type="image/png"):
    return Reply(body, headers={"Content-Type": media_type})


def article(name, *links, head="", body=""):
    """A page without a fault of its own."""
    anchors = "".join(f'<a href="{link}">To {link}</a> ' for link in links)
    text = " ".join(f"{name}{i}" for i in range(60))
    return (
        f'<!doctype html><html lang="en"><title>The page on {name}</title>{head}'
        f'<meta name="description" content="About {name}"><h1>{name}</h1>'
        f"<p>{text}</p>{body}{anchors}"
    )


def sitemap(server, *paths, inside=""):
    entries = "".join(f"<url><loc>{server.origin}{path}</loc>{inside}</url>" for path in paths)
    return f'<urlset xmlns:xhtml="http://www.w3.org/1999/xhtml">{entries}</urlset>'


def findings(sg, checks, store="site.h5"):
    rows = sg.table("audit", store, "--check", checks)
    return sorted((row["check"], row["severity"], path_of(row["url"])) for row in rows)


def assert_counts_equal_rows(sg, store):
    counted = Counter()
    for row in sg.table("audit", store):
        counted[row["check"], row["url"]] += row["pages"]
    assert counted == Counter((r["check"], r["url"]) for r in sg.table("audit", store, "--expand"))


def test_resources_are_asked_for_once_and_are_no_pages(sg, serve):
    head = '<link rel="stylesheet" href="/a.css"><script src="/app.js"></script>'
    body = """<img src="big.png" alt=""><img data-src="/lazy.png" alt="">
        <video src="/film.mp4"></video>
        <picture><source srcset="/1x.png, /2x.png 2x"><img src="/fallback.png" alt=""></picture>
        <div style="background: url('/inline.png')"></div><img src="/pixel.gif" width="1">"""
    routes = {
        "/": article("home", "/b", head=head, body=body),
        "/b": article("b", "/", head=head),
        "/a.css": file('@import "deep/b.css"; /* url(/commented.png) */', "text/css"),
        "/deep/b.css": file("@font-face { src: url(gone.woff2) }", "text/css"),
        "/big.png": file(bytes(600_000)),
        "/fallback.png": page(body="Sorry"),
        **{path: file() for path in ("/1x.png", "/inline.png", "/film.mp4")},
    }
    server = serve(routes)
    store = sg.crawl(server, *STATIC, "--max-pages", 2)
    assert set(store.urls) == {"/", "/b"} and store.figures["complete"]
    asked = Counter((r.method, r.path) for r in server.requests if r.path in server.paths)
    assert set(asked.values()) == {1}
    # Only a failure of HEAD, or HTML in place of a picture, is looked into with GET.
    assert {path for method, path in asked if ("GET", path) not in asked} == {
        *("/1x.png", "/big.png", "/film.mp4", "/inline.png")
    }
    assert not {"/commented.png", "/pixel.gif"} & set(server.paths)
    assert findings(sg, "broken-resource,large-image") == [
        *(("broken-resource", "error", f"/{name}") for name in ("2x.png", "app.js")),
        *(("broken-resource", "error", f"/{name}") for name in ("fallback.png", "lazy.png")),
        ("broken-resource", "warning", "/deep/gone.woff2"),
        ("large-image", "notice", "/big.png"),
    ]

    server.requests.clear()
    sg.run("analyze", server.url, "-o", "out", *STATIC, "--no-resources")
    assert set(server.paths) == {"/", "/b"}
    report = " ".join(output_of("pdftotext", sg.folder / "out/report.pdf", "-").split())
    assert "left out images, styles and scripts" in report


def test_mixed_content_is_an_error_where_browsers_block_it(sg):
    upgrade = '<meta http-equiv="Content-Security-Policy" content="upgrade-insecure-requests">'
    script = '<script src="http://cdn.test/a.js"></script>'
    files = {
        "index.html": article("home", "a.html", "b.html", "http://other.test/", head=script),
        "a.html": article("a", body='<img src="http://cdn.test/a.png" alt="">'),
        "b.html": article("b", head=upgrade + script),
    }
    sg.crawl(write_site(sg.folder / "site", files), *STATIC, "--base-url", "https://shop.test/")
    assert findings(sg, "mixed-content") == [
        ("mixed-content", "error", "/"),
        ("mixed-content", "warning", "/a.html"),
    ]


def test_indexing(sg, serve):
    menu = '<nav><a href="/tours">Tours</a><a href="/cart">Cart</a></nav>'
    links = "/old", "/sale", "/private/a", "/private/b", "/tea?ref=1", "/tea", "/mugs", "/Mugs"
    nofollow = '<a href="/unlisted" rel="nofollow">Unlisted</a>'
    canonical = '<link rel="canonical" href="/tea">'
    server = serve(
        {
            "/robots.txt": "User-agent: *\nDisallow: /private",
            "/": article("home", *links, body=menu + nofollow),
            "/tours": article("tours", "/", head=NOINDEX),
            "/cart": article("cart", "/", head=NOINDEX),
            "/old": redirect("/tea"),
            "/sale": redirect("/mugs", 302),
            "/unlisted": article("unlisted", "/"),
            **{path: article("tea", "/", head=canonical) for path in ("/tea", "/tea?ref=1")},
            **{path: article("mugs", "/") for path in ("/mugs", "/Mugs")},
        }
    )
    server.routes["/sitemap.xml"] = sitemap(server, "/", "/tours", "/old", "/mugs", "/Mugs")
    sg.crawl(server, *STATIC)
    expected = [
        ("blocked-but-linked", "notice", "/private/a"),
        ("internal-nofollow", "notice", "/unlisted"),
        ("link-to-copy", "notice", "/tea?ref=1"),
        ("link-to-redirect", "warning", "/old"),
        ("noindex-in-menu", "warning", "/tours"),
        ("noindex-in-sitemap", "warning", "/tours"),
        ("not-in-sitemap", "notice", "/unlisted"),
        ("redirect-in-sitemap", "warning", "/old"),
        ("temporary-redirect", "notice", "/sale"),
    ]
    assert findings(sg, ",".join(check for check, *_ in expected)) == expected
    assert [path.lower() for *_, path in findings(sg, "url-twins")] == ["/mugs"]
    assert_counts_equal_rows(sg, "site.h5")


def test_new_permalinks_are_one_finding_with_a_task_for_each_page(sg, serve):
    old = [f"/2024/{i % 12 + 1:02}/post-{i}/" for i in range(30)]
    new = [f"/{('tea', 'maps')[i % 2]}/post-{i}/" for i in range(30)]
    routes = {"/": article("home", *new, "/was"), "/was": redirect(new[0])}
    for i in range(30):
        routes |= {old[i]: redirect(new[i]), new[i]: article(f"post{i}", old[i - 1])}
    sg.run("analyze", serve(routes).url, "-o", "out", *STATIC)
    moved, renamed = sg.table("audit", "out/site.h5", "--check", "link-to-redirect")
    assert (moved["pages"], path_of(renamed["url"])) == (30, "/was")
    rows = sg.table("audit", "out/site.h5", "--check", "link-to-redirect", "--expand")
    notes = {path_of(row["page"]): row["note"] for row in rows if row["url"] == moved["url"]}
    assert notes == {new[i]: f"{old[i - 1]} > {new[i - 1]}" for i in range(30)}
    cells = str(list(openpyxl.load_workbook(sg.folder / "out/site.xlsx")["Tasks"].values))
    assert all(note in cells for note in notes.values())


def test_a_long_chain_is_one_finding_for_its_depth_and_one_for_its_single_links(sg):
    files = {f"{i}.html": page("/", f"{(i + 1) % 30}.html") for i in range(30)}
    sg.crawl(write_site(sg.folder / "site", {"index.html": page("0.html"), **files}))
    rows = sg.table("audit", "site.h5", "--check", "deep-page,single-inlink")
    assert [(r["check"], r["pages"]) for r in rows] == [("deep-page", 26), ("single-inlink", 29)]
    assert_counts_equal_rows(sg, "site.h5")


def test_a_broken_link_is_named_as_written_with_each_text(sg):
    links = '<a href="../Gone%20Page.html#top">First</a> <a href="../Gone%20Page.html">Second</a>'
    files = {"index.html": page("a/b.html"), "a/b.html": page(body=links)}
    sg.crawl(write_site(sg.folder / "site", files))
    (row,) = sg.table("audit", "site.h5", "--check", "broken-link", "--expand")
    assert (row["note"], row["written"]) == ("First | Second", "../Gone%20Page.html#top")


def test_faults_on_the_page(sg):
    logo = '<a href="/"><img src="/logo.png"></a>'
    named = '<a href="/" aria-label="Home"></a><img src="/logo.png" alt="">'
    data = '<script type="application/ld+json">{"name": "A"%s}</script>'
    files = {f"t{i}.html": article(f"t{i}", body=logo) for i in range(6)} | {
        "fine.html": article("fine", head=data % "", body=named),
        "json.html": article("json", head=data % ","),
        "bare.html": article("bare").replace("description", "other").replace("h1", "h2"),
        "twin.html": article("twin").replace("About twin", "About fine"),
        "long.html": article("long").replace("The page on", "Words " * 12),
        "thin.html": article("thin").split("<p>")[0],
    }
    site = {"index.html": article("home", *files), "logo.png": "x", **files}
    sg.crawl(write_site(sg.folder / "site", site), *STATIC)
    expected = [
        ("duplicate-description", "notice", "/fine.html"),
        ("empty-link-text", "notice", "/"),
        ("invalid-json-ld", "warning", "/json.html"),
        ("missing-alt", "notice", "/logo.png"),
        ("missing-description", "warning", "/bare.html"),
        ("missing-h1", "notice", "/bare.html"),
        ("thin-content", "notice", "/thin.html"),
        ("title-length", "notice", "/long.html"),
    ]
    assert findings(sg, ",".join(check for check, *_ in expected)) == expected
    rows = sg.table("audit", "site.h5", "--check", "missing-alt", "--expand")
    assert [row["page"] for row in rows] == [f"/t{i}.html" for i in range(6)]
    assert_counts_equal_rows(sg, "site.h5")


def test_a_shared_title_warns_unless_the_headings_bear_it_out(sg):
    def titled(title, heading):
        return page(title=f"{title} | Manual", body=heading)

    files = {f"i{i}.html": titled("Index", f"<h1>Index {i}</h1>") for i in range(6)}
    files |= {f"n{i}.html": titled("DECLARE", "<h2>DECLARE</h2>") for i in range(2)}
    files |= {f"p{i}.html": titled("Products", f"<h1>Mug {i}</h1>") for i in range(2)}
    files |= {f"b{i}.html": titled("Blog", "<h1>Blog</h1>") for i in range(6)}
    sg.crawl(write_site(sg.folder / "site", {"index.html": page(*files), **files}))
    assert {path[1]: severity for _, severity, path in findings(sg, "duplicate-title")} == {
        **dict.fromkeys("in", "notice"),
        **dict.fromkeys("pb", "warning"),
    }


def test_a_slow_page(sg, serve):
    sg.crawl(serve({"/": Reply(page(), delay=2.05)}), *STATIC)
    assert sg.table("pages", "site.h5", "--columns", "response_ms")[0]["response_ms"] >= 2050
    assert findings(sg, "slow-page") == [("slow-page", "notice", "/")]


def test_hreflang_in_the_page_the_header_and_the_sitemap(sg, serve):
    def alternates(**paths):
        return "".join(
            f'<link rel="alternate" hreflang="{k}" href="{v}">' for k, v in paths.items()
        )

    back = '</>; rel="alternate"; hreflang="en"'
    server = serve(
        {
            "/": article("home", head=alternates(de="/de", fr="/fr", it="/it", en_UK="/uk")),
            "/de": Reply(article("de"), headers={"Link": back}),
            "/fr": article("fr"),
            "/it": article("it", head=NOINDEX),
            "/uk": article("uk", head=alternates(en="/")),
            "/pl": article("pl"),
        }
    )
    entry = f'<xhtml:link rel="alternate" hreflang="pl" href="{server.origin}/pl"/>'
    server.routes["/sitemap.xml"] = sitemap(server, "/", inside=entry)
    sg.crawl(server, *STATIC)
    assert findings(sg, "hreflang-code,hreflang-return,hreflang-target") == [
        ("hreflang-code", "warning", "/"),
        ("hreflang-return", "warning", "/fr"),
        ("hreflang-return", "warning", "/pl"),
        ("hreflang-target", "warning", "/"),
    ]
    assert "en-GB" in sg.table("audit", "site.h5", "--check", "hreflang-code")[0]["detail"]


def test_columns_from_markup(sg):
    source = """<html lang="pl"><meta charset="iso-8859-2"><title>Kubki</title>
        <meta name="Description" content=" Żółte  kubki "><style>p { color: red }</style>
        <script type="application/ld+json">{"no": "text"}</script>
        <h1>Nasze <b>kubki</b><a href="#top">§</a></h1><p class="price">12<p class="price">15"""
    sg.crawl(write_site(sg.folder / "site", {"index.html": source.encode("iso-8859-2")}), *STATIC)
    facts = {"description": "Żółte kubki", "h1": "Nasze kubki", "language": "pl"}
    assert sg.table("pages", "site.h5", "--columns", ",".join(facts)) == [facts]
    # With the words, both come from one parse.
    assert sg.table("pages", "site.h5", "--columns", ",".join(["words", *facts])) == [
        {"words": 4, **facts}
    ]
    extract = ['prices=//p[@class="price"]', "total=sum(//p)", "has_form=boolean(//form)"]
    options = [f"--extract={definition}" for definition in extract]
    (row,) = sg.table("pages", "site.h5", *options)
    assert (row["prices"], row["total"], row["has_form"]) == ("12 | 15", 27, False)
    for wrong, cause in ("a=//p[", "no expression"), ("title=//p", "already"), ("//p", "NAME="):
        assert cause in sg.fails("pages", "site.h5", "--extract", wrong, status=2)


def test_a_store_of_format_1_gains_the_checks_of_its_sources(sg):
    shutil.copy(ROOT / "tests/fixtures/store-1/site.h5", sg.folder)
    rows = {row["check"]: row for row in sg.table("audit", "site.h5", "--summary")}
    unchecked = {check for check, row in rows.items() if row["skipped"]}
    assert unchecked == {"broken-resource", "large-image", "slow-page"}
    assert rows["missing-description"]["pages"] > 0


def test_counts_equal_rows_on_the_demo_site(sg, demo_store):
    assert_counts_equal_rows(sg, demo_store)


def test_vitepress_has_no_error_and_no_warning(sg):
    sg.crawl(apps.vitepress(sg.folder / "dist").folder, *STATIC)
    sg.run("audit", "site.h5", "--fail-on", "warning")


@pytest.mark.slow
def test_the_seven_faults_of_wordpress_come_first(sg, wordpress):
    sg.crawl(wordpress, *STATIC)
    faults = dict(wordpress.faults)
    undescribed = faults.pop("no_description")
    first = sg.table("audit", "site.h5", "--priorities")
    assert [row["severity"] for row in first] == ["error"] * 2 + ["warning"] * 4
    sentences = " ".join(row["sentence"] for row in first)
    assert all(path in sentences for path in [*faults.values(), min(undescribed)])
    rows = sg.table("audit", "site.h5", "--check", "missing-description", "--expand")
    assert {path_of(r["page"]) for r in rows if r["severity"] == "warning"} == set(undescribed)


def test_a_shop_whose_pager_works_only_by_script(sg, serve):
    products = [f"/mugs/{number}" for number in range(12)]
    pager = '<a href="#">1</a> <a href="#">2</a>'
    routes = {path: page("/", title=path) for path in [*products, "/lost"]}
    routes["/"] = page("/mugs", "/account/login", "/cart")
    routes["/mugs"] = page("/", *products[:8], title="Mugs") + pager
    server = serve({**routes, "/robots.txt": "User-agent: *\nDisallow: /account\nDisallow: /cart"})
    server.routes["/sitemap.xml"] = sitemap(server, *routes)
    sg.crawl(server, *STATIC)
    assert findings(sg, "orphan,script-only-pager,blocked-but-linked") == [
        ("orphan", "warning", "/lost"),
        ("script-only-pager", "warning", "/mugs"),
    ]
    hidden = sg.table("audit", "site.h5", "--check", "script-only-pager", "--expand")
    assert {path_of(row["page"]) for row in hidden} == set(products[8:])
    assert len(findings(sg, "orphan")) == 5
