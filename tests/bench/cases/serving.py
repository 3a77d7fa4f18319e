"""How soon the web interface answers while it crawls, and while a plan is edited."""

import hashlib
import http.client
import json
import os
import shutil
import subprocess
import time
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Iterator
from urllib.parse import urlencode, urlsplit

from bench import report
from bench.context import Bench, Site
from bench.measure import Failure
from bench.report import Row

LIMIT_MS = 100
ROUNDS = 20
WORDS = (
    "thread buffer socket channel stream locale charset iterator cipher module "
    "window image table event pattern number format security cursor timeout"
).split()


class Client:
    def __init__(self, connection: http.client.HTTPConnection, token: str) -> None:
        self.connection, self.token = connection, token

    def ask(self, path: str, method: str = "GET", **fields: object) -> Any:
        """Asks again while the answer is being made, as the page does."""
        while True:
            self.connection.request(method, f"/api/{path}?{self.token}&{urlencode(fields)}")
            response = self.connection.getresponse()
            body = response.read()
            if response.status == 200:
                return json.loads(body)
            if response.status != 202:
                raise Failure(f"{path}: {body.decode()}")

    def time(self, fields: dict[str, object]) -> float:
        """In milliseconds."""
        start = time.perf_counter()
        self.ask("site", "GET", store="site.h5", **fields)
        return 1000 * (time.perf_counter() - start)

    def keep_crawling(self, url: str) -> None:
        states = {job["state"] for job in self.ask("jobs")}
        if "failed" in states:
            raise Failure("the crawl failed")
        if "running" not in states:
            self.ask("crawl", "POST", url=url, log="yes", render="never")


@contextmanager
def served(folder: Path) -> Iterator[Client]:
    command = [os.environ["SITEGRAPH"], "serve", str(folder)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as server:
        try:
            assert server.stdout
            url = urlsplit(server.stdout.readline().strip())
            with closing(http.client.HTTPConnection(url.netloc)) as connection:
                yield Client(connection, url.query)
        finally:
            server.terminate()


def requests(turn: int, url: str) -> dict[str, dict[str, object]]:
    """No search is asked twice, since the server would remember its answer."""
    return {
        "figures": {"what": "summary"},
        "pages, sorted and filtered": {
            "what": "pages",
            "sort": "title+url",
            "filter": WORDS[turn][0],
            "shown": "title+url,section,depth",
        },
        "facts of a page": {"what": "page", "url": url},
        "findings of a page": {"what": "findings", "url": url},
        "click path": {"what": "path", "url": url},
        "findings": {"what": "findings", "sort": "url", "offset": 50 * turn},
        "links to a page": {"what": "neighbours", "to": url, "sort": "-pagerank"},
        "search for a word": {"what": "search", "query": WORDS[turn]},
        "search for a phrase": {"what": "search", "query": f'"the {WORDS[turn]}"'},
        "search for entities": {"what": "search", "query": f"{WORDS[turn]} #email"},
        "search for a word on every page": {"what": "search", "query": "class" + " " * turn},
    }


def while_crawling(bench: Bench, site: Site) -> Iterator[Row]:
    """the slowest of 20 answers of each kind from `serve`, while it crawls"""
    store = site.store
    folder = site.empty_folder()
    shutil.copy(store, folder / "site.h5")
    slowest: dict[str, float] = {}
    with served(folder) as client:
        for what in ("summary", "findings", "index"):
            client.ask("site", store="site.h5", what=what)
        pages = client.ask("site", store="site.h5", what="pages", sort="-inlinks")["rows"]
        for what in ("page", "path"):
            client.ask("site", store="site.h5", what=what, url=pages[-1]["url"])
        for turn in range(ROUNDS):
            for name, fields in requests(turn, pages[turn]["url"]).items():
                client.keep_crawling(site.server.url)
                slowest[name] = max(slowest.get(name, 0), client.time(fields))
                time.sleep(0.02)
        for name in ("all e-mail addresses", "the same again"):
            client.keep_crawling(site.server.url)
            slowest[name] = client.time({"what": "search", "find": "email"})
    for name, taken in slowest.items():
        target = f"<= {LIMIT_MS} ms"
        yield Row(name, f"{taken:.0f} ms", "", "", target, "pass" if taken <= LIMIT_MS else "miss")


def plan_steps(bench: Bench, site: Site) -> Iterator[Row]:
    """the time from an edit of a plan's tree in `serve` to its new tree and figures"""
    store = site.store
    folder = site.empty_folder()
    shutil.copy(store, folder / "site.h5")
    with served(folder) as client:
        plan = {"store": "site.h5", **client.ask("plan/new", "POST", store="site.h5", name="p")}

        def rows(what: str, **fields: object) -> Any:
            return client.ask("site", "GET", what=what, **plan, **fields)["rows"]

        rows("figures")
        text = ""
        for edit in ("move", "merge", "rename", "remove-branch", "add"):
            branches = rows("tree", sort="-pages", limit=12)
            start = time.perf_counter()
            (lines,) = rows(
                "edit",
                edit=edit,
                page=branches[-1]["url"],
                target=branches[1]["url"] if edit == "move" else branches[2]["url"],
                title="Another title",
                address=f"/{edit}/",
            )
            replaces = hashlib.sha256(text.encode()).hexdigest()
            text += lines["steps"]
            client.ask("plan/save", "POST", text=text, replaces=replaces, **plan)
            for what in ("steps", "menu", "tree", "figures", "change-kinds"):
                rows(what)
            what = f"{edit}, on a branch of {branches[-1]['pages']} pages"
            yield report.at_most(what, time.perf_counter() - start, 1, " s")
