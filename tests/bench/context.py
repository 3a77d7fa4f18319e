"""What the cases share: each site is served, crawled and given to a peer at most once."""

import csv
import json
import os
import shutil
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Callable

from bench import measure, servers, sites
from bench.measure import Run


def sitegraph(command: object, *arguments: object) -> Run:
    """A crawl runs no scripts unless it is told to, as the peers and the reference run none."""
    is_crawl = command in ("crawl", "analyze", "discover") and "--render" not in arguments
    static = ("--render", "never") if is_crawl else ()
    return measure.run(os.environ["SITEGRAPH"], command, *arguments, *static)


def edges_of(store: Path) -> list[tuple[str, str]]:
    edge_list = store.with_name("edges.csv")
    sitegraph("export", store, "-o", edge_list)
    with edge_list.open(encoding="utf-8-sig", newline="") as file:
        return [(row["Source"], row["Target"]) for row in csv.DictReader(file)]


def figures_of(store: Path) -> dict[str, Any]:
    figures: dict[str, Any] = json.loads(sitegraph("metrics", store, "--format", "json").output)[0]
    return figures


@dataclass(frozen=True)
class Graph:
    urls: list[str]
    edges: list[tuple[int, int]]


@dataclass(eq=False)
class Site:
    name: str
    scratch: Path
    exit_stack: ExitStack

    def empty_folder(self) -> Path:
        """For the outputs of one run, so that it finds nothing of the last."""
        folder = self.scratch / "out"
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        return folder

    @cached_property
    def root(self) -> Path:
        return sites.web_root(self.name, self.scratch)

    @cached_property
    def server(self) -> servers.Nginx:
        return self.exit_stack.enter_context(servers.nginx(self.root, self.scratch))

    @cached_property
    def url(self) -> str:
        if self.name not in sites.WITHOUT_FILES:
            return self.server.url
        server = servers.generated_site(sites.WITHOUT_FILES[self.name], self.scratch)
        return self.exit_stack.enter_context(server)

    @property
    def crawl_options(self) -> list[str]:
        """A long generated chain looks like an endless counter."""
        return ["--no-trap-guard"] if self.name in sites.GENERATED else []

    @cached_property
    def store(self) -> Path:
        """From an untimed crawl, which also brings the site's files into the page cache."""
        store = self.scratch / "site.h5"
        sitegraph("crawl", self.url, "-o", store, *self.crawl_options)
        return store

    @cached_property
    def figures(self) -> dict[str, Any]:
        return figures_of(self.store)

    @cached_property
    def graph(self) -> Graph:
        pairs = edges_of(self.store)
        urls = sorted({url for pair in pairs for url in pair})
        number = {url: n for n, url in enumerate(urls)}
        return Graph(urls, [(number[source], number[target]) for source, target in pairs])


@dataclass
class Bench:
    scratch: Path
    repeats: int
    exit_stack: ExitStack
    _sites: dict[str, Site] = field(default_factory=dict)
    _runs: dict[tuple[Callable[[Site], Run], Site], Run] = field(default_factory=dict)

    def site(self, name: str) -> Site:
        if name not in self._sites:
            scratch = self.scratch / str(len(self._sites))
            scratch.mkdir()
            self._sites[name] = Site(name, scratch, self.exit_stack)
        return self._sites[name]

    def time(self, work: Callable[[Site], Run], site: Site) -> Run:
        """The median of repeated runs, kept for other cases that ask for the same."""
        if (work, site) not in self._runs:
            self._runs[work, site] = measure.repeat(self.repeats, lambda: work(site))
        return self._runs[work, site]

    def time_sitegraph(self, *arguments: object) -> Run:
        return measure.repeat(self.repeats, lambda: sitegraph(*arguments))
