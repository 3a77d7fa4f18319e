"""Which pages are rendered, and what is read from them."""


from harness import page, path_of, write_site
from scripted import SHOW, article, column, data, rendered, script, shell
from servers import Reply

NO_BROWSER = {"PATH": "/nonexistent"}


def program(folder, name, body):
    path = folder / name
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def test_a_site_without_scripts_starts_no_browser(sg, serve, tmp_path):
    browser = program(tmp_path, "browser", f"touch {tmp_path}/started")
    json_ld = '<script type="application/ld+json">{}</script>'
    forwards = '<meta http-equiv="refresh" content="0; url=/a"><script>location="/a"</script>'
    server = serve({"/": page("/a", "/old"), "/a": page(body=json_ld), "/old": page(body=forwards)})
    store = sg.crawl(server, "--browser", browser)
    assert store.pages == {"/", "/a", "/old"} and store.figures["rendering"] is None
    assert not (tmp_path / "started").exists()


def test_scripts_that_add_nothing_cost_a_few_samples(sg, serve):
    paths = [f"/p{n}" for n in range(20)]
    code = "fetch('/seen?' + location.pathname); show('', '/p0')"
    site = {path: article(path, *paths[1:], code=code) for path in paths}
    server = serve(site | {"/": article("home", *paths, code=code)})
    store = sg.crawl(server)
    assert len([path for path in server.paths if path.startswith("/seen")]) == 3
    assert store.edges == sg.crawl(server, "--render", "never", store="never.h5").edges
    assert not rendered(store) and "only samples" in store.figures["rendering"]
    assert len(rendered(sg.crawl(server, "--render", "always", "--max-pages", 5))) == 5


def test_a_menu_that_a_script_makes(sg, serve):
    site = {path: article(path, code="show('', '/', '/a', '/b')") for path in ("/", "/a", "/b")}
    site["/"] = article("home", "/plain", code="show('', '/', '/a', '/b')")
    server = serve(site | {"/plain": article("plain", "/")})
    result = sg.run("crawl", server.url, "-o", "site.h5")
    assert "scripts add a large share of its links" in result.stderr
    assert "3 pages; scripts add the main text to 0 and links to 3" in result.stdout
    links = sg.table("links", "site.h5", "--columns", "source,target,by_script")
    served = {(path_of(r["source"]), path_of(r["target"])) for r in links if not r["by_script"]}
    assert served == {("/", "/plain"), ("/plain", "/")} and len(links) == 11
    (finding,) = sg.table("audit", "site.h5", "--check", "script-only-link,script-only-text")
    assert finding["check"] == "script-only-link" and path_of(finding["url"]) == "/a"
    assert finding["detail"].endswith("1 other page: /b")


def test_one_link_to_a_page_that_nothing_else_leads_to(sg, serve):
    paths = [f"/p{n}" for n in range(8)]
    site = {p: article(p, *paths, code="show('', '/hidden')") for p in paths}
    server = serve(site | {"/": article("home", *paths), "/hidden": article("hidden")})
    store = sg.crawl(server, "--log", "log.txt")
    assert rendered(store) == set(paths) and "nothing else leads to" in store.warnings
    assert {source for source, target in store.edges if target == "/hidden"} == set(paths)
    # The second pass is served from the first.
    assert (sg.folder / "log.txt").read_text().count(server.url + "\t") == 1
    assert not (sg.folder / "site.h5.journal").exists() and store.figures["complete"]


def test_a_link_to_a_view_of_a_known_page_needs_no_rendering(sg, serve):
    paths = [f"/p{n}" for n in range(8)]
    site = {p: article(p, *paths, code="show('', '/?view=wide')") for p in paths}
    home = article("home", *paths) + '<link rel="canonical" href="/">'
    store = sg.crawl(serve(site | {"/": home, "/?view=wide": home}))
    assert not rendered(store) and store.pages == {"/", *paths}


def test_it_waits_for_all_that_a_page_is_still_doing(sg, serve):
    closed = "root.attachShadow({mode: 'closed'}).innerHTML = 'Closed ' + anchors(['/in-closed'])"
    observe = """show('List'); let n = 0; const end = document.body.appendChild(new Image(1, 1));
        const more = document.body.appendChild(document.createElement('div'));
        new IntersectionObserver(([entry]) => entry.isIntersecting && n < 3 &&
            root.insertAdjacentHTML('beforeend', anchors(['/seen' + ++n]))).observe(more);"""
    ways = {
        "/timer": "setTimeout(() => show('Late', '/after-timer'), 3000)",
        "/chain": """fetch('/one.json').then((r) => r.json()).then((next) => {
            const request = new XMLHttpRequest(); request.open('GET', next);
            request.onload = () => show('Chain', JSON.parse(request.response));
            request.send(); })""",
        "/import": "import('/module.js').then((module) => show('Module', module.link))",
        "/closed": closed,
        "/clock": "setInterval(() => show('Time ' + Date.now(), '/beside-clock'), 20)",
        "/observer": observe,
        "/scroll": "show('Feed'); onscroll = () => show('More', '/after-scroll')",
    }
    files = {
        "/one.json": data("/two.json", delay=0.3),
        "/two.json": data("/after-chain", delay=0.3),
        "/module.js": script("export const link = '/after-import'", delay=0.3),
    }
    site = {path: shell(code, path) for path, code in ways.items()}
    store = sg.crawl(serve(site | files | {"/": page(*ways)}))
    assert store.of_kind("broken") == {
        *("/after-timer", "/after-chain", "/after-import", "/in-closed", "/beside-clock"),
        *("/seen1", "/seen2", "/seen3", "/after-scroll"),
    }
    assert store.figures["complete"]


def test_endless_scrolling_has_a_limit(sg, serve):
    feed = """let n = 0; show('Feed');
        onscroll = () => root.insertAdjacentHTML('beforeend', anchors(['/post' + ++n]))"""
    store = sg.crawl(serve({"/": shell(feed)}))
    assert 30 <= len(store.of_kind("broken")) <= 61


def test_declarative_shadow_roots_count_without_a_browser(sg, serve):
    body = """<x-menu><template shadowrootmode="closed"><a href="/shown">Shown</a>
        <template><a href="/inert">No</a></template><a href="/also">Also</a></template></x-menu>
        <template><template shadowrootmode="open"><a href="/nested">No</a></template>
        <a href="/still-inert">No</a></template><a href="/after">After</a>"""
    expected = {"/shown", "/also", "/after"}
    assert sg.crawl(serve({"/": page(body=body)}), env=NO_BROWSER).of_kind("broken") == expected
    scripted = serve({"/": page(body=body + "<script></script>")})
    store = sg.crawl(scripted, "--render", "always")
    assert store.of_kind("broken") == expected and store.warnings == ""


def test_redirects_by_script(sg, serve):
    site = {
        "/": shell("location.replace('/home')"),
        "/home": article("home", "/late", "/routed", "/tidied?ref=1", "/away"),
        "/late": shell("setTimeout(() => location.href = '/target', 2000)"),
        "/routed": shell("history.replaceState(0, '', '/target'); show('The target')"),
        "/tidied?ref=1": shell("history.replaceState(0, '', '/tidied/'); show('Tidied')"),
        "/away": shell("location = 'https://elsewhere.invalid/#/x'"),
        "/target": article("target"),
    }
    store = sg.crawl(serve(site), "--no-third-party")
    targets = {p: path_of(row["redirect"]) for p, row in store.urls.items() if row["redirect"]}
    assert targets == {"/": "/home", "/late": "/target", "/routed": "/target", "/away": "/"}
    assert set(store.edges) == {("/home", "/target"), ("/home", "/tidied?ref=1")}
    assert store.urls["/late"]["reason"] == "a script redirects it"


def test_routes_in_the_fragment(sg, serve):
    router = """const menu = ['#!/', '#!/about', '#!/alias', '#!/gone', '#!/about#team', '#/id'];
        const texts = {'': 'Welcome', '/': 'Welcome', '/about': 'About', '/alias': 'About'};
        show(texts[location.hash.slice(2)] ?? '', ...menu); root.lastElementChild.id = '/id';"""
    server = serve({"/": shell(router)})
    store = sg.crawl(server)
    assert store.pages == {"/", "/#!/about"} and store.of_kind("copy") == {"/#!/alias"}
    assert store.of_kind("broken") == {"/#!/gone"}
    assert sg.crawl(server, "--render", "never").pages == {"/"}


def test_routes_of_a_page_without_scripts_are_that_page(sg, serve):
    site = {"/": page("/doc#/a", "/doc#/b", "/doc"), "/doc": article("doc", "#/c")}
    assert sg.crawl(serve(site)).edges == {("/", "/doc"): 3}


def test_each_page_has_a_first_time_visitor(sg, serve):
    code = """const known = localStorage.was || document.cookie.includes('was');
        localStorage.was = 1; document.cookie = 'was=1';
        show('Hello at ' + location.pathname, known ? '/again' : '/', '/a', '/b', '/c')"""
    store = sg.crawl(serve(dict.fromkeys(("/", "/a", "/b", "/c"), shell(code))), "--concurrency", 1)
    assert set(store.urls) == {"/", "/a", "/b", "/c"}


def test_the_rendered_page_feeds_search_diff_and_the_audit(sg, serve):
    app = shell("fetch('/text').then((r) => r.json()).then((text) => show(text, '/'))")
    unchanged = Reply(app, headers={"ETag": '"1"'})
    site = {
        "/": lambda request: Reply(status=304) if "If-None-Match" in request.headers else unchanged,
        "/text": data("Zażółć: we pour bronze"),
    }
    server = serve(site)
    old = sg.crawl(server, store="old.h5")
    assert column(old, "text_by_script") == {"/": True}
    assert len(sg.table("search", "old.h5", "zażółć bronze")) == 1
    (finding,) = sg.table("audit", "old.h5", "--check", "script-only-text")
    assert "only once scripts have run" in finding["detail"]
    site["/text"] = data("Zażółć: we pour steel")
    sg.crawl(server, "--previous", "old.h5", store="new.h5")
    assert len(sg.table("search", "new.h5", "steel")) == 1
    (change,) = sg.table("diff", "old.h5", "new.h5")
    assert change["detail"] == "words: 1 added, 1 removed"


def test_without_a_browser_the_crawl_says_what_it_could_not_check(sg, serve, tmp_path):
    server = serve({"/": shell("show('Hello', '/a')")})
    store = sg.crawl(server, env=NO_BROWSER)
    assert "what scripts add to 1 page is unknown, as no browser was found" in store.warnings
    assert "empty JavaScript shell, and no browser" in store.figures["incomplete_reason"]
    broken = program(tmp_path, "broken", "echo no usable sandbox >&2; exit 1")
    store = sg.crawl(server, "--browser", broken)
    assert "cannot be started (no usable sandbox)" in store.figures["incomplete_reason"]
    never = sg.crawl(server, "--render", "never")
    assert "--render never runs no scripts" in never.figures["incomplete_reason"]
    assert "no program" in sg.fails("crawl", server.url, "-o", "x.h5", "--browser", "no", status=2)


def test_a_folder_is_rendered_too(sg, tmp_path):
    files = {
        "index.html": page(body='<div id="root"></div><script src="app.js"></script>'),
        "app.js": SHOW + "show('Hello', 'about.html')",
        "about.html": article("about"),
    }
    store = sg.crawl(write_site(tmp_path / "site", files))
    assert len(store.pages) == 2 and len(store.edges) == 1


def test_discover_and_watch_read_rendered_pages(sg, serve):
    site = {
        "/": page(body='<div id="root"></div><script src="/app.js"></script>'),
        "/app.js": script(SHOW + "show('A tender for bronze bells is open.')"),
    }
    server = serve(site)
    words = ["--query", "bronze bells", "--max-hosts", 1, "-o", "found.h5"]
    assert [row["url"] for row in sg.table("discover", server.url, *words)] == [server.url]
    (sg.folder / "patterns.txt").write_text("clocks: church clock\n")
    (sg.folder / "watch.ini").write_text(f"[site a]\nurl = {server.url}\npatterns = patterns.txt\n")
    sg.run("watch", "watch.ini", "--once")
    site["/app.js"] = script(SHOW + "show('A tender for a church clock is open.')")
    assert "church clock" in sg.run("watch", "watch.ini", "--once").stdout
    # A page that cannot be rendered stays as it was last seen.
    assert not sg.run("watch", "watch.ini", "--once", env=NO_BROWSER).stdout
    site["/app.js"] = Reply("damaged", headers={"Content-Encoding": "gzip"})
    assert not sg.run("watch", "watch.ini", "--once").stdout
