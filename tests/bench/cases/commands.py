"""Every command, every format that is exported or imported, and the web interface.

Ours is always a whole process, with its store. igraph's is one call on a graph in memory.
"""

import csv
import shutil
import time
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Callable, Iterator

import igraph

from bench import measure, peers, report, sites
from bench.cases import searching, serving, watching
from bench.context import Bench, Site, figures_of, sitegraph
from bench.measure import Run
from bench.report import Row

# There are many commands, so a run of a second is not repeated.
LONG_RUN_SECONDS = 1

# On small sites the start of a process outweighs the work.
TARGETS = {"jdk": 2, "large": 2}

EXPORTS = ("gexf", "graphml", "csv", "mtx", "net", "dot")
IGRAPH_WRITES = ("graphml", "net", "dot")
IGRAPH_READS = ("edgelist", "ncol", "graphml", "gml", "pajek")
COLUMNS = ("content_inlinks", "community", "bow_tie", "only_through", "words", "hub", "closeness")
SCREENS = ("pages", "summary", "findings", "suggestions", "index")
DISCOVERY_PAGES = 1000
LAYOUTS = ("backbone", "radial", "sections")


@dataclass(frozen=True)
class Timer:
    bench: Bench
    site: Site

    def repeat(self, work: Callable[[], Run]) -> Run:
        return measure.repeat(self.bench.repeats, work, LONG_RUN_SECONDS)

    def command(self, *words: object) -> Run:
        return self.repeat(lambda: sitegraph(*words))

    def query(self, command: str, *words: object) -> Run:
        return self.command(command, self.site.store, *words, "--format", "csv")

    def call(self, function: Callable[[], object]) -> Run:
        def once() -> Run:
            start = time.perf_counter()
            function()
            return Run(time.perf_counter() - start)

        return self.repeat(once)

    def slow_peer(self, peer: Callable[[Site], Run]) -> Run | None:
        """On the generated sites these would take up to hours."""
        is_real = self.site.name not in (*sites.GENERATED, *sites.WITHOUT_FILES)
        return self.bench.time(peer, self.site) if is_real else None

    def row(self, what: str, ours: Run, peer: Run | None = None, peer_name: str = "igraph") -> Row:
        note = f"{ours.megabytes:.0f} MB, {ours.cpu_seconds:.2f} s of processor time"
        if not peer:
            return Row(what, f"{ours.seconds:.3f} s", note=note)
        row = report.faster(peer_name, ours.seconds, peer.seconds, TARGETS.get(self.site.name))
        return replace(row, what=f"{what}: {peer_name}", note=note)


def collecting(timer: Timer, folder: Path) -> Iterator[Row]:
    site = timer.site
    yield timer.row("--version", timer.command("--version"))
    crawl = timer.command("crawl", site.url, "-o", folder / "site.h5", *site.crawl_options)
    try:
        yield timer.row("crawl", crawl, timer.slow_peer(peers.spider_rs), "spider-rs")
    except peers.IncompleteCrawl as failure:
        yield timer.row("crawl", crawl)
        yield Row("crawl: no peer", note=str(failure))
    yield timer.row("merge", timer.command("merge", site.store, "-o", folder / "site.h5"))
    yield timer.row("analyze, from the store", timer.command("analyze", site.store, "-o", folder))


def focusing(timer: Timer, folder: Path) -> Iterator[Row]:
    site = timer.site
    options = [site.url, "--query", searching.WORDS[1], "-o", folder / "site.h5"]
    yield timer.row("crawl --query", timer.command("crawl", *options, *site.crawl_options))
    # One host, or it would follow the real sites' links out to the web.
    limits = ["--max-hosts", 1, "--max-host-pages", DISCOVERY_PAGES]
    ours = timer.command("discover", *options, *limits)
    yield timer.row(f"discover, {DISCOVERY_PAGES} pages", ours)


def monitoring(timer: Timer, folder: Path) -> Iterator[Row]:
    yield timer.row("watch, first run", timer.repeat(partial(watching.first_run, timer.site)))
    yield timer.row("watch, again", timer.command("watch", folder / "watch.ini", "--once"))


def browsing(timer: Timer, folder: Path) -> Iterator[Row]:
    """The first answer of each kind, as the server remembers it."""
    shutil.copy(timer.site.store, folder / "site.h5")
    requests: dict[str, dict[str, object]] = {what: {"what": what} for what in SCREENS}
    requests["search"] = {"what": "search", "query": searching.WORDS[1]}
    requests["pages, sorted"] = {"what": "pages", "sort": "title"}
    with serving.served(folder) as client:
        for name, fields in requests.items():
            yield Row(f"serve: {name}", f"{client.time(fields) / 1000:.3f} s")


def measuring(timer: Timer, folder: Path) -> Iterator[Row]:
    yield timer.row("metrics", timer.query("metrics"), timer.slow_peer(peers.igraph_distances))
    for command in "pages", "links", "sections", "audit", "suggest":
        yield timer.row(command, timer.query(command, "-o", folder / "table.csv"))
    for column in *COLUMNS, "betweenness":
        yield timer.row(f"pages, {column}", timer.query("pages", "--columns", column))
    for layout in LAYOUTS:
        yield timer.row(
            f"layout {layout}", timer.query("pages", "--columns", "x", "--layout", layout)
        )
    ours = timer.query("pages", "--columns", "x", "--layout", "yifan-hu")
    yield timer.row("layout yifan-hu", ours, timer.slow_peer(peers.sfdp), "sfdp")


def restructuring(timer: Timer, folder: Path) -> Iterator[Row]:
    store, plan, planned = timer.site.store, folder / "plan.txt", folder / "planned.h5"
    deepest = sitegraph("pages", store, "--sort", "depth", "--limit", 1, "--format", "csv")
    [page] = csv.DictReader(deepest.output.splitlines())
    plan.write_text(f"move {page['url']} to /moved.html\nadd menu /moved.html\n")
    yield timer.row("path", timer.query("path", page["url"]))
    yield timer.row("whatif", timer.query("whatif", plan, "-o", planned))
    yield timer.row("diff", timer.query("diff", planned))
    ours = timer.command("report", planned, "--compare", store, "-o", folder / "report.pdf")
    yield timer.row("report --compare", ours)


def reading(timer: Timer, folder: Path) -> Iterator[Row]:
    site, patterns = timer.site, folder / "patterns.txt"
    searching.write_patterns(patterns, len(searching.PATTERNS))
    yield timer.row("match", timer.query("match", "--patterns", patterns))
    yield timer.row("search, making its index", timer.repeat(partial(searching.first_search, site)))
    word, peer = searching.WORDS[0], None
    if site.name not in sites.WITHOUT_FILES:
        peer = timer.repeat(partial(peers.ripgrep, site, word))
    yield timer.row("search", timer.query("search", word), peer, "ripgrep")
    yield timer.row("search #email", timer.query("search", "#email"))


def drawing(timer: Timer, folder: Path) -> Iterator[Row]:
    for command, kinds in ("draw", ("png", "pdf", "svg", "html")), ("report", ("pdf", "png")):
        for kind in kinds:
            ours = timer.command(command, timer.site.store, "-o", folder / f"picture.{kind}")
            yield timer.row(f"{command} .{kind}", ours)


def exchanging(timer: Timer, folder: Path) -> Iterator[Row]:
    site, store = timer.site, folder / "imported.h5"

    def importing(what: str, file: Path, peer: Run | None = None) -> Iterator[Row]:
        yield timer.row(f"import {what}", timer.command("import", file, "-o", store), peer)
        if (edges := figures_of(store)["edges"]) != site.figures["edges"]:
            yield report.equal(f"import {what}: edges", str(edges), str(site.figures["edges"]))

    files = {kind: folder / f"exported.{kind}" for kind in EXPORTS}
    runs = {kind: timer.command("export", site.store, "-o", files[kind]) for kind in EXPORTS}
    graph = igraph.read(str(files["graphml"]))
    del graph.vs["id"]
    for kind, ours in runs.items():
        write = partial(graph.write, str(folder / f"igraph.{kind}"))
        yield timer.row(
            f"export .{kind}", ours, timer.call(write) if kind in IGRAPH_WRITES else None
        )
    for kind in "gexf", "csv", "mtx":
        yield from importing(f".{kind}", files[kind])

    graph.vs["name"] = graph.vs["url"]
    for kind in IGRAPH_READS:
        file = folder / f"igraph.{kind}"
        graph.write(str(file), kind)
        yield from importing(kind, file, timer.call(partial(igraph.read, str(file), kind)))


def every_command(bench: Bench, site: Site) -> Iterator[Row]:
    """the time and memory of every command and format, beside the peer where there is one"""
    yield Row("pages, edges", str(site.figures["nodes"]), str(site.figures["edges"]))
    parts = (collecting, focusing, monitoring, measuring, restructuring, reading, drawing)
    for part in *parts, exchanging, browsing:
        yield from part(Timer(bench, site), site.empty_folder())
    site.empty_folder()
