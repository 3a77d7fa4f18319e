"""A million pages and 20 million links, against a tenth of that."""

import json
from typing import Iterator

from bench import measure, report, sites
from bench.context import Bench, Site, sitegraph
from bench.measure import Run
from bench.report import Row

MOST_MEGABYTES = 3000
MOST_GROWTH = 12
LINKS_A_PAGE = 20


def steps(site: Site, repeats: int) -> Iterator[tuple[str, Run]]:
    folder = site.empty_folder()
    store = folder / "site.h5"
    commands: dict[str, tuple[object, ...]] = {
        "crawl and store": ("crawl", site.url, "-o", store),
        "metrics": ("metrics", store, "--format", "json"),
        "audit": ("audit", store, "-o", folder / "findings.csv"),
        "GEXF": ("export", store, "-o", folder / "site.gexf"),
        "map": ("draw", store, "-o", folder / "map.png"),
        "analyze the store": ("analyze", store, "-o", folder),
        "links": ("links", store, "-o", folder / "links.csv"),
    }
    try:
        for name, words in commands.items():
            yield name, measure.repeat(repeats, lambda: sitegraph(*words))
    finally:
        site.empty_folder()


def whole_way(bench: Bench, site: Site) -> Iterator[Row]:
    """a million pages from crawl to map, in memory and against the time for a tenth"""
    tenth = dict(steps(bench.site("tenth"), bench.repeats))
    pages = sites.WITHOUT_FILES[site.name]
    for name, run in steps(site, bench.repeats):
        small = tenth[name]
        note = (
            f"{small.seconds:.2f} s, then {run.seconds:.1f} s;"
            f" processor time grew {run.cpu_seconds / small.cpu_seconds:.1f}x"
        )
        yield report.at_most(f"{name}: growth", run.seconds / small.seconds, MOST_GROWTH, "x", note)
        yield report.at_most(f"{name}: memory", run.megabytes, MOST_MEGABYTES, " MB")
        if name == "metrics":
            [figures] = json.loads(run.output)
            yield report.equal("nodes", str(figures["nodes"]), str(pages))
            yield report.equal("edges", str(figures["edges"]), str(pages * LINKS_A_PAGE))
