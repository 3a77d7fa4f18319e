"""A million pages and 20 million links, against a tenth of that and five times as much."""

import json
from pathlib import Path
from typing import Collection, Iterator

from bench import measure, report, sites
from bench.context import Bench, Site, sitegraph
from bench.measure import Run
from bench.report import Row

MOST_MEGABYTES = 2000
MOST_MEGABYTES_TO_RESTRUCTURE = 3000
MOST_MEGABYTES_FOR_FIVE_MILLION = 10_000
MOST_GROWTH = 12
MOST_GROWTH_TO_FIVE_MILLION = 6
LINKS_A_PAGE = 20

RESTRUCTURING = ("whatif", "diff", "diff --plan", "propose")
CRAWL_TO_MAP = ("crawl and store", "metrics", "audit", "map")

# The generated site has these at any size. A new menu entry changes every page. The new page keeps
# the planned tenth above the size up to which distances are exact, and so far slower.
PLAN = """\
move /da/da/da-1.html to /moved.html
remove /na/na/na-8.html
add page /new.html "New"
add link /index.html -> /new.html
add menu /da/va/va-13.html
"""


def commands(site: Site, folder: Path) -> dict[str, tuple[object, ...]]:
    store, plan, planned = folder / "site.h5", folder / "plan.txt", folder / "planned.h5"
    plan.write_text(PLAN)
    return {
        "crawl and store": ("crawl", site.url, "-o", store),
        "metrics": ("metrics", store, "--format", "json"),
        "audit": ("audit", store, "-o", folder / "findings.csv"),
        "GEXF": ("export", store, "-o", folder / "site.gexf"),
        "map": ("draw", store, "-o", folder / "map.png"),
        "analyze the store": ("analyze", store, "-o", folder),
        "analyze the site": ("analyze", site.url, "-o", folder),
        "links": ("links", store, "-o", folder / "links.csv"),
        "whatif": ("whatif", store, plan, "-o", planned),
        "diff": ("diff", store, planned, "-o", folder / "changes.csv"),
        "diff --plan": ("diff", store, planned, "--plan", plan, "-o", folder / "steps.csv"),
        "propose": ("propose", store, "-o", folder / "proposal.txt"),
    }


def steps(site: Site, repeats: int, only: Collection[str] = ()) -> Iterator[tuple[str, Run]]:
    try:
        for name, words in commands(site, site.empty_folder()).items():
            if name in only or not only:
                yield name, measure.repeat(repeats, lambda: sitegraph(*words))
    finally:
        site.empty_folder()


def growth(name: str, small: Run, large: Run, limit: float) -> Row:
    note = (
        f"{small.seconds:.2f} s, then {large.seconds:.1f} s;"
        f" processor time grew {large.cpu_seconds / small.cpu_seconds:.1f}x"
    )
    return report.at_most(f"{name}: growth", large.seconds / small.seconds, limit, "x", note)


def size(site: Site, metrics: Run) -> Iterator[Row]:
    pages = sites.WITHOUT_FILES[site.name]
    [figures] = json.loads(metrics.output)
    yield report.equal("nodes", str(figures["nodes"]), str(pages))
    yield report.equal("edges", str(figures["edges"]), str(pages * LINKS_A_PAGE))


def whole_way(bench: Bench, site: Site) -> Iterator[Row]:
    """a million pages from crawl to proposal, in memory and against the time for a tenth"""
    tenth = dict(steps(bench.site("tenth"), bench.repeats))
    for name, run in steps(site, bench.repeats):
        limit = MOST_MEGABYTES_TO_RESTRUCTURE if name in RESTRUCTURING else MOST_MEGABYTES
        yield growth(name, tenth[name], run, MOST_GROWTH)
        yield report.at_most(f"{name}: memory", run.megabytes, limit, " MB")
        if name == "metrics":
            yield from size(site, run)


def five_million(bench: Bench, site: Site) -> Iterator[Row]:
    """five million pages from crawl to map, once; it runs only if it is named"""
    million = dict(steps(bench.site("million"), 1, CRAWL_TO_MAP))
    for name, run in steps(site, 1, CRAWL_TO_MAP):
        yield growth(name, million[name], run, MOST_GROWTH_TO_FIVE_MILLION)
        yield report.at_most(
            f"{name}: memory", run.megabytes, MOST_MEGABYTES_FOR_FIVE_MILLION, " MB"
        )
        if name == "metrics":
            yield from size(site, run)
