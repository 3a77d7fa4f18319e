"""A folder answers as its static host would: clean URLs, rules, base URL and fallback."""

import json
import os

import pytest

from harness import page, write_site

SHELL = '<!doctype html><title>Shop</title><div id="app"></div><script src="/app.js"></script>'


def crawl(sg, files, *options, folder="site"):
    write_site(sg.folder / folder, files)
    return sg.crawl(folder, *options)


def outcomes(store):
    """For each URL that is no page, its status and where it redirects."""
    return {
        path: (row["status"], row["redirect"] or row["kind"])
        for path, row in store.urls.items()
        if row["kind"] != "page"
    }


def full_urls(store):
    return {row["url"] for row in store.urls.values() if row["kind"] == "page"}


def canonical(url, *links):
    return f'<link rel="canonical" href="{url}">' + page(*links, body=url)


def sitemap(*urls):
    return "<urlset>" + "".join(f"<url><loc>{url}</loc></url>" for url in urls) + "</urlset>"


@pytest.mark.parametrize("ending", ["", ".html", "/"])
def test_a_page_has_the_usual_spelling_of_its_site_however_it_is_linked(sg, ending):
    contact, blog, post = (name + ending for name in ("/contact", "/blog", "/blog/v1.2"))
    files = {
        "index.html": page(contact, blog, post, "/gone"),
        "contact.html": page("/index", blog),
        "blog.html": page(post, "/contact", "/contact.html"),
        "blog/v1.2.html": page(),
        "unlinked.html": page(),
    }
    store = crawl(sg, files)
    assert store.edges == {
        ("/", contact): 1,
        ("/", blog): 1,
        ("/", post): 1,
        (contact, "/"): 1,
        (contact, blog): 1,
        (blog, post): 1,
        (blog, contact): 2,
    }
    assert outcomes(store) == {"/gone": (404, "broken"), "/unlinked" + ending: (200, "orphan")}


def test_a_stray_slash_redirects_and_a_file_differs_from_the_folder_of_its_name(sg):
    files = {"index.html": page("/a/", "/a", "/both", "/both/"), "a.html": page()}
    files |= {"both.html": page(title="File"), "both/index.html": page(title="Folder")}
    store = crawl(sg, files)
    assert outcomes(store) == {"/a/": (301, "/a")}
    assert (store.urls["/both"]["title"], store.urls["/both/"]["title"]) == ("File", "Folder")


def test_canonical_urls_can_take_the_slash_from_a_folders_page(sg):
    links = ["/", "/a", "/b", "/b/index.html"]
    files = {"index.html": page(*links, "/a/")}
    files |= {f"{name}/index.html": canonical(f"/{name}", *links) for name in "ab"}
    store = crawl(sg, files)
    assert (store.pages, outcomes(store)) == ({"/", "/a", "/b"}, {})


def test_links_alone_leave_the_slash_that_relative_links_need(sg):
    files = {"index.html": page("a"), "a/index.html": page("b.html"), "a/b.html": page()}
    assert outcomes(crawl(sg, files)) == {"/a": (301, "/a/")}


def test_error_pages_and_aliases_are_no_orphans(sg):
    files = {name: page() for name in ("index.html", "404.html", "de/404.html", "codes/404.html")}
    files["old/index.html"] = '<meta http-equiv="refresh" content="0; url=/">'
    files["scores.html"] = '<meta http-equiv="refresh" content="30">'
    assert crawl(sg, files).of_kind("orphan") == {"/codes/404.html", "/scores.html"}


def test_files_have_their_content_types(sg):
    types = {"a.mjs": "text/javascript", "a.CSS": "text/css", "a.json": "application/json"}
    types |= {"a.svg": "image/svg+xml", "a.odd": "application/octet-stream"}
    crawl(sg, {"index.html": page(*types), **{name: "<html>" for name in types}})
    rows = sg.table("pages", "site.h5", "--nodes", "all", "--columns", "url,content_type")
    assert {row["url"][1:]: row["content_type"] for row in rows} == {"": "text/html", **types}


NETLIFY_RULES = [
    {"from": "/old", "to": "/new/"},
    {"from": "/sale", "to": "/new/#top", "status": 302},
    {"from": "/news/*", "to": "/blog/:splat"},
    {"from": "/by/:year/:slug", "to": "/blog/:slug-:year"},
    {"from": "/store", "query": {"id": ":id"}, "to": "/blog/:id"},
    {"from": "/caf%c3%a9", "to": "/new/"},
    {"from": "/shadowed", "to": "/new/"},
    {"from": "/forced", "to": "/new/", "status": 301, "force": True},
    {"from": "/team", "to": "/people.html", "status": 200},
    {"from": "/closed/*", "to": "/404.html", "status": 410},
    {"from": "/api/*", "to": "https://api.example/:splat", "status": 200},
    {"from": "/chat", "to": "https://chat.example/room"},
    {"from": "https://other.example/*", "to": "/new/", "status": 301, "force": True},
    {"from": "/", "to": "/new/", "status": 302, "force": True, "conditions": {"Country": "nz"}},
]


def as_redirects_file(rules):
    def line(rule):
        query, conditions = (
            [f"{name}={value}" for name, value in rule.get(key, {}).items()]
            for key in ("query", "conditions")
        )
        status = f"{rule.get('status', '')}{'!' * rule.get('force', False)}"
        return " \t".join([rule["from"], *query, rule["to"], status, *conditions])

    return "\ufeff# Moved pages\r\n\r\n" + " # Why\r\n".join(map(line, rules))


def as_toml(rules):
    def value(item):
        if isinstance(item, dict):
            return "{" + ", ".join(f"{key} = {value(item[key])}" for key in item) + "}"
        return json.dumps(item)

    return "".join(
        "[[redirects]]\n" + "".join(f"  {key} = {value(rule[key])}\n" for key in rule)
        for rule in rules
    )


@pytest.mark.parametrize(
    "name, form", [("_redirects", as_redirects_file), ("netlify.toml", as_toml)]
)
def test_netlifys_rules(sg, name, form):
    expected = {
        "/old": (301, "/new/"),
        "/old/": (301, "/new/"),
        "/older": (404, "broken"),
        "/sale": (302, "/new/"),
        "/news": (301, "/blog/"),
        "/news/a%20b-2020": (301, "/blog/a%20b-2020"),
        "/news/gone?page=2": (301, "/blog/gone?page=2"),
        "/by/2020/a%20b": (301, "/blog/a%20b-2020"),
        "/by/2020": (404, "broken"),
        "/store?id=a%20b-2020": (301, "/blog/a%20b-2020"),
        "/store": (404, "broken"),
        "/caf%C3%A9": (301, "/new/"),
        "/forced": (301, "/new/"),
        "/closed/shop": (410, "broken"),
        "/api/users": (None, "skipped"),
        "/chat": (301, "https://chat.example/room"),
    }
    pages = ["new/index", "blog/index", "blog/a b-2020", "shadowed", "forced", "people", "404"]
    files = {f"{stem}.html": page(title=stem) for stem in pages}
    files |= {"index.html": page(*expected, "/shadowed", "/team"), name: form(NETLIFY_RULES)}
    store = crawl(sg, files)
    assert outcomes(store) == expected | {"/blog/gone?page=2": (404, "broken")}
    assert store.urls["/team"]["title"] == "people"
    assert f"following 13 rules of {name}, and leaving out 1 with conditions" in store.warnings


def test_vercels_rules(sg):
    redirects = [
        {"source": "/old", "destination": "/new"},
        {"source": "/sale", "destination": "/new", "permanent": False},
        {"source": "/existing", "destination": "/new", "statusCode": 301},
        {"source": "/docs/:path*", "destination": "/guide/:path*"},
        {"source": "/post/:id(\\d{1,3}).:type?", "destination": "/guide/:id"},
        {"source": "/v(1|2)/(.*)", "destination": "/guide/$2"},
        {"source": "/:any*", "destination": "/new", "has": [{"type": "cookie", "key": "beta"}]},
        {"source": "/(unclosed", "destination": "/new"},
    ]
    rewrites = [{"source": "/(team|new)", "destination": "/people"}]
    expected = {
        "/old": (308, "/new"),
        "/sale": (307, "/new"),
        "/existing": (301, "/new"),
        "/docs": (308, "/guide/"),
        "/docs/a/b": (308, "/guide/a/b"),
        "/post/12": (308, "/guide/12"),
        "/post/12.php": (308, "/guide/12"),
        "/post/1234": (404, "broken"),
        "/v2/a/b": (308, "/guide/a/b"),
    }
    pages = ["new", "existing", "people", "guide/index", "guide/a/b", "guide/12"]
    files = {f"{stem}.html": page(title=stem) for stem in pages}
    files["vercel.json"] = json.dumps({"redirects": redirects, "rewrites": rewrites})
    store = crawl(sg, files | {"index.html": page(*expected, "/team")})
    assert outcomes(store) == expected
    assert (store.urls["/team"]["title"], store.urls["/new"]["title"]) == ("people", "new")
    assert "following 7 rules of vercel.json, and leaving out 2" in store.warnings


@pytest.mark.parametrize(
    "settings, pages, broken",
    [
        ({"cleanUrls": True}, {"/a", "/b/"}, set()),
        ({"cleanUrls": True, "trailingSlash": True}, {"/a/", "/b/"}, set()),
        ({"cleanUrls": True, "trailingSlash": False}, {"/a", "/b"}, set()),
        ({"cleanUrls": False}, {"/a.html", "/b/"}, {"/a"}),
    ],
)
def test_vercels_settings_choose_the_spelling(sg, settings, pages, broken):
    files = {"index.html": page("/a.html", "/a", "/b/"), "a.html": page(), "b/index.html": page()}
    store = crawl(sg, files | {"vercel.json": json.dumps(settings)})
    assert (store.pages - {"/"}, store.of_kind("broken")) == (pages, broken)


def test_rules_that_choose_a_spelling_make_no_loop(sg):
    rules = """/a.html /a 301!
        /b /b/ 301!
        https://www.me.example/* https://me.example/:splat 301!"""
    files = {"index.html": page("/a.html", "/b/"), "a.html": page(), "b/index.html": page()}
    store = crawl(sg, files | {"_redirects": rules}, "--base-url", "https://www.me.example")
    assert store.pages == {"/", "/a", "/b/"}


@pytest.mark.parametrize(
    "folder, build, applies",
    [
        ("dist", "", True),
        ("notes", "", False),
        ("docs/.vitepress/dist", '[build]\npublish = "./docs/.vitepress/dist/"\n', True),
        ("dist", '[build]\npublish = "elsewhere"\n', False),
    ],
)
def test_the_projects_configuration_counts_for_the_folder_that_it_builds(
    sg, folder, build, applies
):
    write_site(sg.folder, {"netlify.toml": build + as_toml([{"from": "/old", "to": "/"}])})
    store = crawl(sg, {"index.html": page("/old")}, folder=folder)
    assert store.urls["/old"]["kind"] == ("redirect" if applies else "broken")
    assert ("../netlify.toml" in store.warnings) == applies


def test_a_damaged_configuration_is_named_and_ignored(sg):
    files = {"netlify.toml": '[[redirects]]\nfrom = "/a\n', "vercel.json": "{\n\n,"}
    write_site(sg.folder / "site", files)
    os.mkfifo(sg.folder / "site/_redirects")
    warnings = crawl(sg, {"index.html": page()}).warnings
    assert "netlify.toml is ignored: line 2 is not valid TOML" in warnings
    assert "vercel.json is ignored: line 3 is not valid JSON" in warnings


def test_a_rewrite_never_leaves_the_folder(sg):
    write_site(sg.folder, {"secret.html": page(title="Secret")})
    rules = "/a /../secret.html 200\n/b /%2e%2e%2fsecret.html 200\n/c/* /:splat 200"
    links = ["/a", "/b", "/c/..%2fsecret.html"]
    store = crawl(sg, {"index.html": page(*links), "_redirects": rules})
    assert store.of_kind("broken") == {"/a", "/b", "/c/..%2Fsecret.html"}


def test_a_catch_all_rewrite_hides_no_broken_link(sg):
    files = {"index.html": page("/a", "/gone", title="Acme", body="Welcome to our workshop.")}
    files |= {"a.html": page(title="A", body="Prices."), "_redirects": "/* /index.html 200"}
    store = crawl(sg, files)
    assert (store.pages, store.of_kind("broken")) == ({"/", "/a"}, {"/gone"})


@pytest.mark.parametrize("base", ["https://me.example/", "https://me.example/repo/", "/repo/"])
def test_the_base_url_that_all_links_begin_with_is_inferred(sg, base):
    links = [base, base + "a/", base + "b.html", base + "gone/", "https://other.example/"]
    store = crawl(sg, {name: page(*links) for name in ("index.html", "a/index.html", "b.html")})
    assert full_urls(store) == set(links[:3])
    assert [row["url"] for row in store.urls.values() if row["kind"] == "broken"] == [links[3]]
    assert f"published at {base}, going by its links; --base-url names" in store.warnings


ME = "https://me.example/"


@pytest.mark.parametrize(
    "files, start",
    [
        (
            {"index.html": canonical(ME + "x/", "a.html"), "a.html": canonical(ME + "x/a")},
            ME + "x/",
        ),
        ({"index.html": canonical(ME, "a.html")}, ME),
        ({"index.html": page("/x/a"), "sitemap.xml": sitemap(ME + "x/", ME + "x/a")}, ME + "x/"),
        ({"index.html": page("/a", "/b", ME + "a"), "sitemap.xml": sitemap(ME + "a")}, ME),
        ({"index.html": page("/a", "/b", ME + "a"), "CNAME": "me.example\n"}, ME),
        ({"index.html": '<script src="/x/app.js"></script>Text', "app.js": ""}, "/x/"),
        # No page needs the address that the sitemap has.
        ({"index.html": page("a.html"), "sitemap.xml": sitemap(ME, ME + "a.html")}, "/"),
        # One article was first published elsewhere.
        ({"index.html": page("a.html"), "a.html": canonical("https://forum.example/me/a")}, "/"),
        # The canonical URLs name a newer version.
        ({"index.html": page("/v1/a"), **{f"{n}.html": canonical(ME + n) for n in "ab"}}, "/v1/"),
        # Links to other sites, and a broken one, that happen to end like a file.
        ({"index.html": page("a.html", "b.html", "https://other.example/a.html")}, "/"),
        ({"index.html": page("https://other.example/", "https://other.example/x/")}, "/"),
        ({"index.html": page("a.html", "b.html", "/old/a.html")}, "/"),
        ({"index.html": page("a", "b", "c", "/old/a", "/old/b", "/old/c"), "c.html": page()}, "/"),
    ],
)
def test_what_shows_a_base_url(sg, files, start):
    store = crawl(sg, {"a.html": page(), "b.html": page(), **files})
    assert next(iter(store.urls.values()))["url"] == start
    assert ("published at" in store.warnings) == (start != "/")


def test_a_link_outside_the_base_path_is_broken_only_if_it_forgot_the_base(sg):
    links = ["/repo", "/repo/a", "/repo/b", "/repo/c", "/a", "/", "/shop/"]
    store = crawl(sg, {f"{name}.html": page(*links) for name in ("index", "a", "b", "c")})
    assert outcomes(store) == {
        "/repo": (301, "/repo/"),
        "/a": (404, "broken"),
        "/": (None, "skipped"),
        "/shop/": (None, "skipped"),
    }
    assert "incomplete" not in store.warnings


def test_a_path_as_the_base_url_turns_inference_off(sg):
    files = {"index.html": canonical(ME, "a.html"), "a.html": page()}
    assert full_urls(crawl(sg, files, "--base-url", "/")) == {"/", "/a.html"}
    assert full_urls(crawl(sg, files, "--base-url", "/x")) == {"/x/", "/x/a.html"}


def test_credentials_do_not_go_to_an_inferred_origin(sg, serve):
    server = serve({"/shop": page()})
    base = server.url + "docs/"
    files = {"index.html": page(base, base + "a", server.url + "shop"), "a.html": page()}
    store = crawl(sg, files, "--check-external", "--bearer", "secret")
    assert full_urls(store) == {base, base + "a"}
    assert "/shop" in server.paths
    assert not any("Authorization" in request.headers for request in server.requests)


@pytest.mark.parametrize(
    "files, title",
    [
        ({"index.html": SHELL}, "Shop"),
        ({"index.html": SHELL, "404.html": SHELL}, "Shop"),
        ({"index.html": SHELL, "200.html": SHELL.replace("Shop", "Fallback")}, "Fallback"),
        ({"index.html": SHELL, "404.html": page(body="Not here.")}, ""),
        ({"index.html": page(body="Welcome."), "200.html": SHELL}, ""),
        ({"index.html": SHELL + '<meta http-equiv="refresh" content="0; url=/en/">'}, ""),
    ],
)
def test_only_an_applications_shell_is_served_for_pages_without_a_file(sg, files, title):
    (sg.folder / "urls.txt").write_text("/cart/j.doe\n/manual.pdf\n")
    store = crawl(sg, files, "--raw", "--urls", "urls.txt")
    assert (store.urls["/cart/j.doe"]["title"] or "") == title
    assert store.urls["/manual.pdf"]["status"] == 404
    assert ("is the shell of an application" in store.warnings) == bool(title)


@pytest.mark.parametrize(
    "home, others, name",
    [
        ("<title>Best prices | Acme & Co</title>", "{} | Acme & Co", "Acme & Co"),
        ("<title>Overview (Tools 2.1)</title>", "{} (Tools 2.1)", "Tools 2.1"),
        ("<title>Home – Żeliwo</title>", "{}", "Żeliwo"),
        ('<meta property="og:site_name" content=" Acme\n Ltd"><title>Hi</title>', "{}", "Acme Ltd"),
        ("<title>Home</title>", "{}", "html"),
    ],
)
def test_a_folder_goes_by_the_sites_own_name(sg, home, others, name):
    files = {f"{stem}.html": page(title=others.format(stem)) for stem in "ab"}
    crawl(sg, files | {"index.html": '<meta charset="utf-8">' + home}, folder="html")
    assert f": {name} has no URL" in sg.fails("path", "site.h5", "/nowhere")
