"""Copies and tools are no nodes, on software whose words nobody knows; and no content is lost."""

import random
import re
import subprocess

import pytest

from servers import Reply, redirect

WORDS = [a + b + c for a in "bdfgklmnprst" for b in "aeiou" for c in ("la", "mi", "no", "ru")]
NAMES = WORDS[::4]
NOINDEX = '<meta name="robots" content="noindex">'


def prose(seed, words=60):
    return "<p>" + " ".join(random.Random(seed).choices(WORDS, k=words)) + ".</p>"


def link(url, text, rel=""):
    return f'<a href="{url}" rel="{rel}">{text}</a> '


def canonical(url):
    return f'<link rel="canonical" href="{url}">'


def html(title, body, head=""):
    menu = f"<div>{link('/', 'Koti')}</div>"
    return (
        f"<!doctype html><title>{title}</title>{head}{menu}{body}<div>{prose('footer', 20)}</div>"
    )


def article_links(names):
    return "".join(f"<li>{link(f'/w/{name}', name)}" for name in names)


def blog(extra_links=lambda name: "", head=lambda name: "", listed=NAMES):
    """A start page that lists 60 articles."""
    pages = {f"/w/{n}": html(n, prose(n) + extra_links(n), head(n)) for n in NAMES}
    return {"/": html("Koti", article_links(listed), head("")), **pages}


VIEWS = {
    "copy by canonical": (
        "/w/{}?vastaa=7",
        "copy",
        lambda n: html(n, prose(n) + "Vastaa", canonical(f"/w/{n}")),
    ),
    "copy by header": (
        "/kevyt/{}?x=1",
        "copy",
        lambda n: Reply(
            html(n, prose(n)), headers={"Link": f'</x>; rel=next, </w/{n}>; rel="canonical"'}
        ),
    ),
    "plain variant": ("/w/{}?ulkoasu=2", "copy", lambda n: html(n, prose(n))),
    "print view": ("/print/w/{}", "copy", lambda n: f"<title>Print: {n}</title>{prose(n)}"),
    "query tool": (
        "/ohjelma?sivu={}&tee=muutokset",
        "tool",
        lambda n: html(
            f"{n}: muutokset", prose("help") + link(f"/ohjelma?sivu={n}&ero=1", "1"), NOINDEX
        ),
    ),
    "path tool": (
        "/w/{}/viitteet",
        "tool",
        lambda n: html(f"{n}: viitteet", article_links(NAMES[:3]), NOINDEX),
    ),
    "known command": ("/w/{}?do=revisions", "tool", lambda n: html(f"Old {n}", "<li>1 May, Anna")),
    "denied view": ("/w/{}?hallinta=1", "tool", lambda n: Reply(status=403)),
    "view behind a log-in": (
        "/w/{}?seuraa=1",
        None,
        lambda n: redirect(f"/portti?paluu=/w/{n}", 302),
    ),
}
LOGIN = html("Portti", "<form><input name=n><input type=password></form>")


def site_with_view(serve, name):
    form, _, answer = VIEWS[name]
    routes = blog(lambda n: link(form.format(n), "Lisää tästä"))
    routes |= {form.format(n): answer(n) for n in NAMES}
    return serve(lambda r: LOGIN if r.path.startswith("/portti") else routes.get(r.path))


@pytest.mark.parametrize("name", VIEWS)
def test_views_are_sampled_and_left_out(sg, serve, name):
    form, kind, _ = VIEWS[name]
    server = site_with_view(serve, name)
    store = sg.crawl(server, "--concurrency", 1 if name == "path tool" else 16)
    views = {form.format(n) for n in NAMES}
    assert store.pages == set(blog()) and store.figures["complete"] is True
    assert len(views & set(server.paths)) <= 12
    assert not kind or store.of_kind(kind) == views
    assert store.figures["edges"] == 2 * len(NAMES)


@pytest.mark.parametrize("name", ["copy by canonical", "query tool", "path tool"])
def test_neither_order_nor_a_new_start_changes_the_graph(sg, serve, name):
    server = site_with_view(serve, name)
    sg.crawl(server, store="one.h5")
    sg.crawl(server, "--order", "bfs", "--concurrency", 1, "--previous", "one.h5", store="two.h5")
    for words in ["pages", "--nodes", "all", "--columns", "url,kind,original"], ["pages"]:
        assert sg.table(*words, "one.h5") == sg.table(*words, "two.h5")


def test_what_is_left_out_is_named_by_shape(sg, serve):
    server = site_with_view(serve, "copy by canonical")
    row = rf"copy +\*\?vastaa=# +60 +9 +\S+/w/{NAMES[0]}\?vastaa=7"
    assert re.search(row, sg.run("analyze", server.url, "-o", "out").stdout)
    listing = sg.run("pages", "out/site.h5", "--nodes", "all", "--columns", "shape,original")
    assert re.search(row, listing.stderr) and listing.stdout.count("*?vastaa=#") == 60
    report = subprocess.check_output(
        ["pdftotext", "-layout", sg.folder / "out/report.pdf", "-"], text=True
    )
    assert "60 copies" in report and re.search(r"copy +\*\?vastaa=# +60 +/w/", report)
    assert len(sg.crawl(server, "--raw").pages) == 121


def test_a_page_limit_is_not_spent_on_views(sg, serve):
    store = sg.crawl(site_with_view(serve, "query tool"), "--max-pages", 40, "--concurrency", 1)
    assert len(store.pages) == 40 and store.pages <= set(blog())


def test_an_archive_has_the_graph_of_the_crawl(sg, serve):
    server = site_with_view(serve, "copy by canonical")
    wget = ["wget", "--quiet", "--recursive", "--warc-file", "site", "--no-proxy", server.url]
    subprocess.run(wget, cwd=sg.folder)
    assert "61 pages" in sg.run("import", "site.warc.gz", "-o", "a.h5").stdout
    assert "121 pages" in sg.run("import", "site.warc.gz", "-o", "a.h5", "--raw").stdout


def test_links_to_a_copy_count_for_an_original_that_nothing_links_to(sg, serve):
    routes = {f"/shop/{n}": html(n, prose(n), canonical(f"/item/{n}")) for n in NAMES[:5]}
    routes |= {f"/item/{n}": html(n, prose(n)) for n in NAMES[:5]}
    routes["/"] = html("Koti", "".join(link(f"/shop/{n}", n) for n in NAMES[:5]))
    edges = sg.crawl(serve(routes)).edges
    assert {target for source, target in edges if source == "/"} == {
        f"/item/{n}" for n in NAMES[:5]
    }


def test_a_list_in_another_order_is_a_copy(sg, serve):
    routes = blog(listed=[])
    routes["/"] = html("Koti", link("/list", "Kaikki"))
    buttons = link("/list?sort=old", "Vanhat") + link("/list?page=2", "2")
    routes["/list"] = html("Lista", article_links(NAMES[:30]) + buttons)
    routes["/list?page=2"] = html("Lista", article_links(NAMES[30:]), canonical("/list"))
    routes["/list?sort=old"] = html(
        "Lista", article_links(NAMES[:29:-1]) + link("?sort=old&page=2", "2")
    )
    store = sg.crawl(serve(routes))
    assert store.of_kind("copy") == {"/list?sort=old"}
    assert store.pages == set(routes) - {"/list?sort=old"}


def test_a_namespace_of_tools_is_learnt_and_shows_orphans(sg, serve):
    menu = link("/w/Toiminto:Kaikki", "Toiminnot") + link("/w/Toiminto:Portti", "Portti")
    routes = blog(lambda n: menu, listed=NAMES[1:])
    routes["/w/Toiminto:Portti"] = LOGIN.replace("<div>", NOINDEX + "<div>", 1)
    routes["/w/Toiminto:Kaikki"] = html(
        "Toiminnot", prose(1) + link("/w/Toiminto:Sivut", "Sivut"), NOINDEX
    )
    routes["/w/Toiminto:Sivut"] = html("Sivut", article_links(NAMES), NOINDEX)
    store = sg.crawl(serve(routes))
    assert store.of_kind("orphan") == {f"/w/{NAMES[0]}"}
    assert store.pages == set(blog()) - {f"/w/{NAMES[0]}"}


def test_a_redirect_with_a_changing_target_makes_no_edge(sg, serve):
    routes = blog(lambda n: link("/arpa", "Arpa") + link("/uusin", "Uusin"))
    routes["/arpa"] = lambda request: redirect(f"/w/{random.choice(NAMES)}", 302)
    routes["/uusin"] = redirect(f"/w/{NAMES[0]}", 302)
    store = sg.crawl(serve(routes))
    assert store.of_kind("tool") == {"/arpa"}
    assert {target for source, target in store.edges if source != "/"} == {"/", f"/w/{NAMES[0]}"}


def hidden_behind(first, form, text, head=""):
    """A site whose articles only a chain of nofollow links leads to."""
    routes = blog(listed=[])
    urls = [first, *(form.format(WORDS[n]) for n in range(1, 6))]
    for n, url in enumerate(urls):
        onward = "".join(link(url, text, "nofollow") for url in urls[n + 1 : n + 2])
        routes[url] = html(
            "Lista", article_links(NAMES[10 * n : 10 * n + 10]) + onward, head * (n > 0)
        )
    return {**routes, "/": html("Koti", link(first, "Kaikki"))}


def with_own_pages(form, text, head=""):
    routes = blog(lambda n: link(form.format(n), text, "nofollow"))
    return routes | {form.format(n): html(n, prose(f"more of {n}"), head) for n in NAMES}


WHOLE_SITES = {
    "staging": lambda: blog(head=lambda n: '<meta name="robots" content="noindex, nofollow">'),
    "every canonical names the start": lambda: blog(head=lambda n: canonical("/")),
    "the same, with one title and little text": lambda: {
        "/": html("Firma", article_links(NAMES)),
        **{f"/w/{n}": html("Firma", f"Tuote {n}", canonical("/")) for n in NAMES},
    },
    "nofollow pager": lambda: hidden_behind("/lista", "/lista?jatko={}", "Vanhemmat"),
    "noindex nofollow pager": lambda: hidden_behind(
        "/lista", "/lista?jatko={}", "Vanhemmat", NOINDEX
    ),
    "pager that names its first page": lambda: hidden_behind(
        "/l", "/l?j={}", "Lisää", canonical("/l")
    ),
    "noindex comments": lambda: with_own_pages("/w/{}?osa=kommentit", "Kommentit", NOINDEX),
    "translations": lambda: with_own_pages("/sv/{}", "Svenska"),
    "noindex imprint and tags": lambda: {
        **blog(lambda n: link("/tiedot", "Tiedot", "nofollow") + link(f"/aihe/{n[0]}/", n[0])),
        "/tiedot": html("Tiedot", "Katu 1", NOINDEX),
        **{f"/aihe/{n[0]}/": html(n[0], article_links(NAMES[:4]), NOINDEX) for n in NAMES},
    },
    "a log-in box on every page": lambda: {
        url: text + "<form><input name=n><input type=password></form>"
        for url, text in blog().items()
    },
}


@pytest.mark.parametrize("name", WHOLE_SITES)
def test_no_content_is_lost(sg, serve, name):
    routes = WHOLE_SITES[name]()
    store = sg.crawl(serve(routes))
    assert store.pages == set(routes) and store.figures["complete"] is True


def test_tools_among_pages_of_one_shape_cost_no_page(sg, serve):
    routes = {f"/i.php?id={n}": html(name, prose(name)) for n, name in enumerate(NAMES)}
    tools = {f"/i.php?id={n}": LOGIN.replace("<div>", NOINDEX + "<div>", 1) for n in range(60, 70)}
    links = [link(url, "Portti") for url in tools] + list(map(link, routes, NAMES))
    store = sg.crawl(
        serve({"/i.php": html("Koti", "".join(links)), **routes, **tools}).url + "i.php"
    )
    assert store.pages == {"/i.php", *routes} and store.of_kind("tool") == set(tools)


def test_a_canonical_on_other_content_is_a_finding(sg, serve):
    store = sg.crawl(serve(blog(head=lambda n: canonical("/") if n else "")))
    (finding,) = sg.table("audit", store.path, "--check", "canonical-conflict")
    assert "other content" in finding["detail"] and finding["pages"] == len(NAMES)


def test_the_crawl_can_stay_in_its_folder(sg, serve):
    routes = {
        "/a/docs": redirect("/a/docs/"),
        "/a/docs/": html("Docs", link("x", "X") + link("../b", "B")),
    }
    server = serve(routes | {path: html(path, prose(path)) for path in ("/", "/a/docs/x", "/a/b")})
    wide = sg.crawl(server.url + "a/docs")
    assert len(wide.pages) == 4 and wide.warnings.count("has left /a/docs/") == 1
    narrow = sg.crawl(server.url + "a/docs", "--stay-in-folder")
    assert narrow.pages == {"/a/docs/", "/a/docs/x"} and narrow.figures["complete"] is True
    assert "has left" not in narrow.warnings + sg.crawl(server).warnings


def test_the_tools_of_a_wiki_that_is_all_noindex_lead_to_no_false_pages(sg, serve):
    menu = link("/w/Toiminto:Kaikki", "Toiminnot") + link("/w/Toiminto:Portti", "Portti")
    routes = blog(lambda n: menu, lambda n: NOINDEX)
    pages = set(routes)
    routes["/w/Toiminto:Portti"] = LOGIN.replace("<div>", NOINDEX + "<div>", 1)
    routes["/w/Toiminto:Kaikki"] = html("Toiminnot", link("/w/Vieras:Anna", "Anna"), NOINDEX)
    routes["/w/Vieras:Anna"] = html("Anna", "Ei tekstiä", NOINDEX)
    store = sg.crawl(serve(routes))
    assert store.pages == pages and not store.of_kind("orphan")


def test_the_log_in_page_of_a_site_with_a_log_in_box_everywhere_is_a_tool(sg, serve):
    box = link("/login", "Portti") + "<form><input name=n><input type=password></form>"
    routes = {**blog(), "/login": html("Portti", ""), "/password": html("Salasana", prose(1))}
    routes["/"] += link("/password", "Salasana")
    store = sg.crawl(serve({path: text + box for path, text in routes.items()}))
    assert store.pages == {*blog(), "/password"} and store.of_kind("tool") == {"/login"}


@pytest.mark.parametrize("blank", ["+", "%20"])
def test_a_blank_at_the_end_of_a_query_makes_a_copy(sg, serve, blank):
    lists = {f"/?aihe=tee{end}": html("Tee", article_links(NAMES[:5])) for end in ("", blank)}
    store = sg.crawl(serve(blog(lambda n: "".join(link(url, "tee") for url in lists)) | lists))
    assert store.of_kind("copy") == {f"/?aihe=tee{blank}"} and "/?aihe=tee" in store.pages
