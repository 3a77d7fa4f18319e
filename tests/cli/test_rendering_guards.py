"""The rules of the crawler bind the browser, and a bad page costs only itself."""

import os
import signal
from pathlib import Path

import pytest

from harness import Store, page, wait_for
from scripted import SHOW, article, data, rendered, script, shell
from servers import Reply, redirect

BUSY_PAGE = """<link rel="icon" href="/no/icon"><link rel="prefetch" href="/no/prefetch">
<link rel="preload" as="font" href="/no/font"><link rel="manifest" href="/no/manifest">
<style>@font-face { font-family: f; src: url(/no/f) } p { font-family: f; background: url(/no/b) }
</style><img src="/no/image"><video src="/no/video" autoplay></video><object data="/no/o"></object>
<form action="/no/form"></form><script src="/wp-content/matomo.js"></script>"""

BUSY_SCRIPT = """show('Hello');
const attempts = [
  () => navigator.sendBeacon('/no/beacon'),
  () => fetch('/no/keepalive', {keepalive: true}),
  () => fetch('/no/photo.jpg'),
  () => fetch('/no/post', {method: 'POST', body: 'name=x'}),
  () => fetch('/no/delete', {method: 'DELETE'}),
  () => fetch('/no/graphql', {method: 'POST', body: '{"query": "mutation { buy }"}'}),
  () => fetch('/graphql', {method: 'POST', body: '{"query": "query { name }"}'}),
  () => fetch('/logout'),
  () => fetch('/private/data'),
  () => fetch('/hop'),
  () => fetch('/excluded'),
  () => fetch('/matomo.php?idsite=1&rec=1'),
  () => open('/no/popup'),
  () => alert('Hello'),
  () => document.forms[0].submit(),
  () => Object.assign(document.createElement('a'), {href: '/no/file', download: 'f'}).click(),
  () => root.append(Object.assign(new Image(), {src: '/no/pixel'})),
  () => new WebSocket(`ws://${location.host}/no/socket`),
  () => new EventSource('/no/events'),
  () => new Worker(URL.createObjectURL(new Blob([`fetch('${origin}/private/worker')`]))),
  () => navigator.serviceWorker.register('/no/worker.js'),
];
for (const attempt of attempts) try { attempt(); } catch {}"""


def test_only_what_reads_leaves(sg, serve):
    site = {
        "/": BUSY_PAGE + shell(BUSY_SCRIPT),
        "/robots.txt": "User-agent: *\nDisallow: /private/",
        "/hop": redirect("/private/after-hop"),
    }
    server = serve(site)
    store = sg.crawl(
        server, "--exclude", "/excluded", "--render", "always", "--raw", "--no-resources"
    )
    assert set(server.paths) == {"/", "/graphql", "/hop"}
    assert all("sitegraph" in request.headers["User-Agent"] for request in server.requests)
    assert "the browser may not load" in store.warnings


def test_nothing_is_said_of_what_a_log_in_page_may_not_load(sg, serve):
    form = """<meta name="robots" content="noindex"><script src="/admin/meter.js"></script>
    <form method="post"><input name="user"><input type="password" name="password"></form>"""
    site = {"/": page("/login"), "/login": form, "/robots.txt": "User-agent: *\nDisallow: /admin/"}
    assert "meter.js" not in sg.crawl(serve(site), "--render", "always").warnings
    site["/login"] = form.replace('type="password"', "")
    assert "meter.js" in sg.crawl(serve(site), "--render", "always", "--raw").warnings


def test_a_page_that_starts_a_worker_is_rendered(sg, serve):
    """As WordPress does on every page, to test for emoji."""
    code = "show('Hello'); new Worker(URL.createObjectURL(new Blob(['postMessage(1)'])));"
    store = sg.crawl(serve({"/": shell(code)}), "--render", "always")
    assert store.figures["complete"] is True


def test_code_is_fetched_once_and_at_the_rate(sg, serve):
    paths = ["/a", "/b", "/c", "/d"]
    app = (
        '<link rel="stylesheet" href="/s.css"><div id="root"></div><script src="/app.js"></script>'
    )
    code = f"{SHOW} fetch('/api' + location.pathname).then((r) => r.json()).then((a) => show(...a))"
    site = {"/app.js": script(code), "/s.css": Reply("", headers={"Content-Type": "text/css"})}
    for path in ["/", *paths]:
        site |= {path: page(body=app), "/api" + path: data([f"The page at {path}", *paths])}
    server = serve(site)
    assert len(rendered(sg.crawl(server, "--rate", 20))) == 5
    assert server.paths.count("/app.js") == server.paths.count("/s.css") == 1
    times = [request.time for request in server.requests]
    assert times[-1] - times[0] >= (len(times) - 2) / 20


def test_credentials_stay_with_their_origin(sg, serve):
    allowed = {"Access-Control-Allow-Origin": "*", "Access-Control-Allow-Headers": "*"}
    other = serve({"/data": Reply('"from afar"', headers=allowed)})
    code = f"""document.cookie = 'own=1';
        Promise.all([fetch('/data'), fetch('{other.origin}/data', {{headers: {{'X-App': '1'}}}})])
        .then(([, far]) => far.json()).then(show)"""
    session = Reply(shell(code), headers={"Set-Cookie": "session=SECRET"})
    server = serve({"/": session, "/data": data(1)})
    sg.crawl(server, "--bearer", "SECRET-TOKEN", "--header", "X-Key: SECRET-KEY")
    (own,) = [request.headers for request in server.requests if request.path == "/data"]
    assert own["Authorization"] == "Bearer SECRET-TOKEN" and own["X-Key"] == "SECRET-KEY"
    assert set(own["Cookie"].split("; ")) == {"session=SECRET", "own=1"}
    assert other.requests[0].path == "/robots.txt" and set(other.paths) == {"/data"}
    assert not any("SECRET" in str(r.headers) or "Cookie" in r.headers for r in other.requests)
    assert len(sg.table("search", "site.h5", "afar")) == 1

    other.requests.clear()
    store = sg.crawl(server, "--no-third-party")
    assert not other.requests
    assert "--no-third-party forbids its host" in store.figures["incomplete_reason"]


def test_a_public_page_reaches_no_private_address(sg, serve):
    private = serve({"/data": data("internal")})
    site = serve({"http://shop.example/": shell(f"fetch('{private.origin}/data'); show('Hello')")})
    # The mock is the proxy too, and the documentation address of --resolve is never dialled.
    words = ["--proxy", site.origin, "--resolve", "shop.example:80:203.0.113.7"]
    store = sg.crawl("http://shop.example/", *words)
    assert "private address" in store.warnings
    assert not private.requests and not [r for r in site.requests if private.origin in r.path]


def test_a_failing_api_makes_the_crawl_incomplete(sg, serve):
    app = shell("fetch('/api?key=1').then((r) => r.json()).then(show)")
    huge = Reply("x" * (2 << 20))
    store = sg.crawl(serve({"/": app, "/api?key=1": huge}), "--max-size", 1)
    assert store.pages == {"/"} and "its scripts need" in store.figures["incomplete_reason"]
    assert "key=1" not in store.figures["incomplete_reason"]


@pytest.mark.parametrize(
    "code, options, cause",
    [
        ("for (;;);", ["--timeout", 6], "did not finish within 6 s"),
        ("for (const all = [];;) all.push(new Array(1e7).fill(0.5))", [], "crashed"),
        ("show('x'.repeat(2e6))", ["--max-size", 1], "larger than --max-size"),
    ],
)
def test_a_bad_page_costs_only_itself(sg, serve, code, options, cause):
    site = {"/": page("/bad", "/good"), "/bad": shell(code) + '<a href="/after">on</a>'}
    site |= {"/good": shell("show('Good')"), "/after": shell("show('After')")}
    store = sg.crawl(serve(site), *options)
    assert rendered(store) == {"/good", "/after"} and "/bad" in store.pages
    assert cause in store.urls["/bad"]["reason"]
    assert "/bad could not be rendered" in store.figures["incomplete_reason"]


def processes_with(text):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            is_running = (process / "stat").read_text().rsplit(") ", 1)[1][0] != "Z"
            if is_running and text.encode() in (process / "cmdline").read_bytes():
                found.append(int(process.name))
        except OSError:
            pass  # It has ended.
    return found


def test_no_browser_outlives_a_kill_and_the_crawl_resumes(sg, serve, tmp_path):
    site = {
        "/": shell("show('Home', '/a')"),
        "/a": shell("show('First', '/b')"),
        "/b": shell("fetch('/looping'); setTimeout(() => { for (;;); })"),
    }
    server = serve(site)
    agent = f"agent-{os.getpid()}-{tmp_path.name}"  # Each of the browser's processes names it.
    words = ["crawl", server.url, "-o", "site.h5", "--user-agent", agent]
    with sg.start(*words, "--timeout", 100, env={"TMPDIR": str(tmp_path)}) as crawl:
        wait_for(lambda: "/looping" in server.paths, 60)
        assert len(processes_with(agent)) > 2
        crawl.send_signal(signal.SIGKILL)
    wait_for(lambda: not processes_with(agent))

    site["/b"] = shell("show('Second', '/c')")
    site["/c"] = article("last")
    server.requests.clear()
    (profile,) = tmp_path.glob("sitegraph-*")
    (tmp_path / "sitegraph-backup").mkdir()
    sg.run(*words, "--resume", env={"TMPDIR": str(tmp_path)})
    assert not profile.exists() and (tmp_path / "sitegraph-backup").exists()
    store = Store(sg, "site.h5")
    assert rendered(store) == {"/", "/a", "/b"} and len(store.edges) == 3
    assert "/a" not in server.paths[: server.paths.index("/c")] and store.figures["complete"]


def test_a_browser_that_dies_is_started_again(sg, serve, tmp_path):
    agent = f"agent-{os.getpid()}-{tmp_path.name}"

    def kill_browser(request):
        for process in set(processes_with(f"--user-agent={agent}")):
            os.kill(process, signal.SIGKILL)
        return data("Back")

    app = shell("fetch('/api').then((r) => r.json()).then(show)")
    store = sg.crawl(serve({"/": app, "/api": kill_browser}), "--user-agent", agent)
    assert rendered(store) == {"/"} and store.figures["complete"]


def test_a_server_cannot_pose_as_the_browser(sg, serve):
    notes = {"Sitegraph-Rendered": "2 2", "sitegraph-script-location": "/elsewhere"}
    store = sg.crawl(serve({"/": Reply(article("home"), headers=notes)}))
    assert store.pages == {"/"} and not rendered(store)
