"""What the machine's other users can see, and what a slip on the command line must not destroy."""

import ctypes
import os
import resource
import signal
import sqlite3
import stat
import threading
from contextlib import closing
from pathlib import Path

import pytest

from harness import page, wait_for, write_site
from servers import Reply
from watching import TENDER, Watched, paragraphs

SITE = {"index.html": page("a.html", body="grey iron"), "a.html": page()}


def modes(folder, pattern="*"):
    return {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.glob(pattern)}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def usual_umask():
    earlier = os.umask(0o022)
    yield
    os.umask(earlier)


@pytest.fixture
def slow_site(serve):
    """Its second page is held back until `release` is set."""
    release = threading.Event()
    server = serve({"/": page("a", body="grey iron"), "/a": lambda _: release.wait() and page()})
    server.release = release
    server.is_holding = lambda: any(request.path == "/a" for request in server.requests)
    yield server
    release.set()


def test_all_that_holds_pages_seen_with_credentials_is_private(sg, slow_site):
    words = ["crawl", slow_site.url, "--bearer", "SECRET", "-o", "site.h5"]
    with sg.start(*words) as crawl:
        wait_for(slow_site.is_holding)
        assert modes(sg.folder) == {"site.h5.journal": 0o600}
        crawl.send_signal(signal.SIGINT)
    assert modes(sg.folder) == {"site.h5.journal": 0o600, "site.partial.h5": 0o600}

    slow_site.release.set()
    sg.crawl(slow_site, "--header", "Accept-Language: pl", store="public.h5")
    write_site(sg.folder, {"site.h5": "an earlier, public store", "plan.txt": "remove /a"})
    sg.run(*words, "--resume")
    sg.run("search", "site.h5", "iron")
    sg.run("merge", "public.h5", "site.h5", "-o", "merged.h5")
    sg.run("whatif", "site.h5", "plan.txt", "-o", "planned.h5")
    sg.run("analyze", "site.h5", "-o", "out")
    sg.crawl(slow_site.url.replace("//", "//ann:SECRET@"), store="named.h5")
    stores = modes(sg.folder, "*.h5*")
    assert stores.pop("public.h5") == 0o644
    assert len(stores) == 5 and set(stores.values()) == {0o600}
    bundle = modes(sg.folder / "out")
    assert bundle.pop("site.h5") == 0o600 and set(bundle.values()) == {0o644}


def test_a_monitor_that_gains_credentials_keeps_its_state_private(sg, serve):
    watched = Watched(sg, serve, {"/a": paragraphs(TENDER)})
    watched.configure("state = state")
    watched.once()
    assert set(modes(sg.folder / "state").values()) == {0o644}
    for state in ("state", "fresh"):
        watched.configure(f"state = {state}", "user = ann:SECRET")
        watched.once()
        expected = {"foundry.h5": 0o600, "history.sqlite": 0o600, "lock": 0o644}
        assert modes(sg.folder / state) == expected


@pytest.mark.parametrize(
    "name, options, sent",
    [
        ("", ["--user", "ann:SECRET"], "Basic YW5uOlNFQ1JFVA=="),
        ("", ["--bearer=SECRET"], "Bearer SECRET"),
        ("", ["--header", "Authorization: SECRET"], "SECRET"),
        ("ann:SECRET@", [], "Basic YW5uOlNFQ1JFVA=="),
    ],
)
def test_secrets_leave_the_process_list(sg, slow_site, name, options, sent):
    url = slow_site.url.replace("//", "//" + name)
    with sg.start("crawl", url, *options, "-o", "site.h5") as crawl:
        wait_for(slow_site.is_holding)
        shown = Path(f"/proc/{crawl.pid}/cmdline").read_text()
        slow_site.release.set()
    assert "SECRET" not in shown and f":{slow_site.port}/" in shown and "site.h5" in shown
    assert slow_site.requests[-1].headers["Authorization"] == sent


def test_a_cookie_in_the_place_of_its_file_is_not_repeated(sg, serve):
    words = ["crawl", serve({}).url, "-o", "site.h5", "--cookies"]
    message = sg.fails(*words, "sid=SECRET", status=2)
    assert "SECRET" not in message and "--header 'Cookie:" in message
    assert "cookeis.txt" in sg.fails(*words, "cookeis.txt")


def test_no_output_replaces_an_input_or_another_output(sg):
    files = {f"site/{name}": text for name, text in SITE.items()}
    files |= {"site/map.html": page(), "list.txt": "/a.html", "token": "x", "read.sh": "cat"}
    files |= {"out/pages.csv": "url\n/a.html", "patterns.txt": "iron: iron"}
    files["watch.ini"] = "[monitor]\npatterns = patterns.txt\n[site a]\nurl = site"
    write_site(sg.folder, files)
    sg.crawl("site", store="old.h5")
    sg.crawl("site", store="other.h5")
    (sg.folder / "link").symlink_to("old.h5")
    (sg.folder / "ahead").symlink_to("new.h5")
    (sg.folder / "hard").hardlink_to(sg.folder / "list.txt")
    before = contents(sg.folder)
    for line in [
        "crawl site -o new.h5 --previous old.h5 --log old.h5",
        "crawl site -o new.h5 --previous old.h5 --log link",
        "crawl site -o new.h5 --urls list.txt --log hard",
        "crawl site -o list.txt --urls list.txt",
        "crawl site -o old.h5 --urls old.h5",
        "crawl site -o new.h5 --bearer @token --log token",
        "crawl site -o new.h5 --on-page ./read.sh --log read.sh",
        "crawl site -o new.h5 --query iron --synonyms list.txt --log list.txt",
        "crawl site -o new.h5 --log site/a.html",
        "discover --query iron list.txt -o list.txt",
        "discover --query iron --seeds list.txt -o new.h5 --log list.txt",
        "analyze site --urls out/pages.csv -o out",
        "analyze site -o site",
        "merge other.h5 --reference old.h5 -o old.h5",
        "watch watch.ini --results -o patterns.txt",
    ]:
        assert "would replace" in sg.fails(*line.split(), status=2), line
    for line in [
        "crawl site -o old.h5 --log old.h5",
        "crawl site -o new.h5 --log ahead",
        "crawl site -o new.h5 --log absent/../new.h5.journal",
        "analyze site -o new/ --log ./new/report.pdf",
        "diff old.h5 other.h5 -o both.csv --redirect-map both.csv",
    ]:
        assert "would both write" in sg.fails(*line.split(), status=2), line
    assert contents(sg.folder) == before

    sg.run("crawl", "site", "-o", "old.h5", "--previous", "link", "--log", "/dev/stderr")
    sg.run("merge", "old.h5", "other.h5", "-o", "old.h5")
    for _ in range(2):
        sg.run("analyze", "site", "-o", "site/out", "--log", "site/crawl.log")


def test_no_output_names_a_folder_of_the_machine(sg):
    block = f"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n{page()}"
    record = (
        "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: http://a.test/\r\n"
        f"Content-Length: {len(block)}\r\n\r\n{block}\r\n\r\n"
    )
    home = write_site(sg.folder / "other-client", {"cut.warc": record + record[:-30], **SITE})
    sg.run("import", home / "cut.warc", "-o", home / "cut.h5")
    sg.run("crawl", home, "-o", home / "few.h5", "--max-pages", 1)
    (merged,) = sg.table("merge", home / "cut.h5", home / "few.h5", "-o", "merged.h5")
    assert merged["incomplete_reason"].startswith("in cut.h5 cut.warc is truncated")
    sg.run("analyze", sg.folder / "merged.h5", "-o", sg.folder / "out")
    for path, content in contents(sg.folder / "out").items():
        assert str(sg.folder).encode() not in content, path


def open_files(soft, hard):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))


def test_too_few_file_descriptors_are_named_as_the_cause(sg):
    write_site(sg.folder / "site", SITE)
    sg.crawl("site")
    for words in [["audit", "site.h5"], ["merge", "site.h5", "-o", "merged.h5"]]:
        for most in range(4, 20):
            with sg.start(*words, preexec_fn=open_files(most, most)) as process:
                _, message = process.communicate()
            if process.returncode == 0:
                break
            assert "Too many open files" in message and "ulimit -n" in message
        assert most > 4 and process.returncode == 0


def test_a_crawl_takes_the_descriptors_that_it_needs_or_does_not_begin(sg, serve):
    names = [f"/{number}" for number in range(30)]
    server = serve({"/": page(*names)} | {name: Reply(page(), delay=0.02) for name in names})
    words = ["crawl", server.url, "-o", "site.h5"]
    assert "ulimit -n" in sg.fails(*words, preexec_fn=open_files(10, 10))
    assert "31 pages" in sg.run(*words, preexec_fn=open_files(10, 40)).stdout


def test_the_path_of_bad_certificates_is_no_reason_of_a_link(sg, serve):
    certificates = write_site(sg.folder, {"ca.pem": "not PEM"}) / "ca.pem"
    server = serve({"/": page(serve({}).url.replace("http:", "https:"))})
    (link,) = sg.crawl(server, "--check-external", "--ca-file", certificates).links
    assert "CA cert" in link["reason"] and str(sg.folder) not in link["reason"]


def obey_permissions():
    """Binds root's next program by file permissions. Other users are bound already."""
    drop_from_bounding_set, override_permissions = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0)


@pytest.mark.parametrize("is_running", [False, True])
def test_the_status_needs_no_right_to_write(sg, serve, is_running):
    watched = Watched(sg, serve, {"/a": paragraphs(TENDER)})
    watched.configure("state = a?#%20 state")
    watched.once()
    state = sg.folder / "a?#%20 state"
    with closing(sqlite3.connect(state / "history.sqlite")) as watcher:
        if is_running:  # The change stays in the write-ahead log.
            watcher.executescript("UPDATE sites SET is_down = 1")
        for path in [*state.iterdir(), state]:
            path.chmod(0o555)
        (site,) = sg.table("watch", "watch.ini", "--status", preexec_fn=obey_permissions)
        state.chmod(0o755)
    assert (site["state"], site["matches"]) == ("down" if is_running else "up", 1)


def test_reading_a_history_of_an_earlier_version_changes_no_file(sg):
    fixture = Path(__file__).parents[1] / "fixtures/monitor-1"
    write_site(sg.folder, {p.relative_to(fixture): b for p, b in contents(fixture).items()})
    before = contents(sg.folder)
    for table in ("--status", "--results", "--summary", "--events"):
        assert sg.table("watch", "watch.ini", table)
    assert contents(sg.folder) == before
