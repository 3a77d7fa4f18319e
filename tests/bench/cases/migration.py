"""`diff` and `whatif` against the crawl of the same site."""

import json
from collections import Counter
from pathlib import Path
from typing import Iterator
from urllib.parse import urlsplit

from bench import report, servers
from bench.cases.crawling import crawl
from bench.context import Bench, Site, sitegraph
from bench.report import Row


PLAN = """\
add page /contact-us.html "Contact"
add menu /contact-us.html
move section {folder} to /moved/
"""


def write_plan(store: Path, folder: Path) -> Path:
    """A plan that touches every page, and moves the largest folder."""
    pages = json.loads(sitegraph("pages", store, "--columns=url", "--format=json").output)
    paths = (urlsplit(page["url"]).path for page in pages)
    names = Counter(path.split("/")[1] for path in paths if path.count("/") > 1)
    [(largest, _)] = names.most_common(1)
    (folder / "plan.txt").write_text(PLAN.format(folder=f"/{largest}/"))
    return folder / "plan.txt"


def plan_commands(site: Site) -> dict[str, tuple[object, ...]]:
    """In the order in which they must run."""
    plan, planned = write_plan(site.store, site.scratch), site.scratch / "planned.h5"
    rules = "--redirect-map", site.scratch / "redirects.conf"
    return {
        "whatif": ("whatif", site.store, plan, "-o", planned, "--format", "table", *rules),
        "diff --plan": ("diff", site.store, planned, "--plan", plan, *rules),
    }


def moved_store(site: Site) -> Path:
    """A crawl of a copy in which every page has another name, and every link with it."""
    folder = site.scratch / "moved"
    root = folder / "site"
    for path in site.root.rglob("*.html"):
        if path.is_file():
            copy = root / path.relative_to(site.root).with_suffix(".v2.html")
            copy.parent.mkdir(parents=True, exist_ok=True)
            source = path.read_bytes()
            copy.write_bytes(
                source.replace(b'.html"', b'.v2.html"').replace(b".html#", b".v2.html#")
            )
    with servers.nginx(root, folder) as server:
        sitegraph("crawl", server.url.replace(".html", ".v2.html"), "-o", folder / "site.h5")
    return folder / "site.h5"


def against_crawl(bench: Bench, site: Site) -> Iterator[Row]:
    """diff, also with a copy in which every page has moved, and whatif, against the crawl"""
    crawling = bench.time(crawl, site).seconds
    target = {"rust": 1, "jdk": 0.5}.get(site.name)
    for name, store in ("itself", site.store), ("all moved", moved_store(site)):
        run = bench.time_sitegraph("diff", site.store, store, "--format", "json")
        yield report.faster(f"{name}, to the crawl", run.seconds, crawling, target)
    moved = sum(row["change"] == "moved" for row in json.loads(run.output))
    yield Row("pages found as moved", str(moved), str(site.figures["nodes"]))

    for name, words in plan_commands(site).items():
        run = bench.time_sitegraph(*words)
        yield report.faster(f"{name}, to the crawl", run.seconds, crawling, target)
