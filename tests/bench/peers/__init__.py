"""The other tools, each doing its share of the job once."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import igraph

from bench.context import Site
from bench.measure import Failure, Run, run

HERE = Path(__file__).parent
BROWSER = "/usr/bin/chromium-headless-shell"

# The peers differ a little in what they take for a link.
LEAST_SHARE_FETCHED = 0.95


class IncompleteCrawl(Failure):
    """A peer left out so much of a site that its time means nothing."""


def versions() -> list[str]:
    def printed(*command: str) -> list[str]:
        return subprocess.check_output(command, stderr=subprocess.STDOUT, text=True).split()

    modules = json.loads((HERE.parent / "package.json").read_text())
    [native] = modules["optionalDependencies"].values()
    return [
        f"spider-rs {modules['dependencies']['@spider-rs/spider-rs']} (native part {native})",
        f"Crawlee {modules['dependencies']['@crawlee/playwright']}",
        f"Chromium {printed(BROWSER, '--version')[1]}",
        f"Scrapy {printed(os.environ['SCRAPY'], 'version')[1]}",
        f"wget2 {printed('wget2', '--version')[2]}",
        f"igraph {igraph.__igraph_version__}",
        f"sfdp {printed('sfdp', '-V')[4]}",
    ]


def crawl(name: str, site: Site, *command: object, statuses: tuple[int, ...] = (0,)) -> Run:
    """Runs a crawler, and checks in the server's log that it really fetched the site."""
    pages = site.figures["nodes"]
    site.server.forget_requests()
    result = run(*command, statuses=statuses)
    fetched = site.server.pages_served()
    if fetched < LEAST_SHARE_FETCHED * pages:
        raise IncompleteCrawl(f"{name} fetched {fetched} of {pages}")
    return result


def spider_rs(site: Site) -> Run:
    return crawl("spider-rs", site, "node", HERE / "spider_rs.js", site.server.url)


def scrapy(site: Site) -> Run:
    spider = (HERE / "scrapy_spider.py", "-a", f"start_url={site.server.url}")
    output = ("-O", site.empty_folder() / "links.jsonl")
    return crawl("Scrapy", site, os.environ["SCRAPY"], "runspider", *spider, *output)


def wget2(site: Site) -> Run:
    """Only downloads: it keeps no graph and no text. Status 8 means a broken link."""
    options = ("--recursive", "--level=0", "--max-threads=8", "--no-robots", "--quiet")
    output = ("--directory-prefix", site.empty_folder(), "--delete-after")
    return crawl("wget2", site, "wget2", *options, *output, site.server.url, statuses=(0, 8))


def lychee(site: Site) -> Run:
    """Checks the links of the folder's files, offline. Status 2 means a broken link."""
    root = site.root.resolve()
    options = ("--offline", "--no-progress", "--root-dir", root)
    result = run(os.environ["LYCHEE"], *options, f"{root}/**/*.html", statuses=(0, 2))
    links = re.search(r"(\d+) Total", result.output)
    if not links or int(links[1]) < site.figures["edges"]:
        raise IncompleteCrawl("lychee checked fewer links than the site has edges")
    return result


def crawlee(url: str, pages: int) -> Run:
    result = run("node", HERE / "crawlee.js", url, BROWSER)
    if int(result.output) < LEAST_SHARE_FETCHED * pages:
        raise IncompleteCrawl(f"Crawlee rendered {int(result.output)} of {pages}")
    return result


def ripgrep(site: Site, word: str) -> Run:
    """Status 1 means that no file has the word."""
    return run("rg", "--no-ignore", "--ignore-case", "--count", word, site.root, statuses=(0, 1))


def igraph_distances(site: Site) -> Run:
    """Times the two calls alone, on a graph already in memory, and puts out their results."""
    graph = igraph.Graph(site.graph.edges, directed=True)
    start = time.perf_counter()
    figures = {"diameter": graph.diameter(), "average_path_length": graph.average_path_length()}
    return Run(time.perf_counter() - start, output=json.dumps(figures))


def sfdp(site: Site) -> Run:
    """Gets each pair of linked pages once, and neither removes overlaps nor routes edges."""
    pairs = sorted({(min(edge), max(edge)) for edge in site.graph.edges})
    dot = site.empty_folder() / "site.dot"
    dot.write_text(
        'graph { node [shape=point, label=""]\n' + "".join(f"{a} -- {b}\n" for a, b in pairs) + "}"
    )
    return run("sfdp", "-Goverlap=true", "-Gsplines=false", "-Tplain", dot)


def sfdp_positions(site: Site, output: str) -> dict[str, tuple[float, float]]:
    nodes = (line.split() for line in output.splitlines() if line.startswith("node "))
    return {site.graph.urls[int(number)]: (float(x), float(y)) for _, number, x, y, *_ in nodes}
