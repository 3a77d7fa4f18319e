"""A repository in real cgit is its current files, and not each of them at each commit."""

import hashlib
import subprocess

from harness import page
from servers import Reply

FILES = ["README", "src/boil.c", "src/pour.c"]


def make_repository(path):
    branch_point = "from refs/heads/main\n"
    history = "".join(
        f"commit refs/heads/{'main' if number < 30 else 'dev'}\n"
        f"committer A <a@example.org> {1900000000 + number} +0000\n"
        f"data <<.\nStep {number}\n.\n{branch_point if number == 30 else ''}"
        f"M 644 inline {FILES[number % 3]}\n"
        f"data <<.\nThis version of the kettle boils {number} cups of water in a minute.\n.\n"
        for number in range(31)
    )
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", path], check=True)
    subprocess.run(["git", "fast-import", "--quiet"], cwd=path, input=history.encode(), check=True)


def cgit(config):
    def answer(request):
        path, _, query = request.path.partition("?")
        variables = {"CGIT_CONFIG": config, "PATH_INFO": path, "QUERY_STRING": query}
        output = subprocess.check_output(["/usr/lib/cgit/cgit.cgi"], env=variables, text=True)
        head, _, body = output.partition("\n\n")
        headers = dict(line.split(": ", 1) for line in head.splitlines())
        status = int(headers.get("Status", "200")[:3])
        return Reply(body, status, headers={"Content-Type": headers["Content-Type"]})

    return answer


def test_other_commits_and_branches_are_tools(sg, serve):
    make_repository(sg.folder / "kettle")
    config = sg.folder / "cgitrc"
    config.write_text(f"virtual-root=/\nrepo.url=kettle\nrepo.path={sg.folder}/kettle\n")
    server = serve(cgit(config))
    store = sg.crawl(server, "--no-resources")
    assert store.figures["complete"] is True and len(server.paths) < 120
    assert {f"/kettle/{view}/{name}" for view in ("tree", "log") for name in FILES} <= store.pages
    assert not [path for path in store.pages if "?" in path]
    assert store.urls["/kettle/log/?h=dev"]["kind"] == "tool"


def test_pages_that_are_named_by_hashes_stay(sg, serve):
    ids = [hashlib.sha1(bytes([number])).hexdigest() for number in range(30)]
    views = [[f"/{view}?id={name}" for view in ("", "photos", "reviews")] for name in ids]
    routes = {path: page(*paths, title=path, body=path) for paths in views for path in paths}
    routes["/"] = page(*(paths[0] for paths in views))
    assert sg.crawl(serve(routes)).pages == set(routes)
