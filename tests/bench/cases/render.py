"""Crawling with a browser: its speed where it is needed, and its cost where it is not."""

from contextlib import contextmanager
from typing import Iterator
from urllib.parse import urljoin

from bench import measure, peers, report, servers
from bench.context import Bench, Site, edges_of, figures_of, sitegraph
from bench.measure import Failure, Run
from bench.report import Row
from cli import apps

REACT_ARTICLES = 295  # With the application's other pages, 300.


@contextmanager
def served(app: apps.App, site: Site) -> Iterator[str]:
    scratch = site.scratch / "app-server"
    scratch.mkdir()
    with servers.nginx(app.folder, scratch, app.locations) as server:
        yield urljoin(server.url, app.start)


def crawl(site: Site, url: str, mode: str) -> Run:
    """Leaves site.h5 in the site's folder for outputs."""
    options = ("--render", mode, "--browser", peers.BROWSER, "--no-third-party")
    return sitegraph("crawl", url, "-o", site.empty_folder() / "site.h5", *options)


def against_crawlee(bench: Bench, site: Site) -> Iterator[Row]:
    """crawl of a React Router application of 300 pages, against Crawlee on the same browser"""
    app = apps.react(site.scratch / "app", REACT_ARTICLES)
    store = site.empty_folder() / "site.h5"
    with served(app, site) as url:
        ours = measure.repeat(bench.repeats, lambda: crawl(site, url, "auto"))
        known = {(urljoin(url, source), urljoin(url, target)) for source, target in app.edges}
        yield report.equal("nodes", str(figures_of(store)["nodes"]), str(len(app.pages)))
        wrong_edges = known ^ set(edges_of(store))
        yield report.equal(f"wrong or missing, of {len(known)} edges", str(len(wrong_edges)), "0")

        peer = measure.repeat(bench.repeats, lambda: peers.crawlee(url, len(app.pages)))
        yield report.faster("Crawlee", ours.seconds, peer.seconds, 5)

        # Watching the memory takes time, so it has a run of its own.
        megabytes = measure.memory_of_all_processes(lambda: crawl(site, url, "auto"))
        yield report.at_most("peak memory, with the browser", megabytes, 1000, " MB")


def auto_against_never(bench: Bench, site: Site, url: str) -> Row:
    store = site.empty_folder() / "site.h5"
    never = measure.repeat(bench.repeats, lambda: crawl(site, url, "never"))
    static_edges = edges_of(store)
    auto = measure.repeat(bench.repeats, lambda: crawl(site, url, "auto"))
    if set(edges_of(store)) != set(static_edges):
        raise Failure("--render auto and --render never give different graphs")
    note = f"{auto.seconds:.2f} s against {never.seconds:.2f} s"
    return report.at_most("time of auto beyond never", auto.seconds - never.seconds, 2, " s", note)


def where_scripts_add_nothing(bench: Bench, site: Site) -> Iterator[Row]:
    """--render auto against --render never, on sites whose scripts add nothing"""
    if site.name != "vitepress":
        yield auto_against_never(bench, site, site.url)
        return
    with served(apps.vitepress(site.scratch / "app"), site) as url:
        yield auto_against_never(bench, site, url)
