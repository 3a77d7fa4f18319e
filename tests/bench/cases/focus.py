"""The relevant pages that best-first finds within 200 fetches, against breadth-first."""

import json
from statistics import median
from typing import Iterator

from bench import report, topics
from bench.context import Bench, Site, sitegraph
from bench.report import Row

FETCHES = 200
TOPICS_SHOWN, TOPICS = 5, 50  # Of each site. A median of ten owes much to the draw.


def first_fetches(site: Site, *options: str) -> set[str]:
    """By the log, as files and broken links are fetches too. One at a time, the order is exact."""
    folder = site.empty_folder()
    limits = ["--max-pages", FETCHES, "--concurrency", 1, "--log", folder / "log"]
    sitegraph("crawl", site.server.url, "-o", folder / "site.h5", *limits, *options)
    lines = [line.split("\t") for line in (folder / "log").read_text().splitlines()]
    return {topics.path_of(url) for url in [line[5] for line in lines if line[2] != "-"][:FETCHES]}


def against_breadth_first(bench: Bench, first: Site) -> Iterator[Row]:
    """best-first against breadth-first, on held-out topics of this site and of rust"""
    shown, ratios = [], []
    for site in first, bench.site("rust"):
        pages = json.loads(sitegraph("pages", site.store, "--format", "json").output)
        depths = {topics.path_of(p["url"]): p["depth"] for p in pages if p["depth"] is not None}
        by_breadth = first_fetches(site, "--order", "bfs")
        own = []
        for topic in topics.held_out(site.root, depths)[:TOPICS]:
            ours = len(first_fetches(site, "--query", topic.word) & topic.paths)
            peer = len(by_breadth & topic.paths)
            own.append(ours / max(peer, 1))
            if len(own) <= TOPICS_SHOWN:
                what = f"{site.name}: {topic.word}, of {len(topic.paths)}"
                yield report.at_least(what, str(ours), str(peer), own[-1], None)
        yield report.at_least(f"{site.name}: median of {len(own)}", "", "", median(own), None)
        shown += own[:TOPICS_SHOWN]
        ratios += own
    for sample in shown, ratios:
        yield report.at_least(f"median of {len(sample)} topics", "", "", median(sample), 10)
