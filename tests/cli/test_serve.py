"""The web server, through plain requests: whom it answers, and what they can reach."""

import csv
import http.client
import json
import re
import resource
import shutil
import signal
import socket
import threading
from dataclasses import dataclass
from urllib.parse import urlencode, urlsplit

import h5py
import pytest

from harness import ROOT, page, wait_for, write_site


@dataclass
class Answer:
    status: int
    headers: object
    text: str


class Web:
    def __init__(self, sg, *options):
        self.folder = sg.folder / "sites"
        self.process = sg.start("serve", "sites", *options)
        url = urlsplit(self.process.stdout.readline().strip())
        self.port, self.token = url.port, url.query.removeprefix("token=")
        self.origin = f"http://127.0.0.1:{self.port}"

    def send(self, method, path, headers, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        connection.request(method, path, body, headers)
        with connection.getresponse() as response:
            text = response.read().decode(errors="replace")
        connection.close()
        return Answer(response.status, response.headers, text)

    def url(self, path, **fields):
        return f"/api/{path}?{urlencode({**fields, 'token': self.token})}"

    def get(self, path, **fields):
        answer = None
        while not answer or answer.status == 202:
            answer = self.send("GET", self.url(path, **fields), {})
        return answer

    def rows(self, path, **fields):
        return json.loads(self.get(path, **fields).text)["rows"]

    def post(self, path, body=None, **fields):
        return self.send("POST", self.url(path), {}, body or json.dumps(fields))

    def upload(self, path, body, **fields):
        return self.send("POST", self.url(path, **fields), {}, body)

    def await_job(self, state):
        wait_for(lambda: json.loads(self.get("jobs").text)[-1]["state"] == state)

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=60)
        assert self.process.returncode == 0, errors


@pytest.fixture
def start_web(sg):
    started = []
    yield lambda *options: started.append(Web(sg, *options)) or started[-1]
    for web in started:
        if web.process.returncode is None:
            web.stop()


@pytest.fixture
def web(start_web):
    return start_web()


def test_all_but_the_page_itself_needs_the_token_and_no_cookie_serves(web, start_web):
    other = start_web()
    wrong = web.token[:-1] + ("0" if web.token[-1] != "0" else "1")
    for path in ["/api/files", "/api/nothing"]:
        for query in ["", "?token=", f"?token={wrong}", f"?token={other.token}"]:
            assert web.send("GET", path + query, {}).status == 403
        assert web.send("GET", path, {"Cookie": f"sitegraph-{web.port}={web.token}"}).status == 403

    front = web.send("GET", f"/?token={web.token}", {})
    assert "Set-Cookie" not in front.headers and web.token not in front.text
    assert front.headers["Referrer-Policy"] == "no-referrer"
    policy = front.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert web.send("GET", "/", {}).text == front.text


def test_other_hosts_and_origins_are_refused(web):
    def status(method, path, **headers):
        return web.send(method, f"{path}?token={web.token}", headers).status

    assert status("GET", "/", Host=f"localhost:{web.port}") == 200
    for host in [f"other.example:{web.port}", "127.0.0.1", f"127.0.0.1:{web.port}.example"]:
        assert status("GET", "/", Host=host) == 403
    assert status("POST", "/api/watch/pause", Origin=web.origin) == 200
    for origin in ["null", "http://other.example", f"http://127.0.0.1:{web.port + 1}"]:
        assert status("POST", "/api/watch/pause", Origin=origin) == 403
        assert status("GET", "/api/files", Origin=origin) == 403
    assert status("GET", "/api/watch/pause") == 405


def test_it_listens_on_loopback_alone_and_tells_of_a_port_in_use(web, sg):
    with open("/proc/net/tcp") as sockets:
        listening = [row[1] for row in map(str.split, sockets) if row[3] == "0A"]
    loopback = f"{socket.htonl(0x7F000001):08X}:{web.port:04X}"
    assert [place for place in listening if place.endswith(f":{web.port:04X}")] == [loopback]
    assert "already in use" in sg.fails("serve", "sites", "--port", web.port)


def test_bodies_are_bounded_and_checked(web):
    for path, size in [("crawl", 2**24 + 1), ("upload", 2**34 + 1)]:
        url = web.url(path, name="a.warc")
        assert web.send("POST", url, {"Content-Length": size}).status == 413
    for body in ["{", "[]", '{"url": 1}', b'{"url": "\xff"}']:
        assert "JSON object" in web.post("crawl", body).text


def test_no_name_leads_out_of_the_folder(web, sg, demo_store):
    outside = write_site(sg.folder / "outside", {"index.html": page(), "a.edges": "a b\n"})
    shutil.copy(demo_store, outside / "a.h5")
    (web.folder / "door").symlink_to(outside)
    for name in ["a.h5", "a.edges"]:
        (web.folder / name).symlink_to(outside / name)
    before = sorted(outside.iterdir())

    assert web.rows("files") == []
    for stem in ["../outside/a", f"{outside}/a", "door/a", "a", "x/../../outside/a"]:
        for answer in [
            web.get("site", store=f"{stem}.h5", what="pages"),
            web.post("import", file=f"{stem}.edges"),
            web.post("resume", store=f"{stem}.h5"),
            web.post("reset", store=f"{stem}.h5"),
            web.post("delete", file=f"{stem}.h5"),
            web.post("rename", file=f"{stem}.h5", name="b"),
            web.post("plan/new", store=f"{stem}.h5", name="b"),
            web.get("files", store=f"{stem}.h5/x"),
            web.upload("data", "Page,Clicks\n/,1\n", store=f"{stem}.h5", name="b.csv"),
        ]:
            assert "outside the served folder" in answer.text
    for source in [outside, "./outside", "outside/../outside", f"file://{outside}"]:
        assert "give a web address" in web.post("crawl", url=str(source)).text
        assert (
            "give a web address"
            in web.post("watch/save-site", new="1", site="s", url=str(source)).text
        )
    for name, store in [("../outside/b.edges", "b.h5"), ("watch.ini", "watch.h5")]:
        assert json.loads(web.upload("upload", "a b\n", name=name).text) == {"store": store}
        web.await_job("done")
    assert sorted(path.name for path in (web.folder / "uploads").iterdir()) == [
        "b.edges",
        "watch.ini",
    ]
    assert "a-2.h5" in web.upload("upload", demo_store.read_bytes(), name="a.h5").text
    assert "slash" in web.get("plan", store="a-2.h5", plan="../../../outside/a").text
    (web.folder / "notes.txt").write_text("the user's own")
    assert "no such site, upload or plan" in web.post("delete", file="notes.txt").text
    assert sorted(outside.iterdir()) == before


def test_a_store_that_refers_to_other_files_is_not_read(web, demo_store):
    for name in ["linked.h5", "external.h5"]:
        shutil.copy(demo_store, web.folder / name)
        with h5py.File(web.folder / name, "r+") as store:
            del store["urls"]
            if name == "linked.h5":
                store["urls"] = h5py.ExternalLink(demo_store, "/urls")
            else:
                store.create_dataset("urls/url", (8,), "u1", external=[(str(demo_store), 0, 8)])
        assert "refers to other files" in web.get("site", store=name, what="pages").text


def test_options_that_name_files_secrets_or_commands_are_refused(web, serve):
    site = serve({"/": page()})
    for key in ["urls", "cookies", "bearer", "proxy", "previous", "on-page", "command", "patterns"]:
        for path, more in [("crawl", {}), ("watch/save-site", {"site": "s", "new": "yes"})]:
            assert "cannot be set" in web.post(path, url=site.url, **more, **{key: "x"}).text
    assert list(web.folder.iterdir()) == []

    smuggled = "words\ncommand = touch ran\r[monitor]"
    assert (
        web.post("watch/save-site", site="s", new="yes", url=site.url, ignore=smuggled).status
        == 200
    )
    keys = [line.split()[0] for line in (web.folder / "watch.ini").read_text().splitlines()]
    assert keys == ["[site", "url", "ignore", "ignore", "ignore"]


def test_a_watch_that_names_files_elsewhere_is_not_read(web, sg):
    (sg.folder / "secret.txt").write_text("hidden: words\n")
    (web.folder / "link.txt").symlink_to(sg.folder / "secret.txt")
    for line in [
        "patterns = ../secret.txt",
        f"patterns = {sg.folder}/secret.txt",
        "patterns = link.txt",
        "state = ..",
        "smtp-user = @../secret.txt",
    ]:
        (web.folder / "watch.ini").write_text(f"[monitor]\n{line}\n")
        for answer in [
            web.get("watch/patterns"),
            web.post("watch/check-patterns", text="a: b", save="yes"),
            web.post("watch/start"),
        ]:
            assert answer.text.startswith("watch.ini:2: ") and "within the served" in answer.text
    assert (sg.folder / "secret.txt").read_text() == "hidden: words\n"


def test_watching_goes_on_after_a_restart_unless_it_runs_commands(start_web, serve):
    def is_running(web):
        return json.loads(web.get("watch").text)["is_running"]

    web = start_web()
    web.post("watch/save-site", site="s", new="yes", url=serve({"/": page()}).url)
    web.stop()
    assert is_running(web := start_web())
    web.stop()
    with open(web.folder / "watch.ini", "a") as config:
        config.write("[monitor]\ncommand = true\n")
    assert not is_running(start_web())


def test_tables_are_those_of_the_commands_and_follow_the_store(web, sg, demo_store):
    shutil.copy(demo_store, web.folder / "a.h5")
    pages = web.rows("site", store="a.h5", what="pages", limit=1000)
    assert pages == sg.table("pages", demo_store, "--columns", ",".join(pages[0]))
    for row in pages[::9] + pages[-1:]:
        for end, count in [("to", "inlinks"), ("from", "outlinks")]:
            fields = {"store": "a.h5", "what": "neighbours", "limit": 1000, end: row["url"]}
            assert len(web.rows("site", **fields)) == row[count]
    found = web.rows("site", store="a.h5", what="search", query="bollard", **{"min-backlinks": 3})
    expected = sg.table("search", "sites/a.h5", "bollard", "--min-backlinks", 3)
    assert [row["url"] for row in found] == [row["url"] for row in expected] != []
    search = {"store": "a.h5", "what": "search", "query": "bollard"}
    whole = web.rows("site", **search, filter="bollard", sort="title", limit=1000)
    assert web.rows("site", **search, sort="title", offset=1, limit=2) == whole[1:3]
    assert len(whole) > 3 and all("\ufdd0" in row["snippet"] for row in whole)

    write_site(sg.folder / "new", {"index.html": page(title="=1+1", body="<p>One bollard</p>")})
    sg.crawl("new", store="sites/a.h5")
    saved = web.get("site", store="a.h5", what="search", query="bollard", format="csv").text
    (row,) = csv.DictReader(saved.removeprefix("\ufeff").splitlines())
    assert (row["title"], row["snippet"]) == ("'=1+1", "One bollard")


def test_the_query_of_a_topic_keeps_its_quotes_and_entities(web, serve):
    url = serve({"/": page()}).url
    web.post("watch/save-site", new="topic", site="salt", url=url, query="salt", paused="yes")
    for query in '"road salt"', 'tender "road salt" #date':
        web.post("watch/save-site", site="salt", query=query)
        (status,) = json.loads(web.get("watch/table", what="status").text)["rows"]
        assert (
            status["query"] == json.loads(web.get("watch/site", site="salt").text)["query"] == query
        )


def test_an_error_names_the_field_of_its_form(web, serve):
    url = serve({}).url
    new_site = {"site": "s", "new": "yes"}
    for path, more, field, value, start in [
        ("crawl", {}, "url", "", "this is needed"),
        ("crawl", {}, "url", "no address", "give a web address"),
        ("crawl", {}, "max-pages", "x", "'x' is not a whole number"),
        ("crawl", {}, "exclude", "a\nb(", "this takes a regular expression"),
        ("watch/save-site", new_site, "include", "a(", "this takes a regular expression"),
        ("watch/save-site", new_site, "every", "often", "'often' is not a time"),
    ]:
        answer = web.post(path, **{"url": url, **more, field: value})
        assert (answer.status, answer.headers["Sitegraph-Field"]) == (400, field)
        assert answer.text.startswith(start)

    dates = {"from": "2031-01-01", "until": "2030-01-01"}
    answer = web.post("watch/save-site", url=url, **new_site, **dates)
    assert answer.text == "the last day is before the first"
    assert answer.headers["Sitegraph-Field"] == "until"

    (web.folder / "watch.ini").write_text("[monitor]\nevery = often\n")
    answer = web.post("watch/save-site", url=url, **new_site)
    assert answer.text.startswith("watch.ini:2: every: ")
    assert "Sitegraph-Field" not in answer.headers


def test_an_error_in_patterns_has_its_line_and_column(web):
    def fault_in(text):
        fault = json.loads(web.post("watch/check-patterns", text=text).text)["fault"]
        return fault["line"], fault["column"], fault["message"]

    line, column, message = fault_in("a: iron\nb: żeliwo ) scrap")
    assert (line, column) == (2, 11) and message.startswith("expected")
    line, column, message = fault_in("# Only a comment")
    assert (line, column) == (1, 1) and message.startswith("the text has no patterns")


def test_a_crawl_that_cannot_begin_says_why_and_leaves_nothing(web, serve):
    site = serve({})
    assert web.post("crawl", url=site.url, exclude="a(").status == 400
    (web.folder / "portal.partial.h5").write_text("the user's own")
    assert "portal-2.h5" in web.post("crawl", url=site.url, name="portal").text
    web.await_job("failed")
    assert "404" in json.loads(web.get("jobs").text)[0]["error"]
    assert [path.name for path in web.folder.iterdir()] == ["portal.partial.h5"]


def test_ctrl_c_keeps_a_crawl_for_the_next_run(start_web, serve):
    release = threading.Event()
    site = serve({"/": page("a"), "/a": lambda request: release.wait(60) and page()})
    web = start_web()
    web.post("crawl", url=site.url, name="portal")
    wait_for(lambda: any(request.path == "/a" for request in site.requests))
    web.stop()
    release.set()

    web = start_web()
    assert web.post("resume", store="portal.h5").status == 200
    web.await_job("done")
    assert len(web.rows("site", store="portal.h5", what="pages")) == 2
    assert [request.path for request in site.requests].count("/") == 1
    assert sorted(path.name for path in web.folder.iterdir()) == ["portal.h5", "portal.h5.files"]
    again = web.post("crawl", url=site.url, name="portal")
    assert json.loads(again.text) == {"store": "portal-2.h5"}


def test_the_stores_can_be_shown_through_a_filter(sg, start_web, demo_store):
    (sg.folder / "sections.txt").write_text("Company: ^/about/\n")
    options = ("--exclude", "^/news/", "--sections", "sections.txt")
    web = start_web(*options)
    shutil.copy(demo_store, web.folder / "demo.h5")

    def rows(what, **fields):
        return web.rows("site", store="demo.h5", what=what, limit=500, **fields)

    expected = {(row["url"], row["section"]) for row in sg.table("pages", demo_store, *options)}
    assert {(row["url"], row["section"]) for row in rows("pages")} == expected
    assert ("/about/", "Company") in expected
    for shown in rows("addresses"), rows("neighbours", to="/"), rows("search", query="iron"):
        assert shown and not [row for row in shown if row["url"].startswith("/news/")]


def test_a_crawl_from_the_command_line_is_repeated_with_its_settings(web, sg, serve, demo_store):
    site = serve({"/": page("a", "b"), "/a": page(), "/b": page()})
    sg.crawl(site, "--exclude", "/b", "--max-depth", 3, store="sites/shop.h5")
    assert json.loads(web.post("crawl-again", store="shop.h5").text) == {"store": "shop-2.h5"}
    web.await_job("done")
    old, new = web.rows("sites", sort="store")[::-1]
    assert (new["pages"], new["site"], new["crawls"]) == (2, old["site"], 2)
    assert new["limit"] == "the crawl was limited by “Exclude addresses” '/b'"
    shutil.copy(demo_store, web.folder / "folder.h5")
    assert "the form does not offer" in web.post("crawl-again", store="folder.h5").text


def test_messages_use_the_labels_that_the_forms_have():
    labels = re.findall(r'{"[a-z-]+", "(.+)"},', (ROOT / "app/web/crawl_allowlist.c").read_text())
    forms = (ROOT / "app/web/client/crawl.js").read_text()
    assert len(labels) > 20 and [label for label in labels if f'"{label}' not in forms] == []


def test_a_skip_link_is_no_entry_of_the_menu(sg, web):
    menu = '<nav><a href="#text">Skip</a> <a href="/">Home</a> <a href="/a.html">Shop</a></nav>'
    pages = {
        f"{name}.html": page(*"a.html b.html c.html".split(), body=f"{menu}<p id=text>{name}</p>")
        for name in ["index", "a", "b", "c"]
    }
    sg.run("crawl", write_site(sg.folder / "site", pages), "-o", web.folder / "site.h5")
    web.post("plan/new", store="site.h5", name="Plan")
    entries = web.rows("site", store="site.h5", plan="Plan", what="menu")
    assert [entry["label"] for entry in entries][:2] == ["Home", "Shop"]


def test_the_tree_of_a_plan_counts_orphans_apart(sg, web):
    sg.run("crawl", ROOT / "datasets/demo-site", "-o", web.folder / "demo.h5")
    web.post("plan/new", store="demo.h5", name="Plan")
    (top,) = web.rows("site", store="demo.h5", plan="Plan", what="tree", **{"is.parent": "top"})
    assert (top["pages"], top["orphans"]) == (85, 1)


def test_a_full_disk_is_told_and_changes_no_file(sg, web, serve):
    site = serve({"/": page("/a"), "/a": page()})
    sg.run("crawl", site.url, "-o", web.folder / "a.h5")
    web.post("plan/new", store="a.h5", name="Plan")
    empty = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"  # SHA-256
    plan = {"store": "a.h5", "plan": "Plan", "replaces": empty}
    writes = [
        lambda: web.post("plan/save", **plan, text="remove /a\n"),
        lambda: web.post("weight", store="a.h5", weight="inlinks"),
        lambda: web.upload("data", "Page,Clicks\n/,1\n", store="a.h5", name="b.csv"),
        lambda: web.upload("upload", "a b\n" * 5000, name="b.edges"),
        lambda: web.post("watch/save-site", site="s", new="yes", url=site.url, paused="yes"),
        lambda: web.get("site", store="a.h5", what="site.gexf"),
    ]

    def files():
        return {path: path.read_bytes() for path in web.folder.rglob("*") if path.is_file()}

    earlier = files()
    usual, most = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, (4, most))
    for write in writes:
        assert "free some space" in write().text
    web.post("crawl", url=site.url, name="c")
    web.await_job("failed")
    assert "free some space" in web.get("jobs").text
    assert files() == earlier
    resource.prlimit(web.process.pid, resource.RLIMIT_FSIZE, (usual, most))
    assert [write().status for write in writes] == [200] * len(writes)


def test_a_redirect_file_comes_with_the_notes_of_its_writer(web, demo_store):
    shutil.copy(demo_store, web.folder / "demo.h5")
    web.post("plan/new", store="demo.h5", name="plan")
    write_site(web.folder / "demo.h5.files/redirects", {"plan.csv": "old_url,decision\n/,gone\n"})
    answer = web.get("site", store="demo.h5", plan="plan", what="_redirects", peek=1)
    (note,) = json.loads(answer.text)["notes"]
    assert note.startswith("plan.csv:2: ") and note.endswith("so this decision is left out")
