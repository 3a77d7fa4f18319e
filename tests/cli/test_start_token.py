"""A token in the start URL is sent, and shows in no output."""

import stat
import subprocess

import pytest

from harness import page
from servers import Reply, redirect

TOKEN = "k7Qx29fLm4Zp81Tb"
QUERY = f"?preview_token={TOKEN}"


def preview_host(request):
    """Like many, it repeats the token in its links, and some pages show their own address."""
    path, _, query = request.path.partition("?")
    if TOKEN not in query:
        return Reply("Forbidden", 403)
    links = [f"{target}{QUERY}" for target in ("/", "/a", "/old", "/missing")]
    share = f"https://share.invalid/?u={request.path}"
    return {
        "/": page(*links, share, title="Home"),
        "/a": page(*links, title=f"Preview of {request.path}", body=f"<p>Tea at {request.path}"),
        "/old": redirect(f"/a{QUERY}"),
    }.get(path)


def text_of(path):
    if path.suffix == ".pdf":
        return subprocess.check_output(["pdftotext", "-raw", path, "-"], text=True)
    return path.read_text(errors="replace")


def test_no_output_of_a_crawl_has_it(sg, serve):
    start = serve(preview_host).url + QUERY
    commands = [
        ("crawl", start, "-o", "site.h5", "--log", "log.txt"),
        ("analyze", "site.h5", "-o", "out"),
        ("pages", "site.h5", "--nodes", "all", "--format", "csv"),
        ("links", "site.h5", "--format", "csv"),
        ("search", "site.h5", "tea"),
    ]
    for command in commands:
        result = sg.run(*command)
        assert TOKEN not in result.stdout + result.stderr, command
    outputs = [sg.folder / "log.txt", *(sg.folder / "out").iterdir()]
    assert {".gexf", ".csv", ".pdf", ".html"} <= {path.suffix for path in outputs}
    assert [p.name for p in outputs if p.suffix != ".h5" and TOKEN in text_of(p)] == []
    assert sg.table("metrics", "site.h5")[0]["nodes"] == 2
    assert stat.S_IMODE((sg.folder / "site.h5").stat().st_mode) == 0o600


@pytest.mark.parametrize("answer", [Reply("No", 403), redirect(f"https://sso.invalid/{QUERY}")])
def test_no_error_has_it(sg, serve, answer):
    server = serve({f"/{QUERY}": answer})
    result = sg.run("analyze", server.url + QUERY, "-o", "out", status=1)
    assert server.origin in result.stderr and TOKEN not in result.stderr


def test_no_event_or_status_has_it(sg, serve):
    server = serve(preview_host)
    (sg.folder / "watch.ini").write_text(f"[site preview]\nurl = {server.url}{QUERY}\n")
    sg.run("watch", "watch.ini", "--once")
    server.routes = lambda request: Reply("Forbidden", 403)
    assert [event["kind"] for event in sg.table("watch", "watch.ini", "--once")] == ["site-down"]
    for option in "--events", "--status":
        shown = sg.run("watch", "watch.ini", option, "--format", "json").stdout
        assert server.origin in shown and TOKEN not in shown
