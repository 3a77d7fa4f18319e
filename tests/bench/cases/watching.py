"""What a monitor's round costs when the site has not changed."""

from typing import Iterator

from bench import measure, report
from bench.context import Bench, Site, sitegraph
from bench.measure import Run
from bench.report import Row


def first_run(site: Site) -> Run:
    """Leaves watch.ini in the site's folder for outputs."""
    folder = site.empty_folder()
    (folder / "patterns.txt").write_text("locks: thread safe lock\n")
    lines = [f"[site {site.name}]", f"url = {site.url}", "patterns = patterns.txt"]
    lines += ["render = never"]
    lines += [f"{option[2:]} = yes" for option in site.crawl_options]
    (folder / "watch.ini").write_text("\n".join(lines))
    return sitegraph("watch", folder / "watch.ini", "--once")


def recrawl(bench: Bench, site: Site) -> Iterator[Row]:
    """watch --once on an unchanged site, against its first run"""
    folder = site.empty_folder()
    first = measure.repeat(bench.repeats, lambda: first_run(site))
    site.server.forget_requests()
    again = bench.time_sitegraph("watch", folder / "watch.ini", "--once")
    yield report.faster("the first run", again.seconds, first.seconds, 2)
    yield report.equal("pages downloaded", str(site.server.pages_served()), "0")
