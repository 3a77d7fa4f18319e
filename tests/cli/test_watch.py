"""The monitor as a program: its configuration, its state, and its faults."""

import json
import random
import shutil
import sqlite3
import threading
import time
from contextlib import closing, contextmanager

import pytest

from documents import docx
from harness import ROOT, page, path_of, wait_for
from servers import Reply
from watching import EDITED, TENDER, Watched, paragraphs


@pytest.fixture
def site(sg, serve):
    return Watched(sg, serve, {"/a": TENDER})


@contextmanager
def running(sg):
    with sg.start("watch", "watch.ini") as watcher:
        try:
            yield watcher
        finally:
            watcher.terminate()
    assert watcher.returncode == 0


def test_a_file_as_people_save_it_with_paths_from_its_folder(sg, site):
    (sg.folder / "conf").mkdir()
    (sg.folder / "conf/my words.txt").write_text("bids: bid")
    (sg.folder / "conf/w.ini").write_bytes(
        f'\ufeff; mine\r\n[Monitor]\r\nstate = kept   # a folder\r\npatterns = "my words.txt"\r\n'
        f"Every\u00a0= 90 min\r\n\r\n[site  odlewnia żeliwa ] # x\r\n"
        f"  url={site.server.url}#top\r\nmax_depth = 1\r\n".encode()
    )
    assert sg.table("watch", "conf/w.ini", "--status")[0]["state"] == "waiting"
    assert not (sg.folder / "conf/kept").exists()
    assert [e["pattern"] for e in sg.table("watch", "conf/w.ini", "--once")] == ["bids"]
    assert sg.run("watch", "conf/w.ini", "--once").stdout == ""
    (status,) = sg.table("watch", "conf/w.ini", "--status")
    assert (status["every"], status["urls"], status["matches"]) == ("1h30m", 2, 1)
    assert (sg.folder / "conf/kept/odlewnia żeliwa.h5").exists()


@pytest.mark.parametrize(
    ("monitor", "own", "message"),
    [
        ("evry = 5m", "", "watch.ini:3: unknown key 'evry'; did you mean 'every'"),
        ("every = 30", "", "watch.ini:3: every: '30' is not a time"),
        ("every: 30m", "", "watch.ini:3: expected 'key = value'"),
        ("[sites]", "", "watch.ini:3: unknown heading"),
        ("bearer = x", "", "watch.ini:3: bearer belongs under a heading"),
        ("email = a@b.test", "", "watch.ini:3: mail needs both"),
        ("command = cat > out", "", "watch.ini:3: command: no shell"),
        ("webhook = env:NOT_SET", "", "watch.ini:3: webhook: the environment variable NOT_SET"),
        ("notify = match-now", "", "watch.ini:3: notify: unknown kind 'match-now'"),
        ("", "state = x", "watch.ini:6: state belongs under [monitor]"),
        ("", "until = 31.01.2030", "watch.ini:6: until: '31.01.2030' is not a date"),
        ("", "exclude = (", "watch.ini:6: "),
        ("", "ignore = /(/", "watch.ini:6: ignore: "),
        ("", "url = ftp://x.test", "watch.ini:6: 'ftp://x.test' is not a valid"),
        ("", "[site b]", "watch.ini:6: [site b] needs a line"),
        ("", "engine = x.test", "watch.ini:6: engine belongs under [topic NAME]"),
        ("", "[topic t]\nurl = x.test", "watch.ini:6: [topic t] needs a line such as 'query"),
        ("", "[topic t]\nquery = a", "watch.ini:6: [topic t] needs somewhere to start"),
        ("", "[topic t]\nquery = (a", "watch.ini:7: the query, column"),
        ("", "[topic t]\nengine = no such", "watch.ini:7: "),
        ("", "[topic Foundry]", "watch.ini:6: line 4 has [site foundry] too"),
        ("", "patterns = none.txt", "none.txt"),
    ],
)
def test_a_mistake_names_its_line(sg, site, monitor, own, message):
    site.configure(monitor, own)
    assert message in sg.fails("watch", "watch.ini", "--once")
    assert not site.server.requests


def test_a_site_is_crawled_only_between_its_dates_and_unless_paused(site):
    for dates, state in [
        ("from = 2999-01-01", "waiting"),
        ("until = 2001-01-01 08:00", "ended"),
        ("paused = yes", "paused"),
    ]:
        site.configure(site=dates)
        assert site.once() == site.server.requests == []
        assert site.table("status")[0]["state"] == state


def test_an_unchanged_site_sends_no_body(sg, nginx):
    nginx.start(f"server {{ listen 127.0.0.1:{nginx.port}; root {ROOT}/datasets/demo-site; }}")
    (sg.folder / "watch.ini").write_text(f"[site demo]\nurl = 127.0.0.1:{nginx.port}")
    sg.run("watch", "watch.ini", "--once")
    before = len(nginx.log)
    assert sg.table("watch", "watch.ini", "--once") == []
    downloaded = {path for _, _, status, path in nginx.log[before:] if status == "200"}
    assert downloaded == {"/robots.txt", "/sitemap.xml"}


def test_a_running_watcher(sg, serve, site):
    """It passes a hung site and a hung command, follows its files, and has the folder alone."""
    release = threading.Event()
    hung = serve(lambda request: release.wait(60) and None)
    hook = serve({"/": "thanks"})
    monitor = f"command = sleep 60\nwebhook = {hook.url}\n[site hung]\nurl = {hung.url}"
    site.configure(monitor)
    with running(sg) as watcher:
        wait_for(lambda: hook.requests)
        assert "another watcher is using state" in sg.fails("watch", "watch.ini", "--once")
        site.set_patterns("iron: (grey")
        assert "patterns.txt:1:" in watcher.stderr.readline()
        site.set_patterns("iron: grey iron", "town: Sheffield")
        wait_for(lambda: len(site.table("results")) == 2)
        site.pages["/a"] = EDITED
        site.configure(monitor, "every = 1s")
        wait_for(lambda: len(hook.requests) == 3)
        assert [row["state"] for row in site.table("status")] == ["waiting", "up"]
        watcher.terminate()
        assert watcher.stdout.read().count("match-") == 3
    release.set()


def test_an_edit_is_checked_at_once_also_after_a_pause(sg, site):
    site.configure(site="every = 1w")
    site.once()
    site.set_patterns("town: Sheffield")
    with running(sg):
        wait_for(lambda: [row["pattern"] for row in site.table("results")] == ["town"])
        site.pages["/new"] = "Rotherham"
        site.configure(site=f"every = 1w\nurl = {site.server.url}new")
        wait_for(lambda: "/new" in site.server.paths)


def test_kill_9_loses_no_event_and_records_none_twice(sg, serve, site):
    hook = serve({"/": "thanks"})
    site.configure(f"webhook = {hook.url}")
    began = time.monotonic()
    site.once()
    duration = time.monotonic() - began
    printed = {event["id"] for event in site.events}
    chance = random.Random(1)
    for number in range(20):
        site.pages[f"/{number}"] = f"grey iron {number}"
        site.links.append(f"/{number}")
        with sg.start("watch", "watch.ini", "--once", "--format", "csv", "--columns", "id") as run:
            time.sleep(chance.uniform(0.3, 1.1) * duration)
            run.kill()
            printed |= {int(word) for word in run.stdout.read().split() if word.isdigit()}
    site.once()
    events = site.table("events")
    assert sorted((e["kind"], path_of(e["url"])) for e in events[1:]) == sorted(
        (kind, f"/{number}") for number in range(20) for kind in ("match-new", "page-new")
    )
    posted = {e["id"] for r in hook.requests if r.body for e in json.loads(r.body)["events"]}
    assert posted == printed | {e["id"] for e in site.events} == {e["id"] for e in events}


def test_the_state_stays_within_max_disk(sg, site):
    chance = random.Random(1)
    site.configure("max-disk = 300K")
    for _ in range(16):
        site.pages["/b"] = paragraphs(chance.randbytes(8000).hex())
        site.links = ["/a", "/b"]
        site.once()
        assert sum(file.stat().st_size for file in (sg.folder / "state").iterdir()) <= 300 << 10
    assert [event["kind"] for event in site.events] == ["page-changed"]
    assert site.table("events")[-1] == site.events[0]
    assert len(site.table("results")) == 1

    site.pages["/b"] = paragraphs(chance.randbytes(400_000).hex())
    assert "raise max-disk" in sg.run("watch", "watch.ini", "--once").stderr
    site.name, site.links = "another", ["/a"]
    site.configure("max-disk = 300K")
    assert sg.run("watch", "watch.ini", "--once").stderr == ""


def test_secrets_reach_neither_the_state_nor_the_output(sg, serve):
    server = serve({"/": page(body="Hello"), "/hook/s3cret": Reply(status=500)})
    (sg.folder / "token").write_text("X-Key: s3cret\n")
    (sg.folder / "watch.ini").write_text(
        f"[monitor]\nwebhook = env:HOOK\n"
        f"[site up]\nurl = http://me:s3cret@127.0.0.1:{server.port}/\nheader = @token\n"
        f"[site down]\nurl = http://me:s3cret@127.0.0.1:{server.port}/none\n"
    )
    result = sg.run("watch", "watch.ini", "--once", env={"HOOK": server.url + "hook/s3cret"})
    assert "site-down" in result.stdout
    assert "webhook" in result.stderr
    assert any(request.headers["X-Key"] == "s3cret" for request in server.requests)
    assert "s3cret" not in f"{result}{sg.table('watch', 'watch.ini', '--status')}"
    assert not any(b"s3cret" in file.read_bytes() for file in (sg.folder / "state").iterdir())


def test_a_history_that_cannot_be_used_is_left_alone(sg, site):
    site.once()
    history = sg.folder / "state/history.sqlite"
    with closing(sqlite3.connect(history)) as database:
        database.execute("PRAGMA user_version = 99")
    assert "from a newer sitegraph" in sg.fails("watch", "watch.ini", "--once")
    history.write_text("notes " * 999)
    assert "history.sqlite: file is not a database" in sg.fails("watch", "watch.ini", "--once")
    assert history.read_text() == "notes " * 999


def test_a_state_of_schema_version_1_opens_whole(sg):
    shutil.copytree(ROOT / "tests/fixtures/monitor-1", sg.folder, dirs_exist_ok=True)
    expected = json.loads((sg.folder / "expected.json").read_text())
    for option, rows in expected.items():
        assert sg.table("watch", "watch.ini", f"--{option}", "--columns", ",".join(rows[0])) == rows
    assert len(sg.table("pages", "state/foundry.h5")) == 2

    tenders = sg.folder / "www/tenders.html"
    tenders.write_text(tenders.read_text().replace("19 maja", "26 maja"))
    events = sg.table("watch", "watch.ini", "--once")
    assert [(e["id"], e["kind"], e["match"]) for e in events] == [(8, "match-changed", 2)]
    lines = (sg.folder / "delivered.jsonl").read_text().splitlines()
    assert [e["id"] for line in lines for e in json.loads(line)["events"]] == [4, 5, 6, 7, 8]


@pytest.mark.parametrize("has_store", [True, False])
def test_at_the_upgrade_a_document_is_new_only_if_the_last_crawl_shows_it(sg, has_store):
    shutil.copytree(ROOT / "tests/fixtures/monitor-1", sg.folder, dirs_exist_ok=True)
    (sg.folder / "www/lot.docx").write_bytes(docx("Kupimy złom stalowy z dostawą do odlewni"))
    with open(sg.folder / "www/index.html", "a") as home:
        home.write('<a href="lot.docx"></a>')
    if not has_store:
        (sg.folder / "state/foundry.h5").unlink()
    events = sg.table("watch", "watch.ini", "--once")
    assert [event["kind"] for event in events] == ["match-new"] * has_store
    assert "/lot.docx" in sg.run("watch", "watch.ini", "--results").stdout


def test_on_page_streams_each_page(sg, serve, site):
    latin = Reply("<p>Größe<p>Ja<a href=/>".encode("latin-1"))
    server = serve({"/": page("/de", "/none", "/de", title="Home"), "/de": latin})
    result = sg.run("crawl", server.url, "-o", "site.h5", "--on-page", "sh -c 'cat >pages.jsonl'")
    home, german = map(json.loads, (sg.folder / "pages.jsonl").read_text().splitlines())
    assert (home["title"], home["links"]) == ("Home", [server.url + "de", server.url + "none"])
    assert (german["text"], german["html"]) == ("Größe\nJa", "<p>Größe<p>Ja<a href=/>")
    assert result.stderr == ""

    failed = sg.crawl(server, "--on-page", "false")
    assert "on-page: false exited with status 1" in failed.warnings
    assert failed.pages == {"/", "/de"}
    assert "no-such" in sg.fails("analyze", server.url, "-o", "out", "--on-page", "./no-such")

    site.configure(site="on-page = tee pages.jsonl")
    assert site.once() == ["match-new /a"]
    site.pages["/a"] = EDITED
    site.once()
    lines = map(json.loads, (sg.folder / "pages.jsonl").read_text().splitlines())
    assert [(line["site"], line["unchanged"]) for line in lines] == [
        ("foundry", True),
        ("foundry", False),
    ]
