"""The inputs: real sites from Debian's packages, and generated ones."""

import random
from pathlib import Path
from typing import Callable

from bench.measure import run

DATASETS = Path(__file__).resolve().parents[2] / "datasets"

# From an independent crawler (parse5 and Node's URL parser) and igraph, on Debian 12's
# python3.11-doc 3.11.2, postgresql-doc-15 15.20, openjdk-17-doc 17.0.21 and rust-doc 1.63.0.
FIGURES = ("nodes", "edges", "diameter", "average_degree", "average_path_length", "density")
REFERENCE = {
    "python": ("526", "15492", "3", "29.452471", "2.022263", "0.0560999"),
    "postgres": ("1169", "10779", "3", "9.220701", "2.822553", "0.00789444"),
    "jdk": ("10136", "255720", "4", "25.228887", "3.063511", "0.00248928"),
    "rust": ("21635", "687102", "9", "31.758817", "3.248804", "0.001468"),
}

# For each page, the numbers of the pages that it links to. Page 0 is the start.
Links = list[list[int]]


def chain(pages: int) -> Links:
    """An archive with only "previous" and "next" links."""
    return [[n for n in (page - 1, page + 1) if 0 <= n < pages] for page in range(pages)]


def bush(pages: int) -> Links:
    """A tree with eight branches a page, and four more links a page at random."""
    generator = random.Random(1)
    return [
        [*range(8 * page + 1, min(8 * page + 9, pages)), *generator.sample(range(pages), 4)]
        for page in range(pages)
    ]


def star(pages: int) -> Links:
    """One list of all pages, each of which links back."""
    return [[*range(1, pages)], *([0] for _ in range(1, pages))]


def menus(pages: int) -> Links:
    """A bush with a menu of 500 links on each page."""
    return [[*range(500), *links] for links in bush(pages)]


GENERATED: dict[str, Callable[[], Links]] = {
    "chain": lambda: chain(20_000),
    "bush": lambda: bush(6_400),
    "star": lambda: star(40_000),
    "menus": lambda: menus(3_000),
}

# The pages of the sites that site_server.c makes up as they are asked for, with 20 links each.
# Distances are exact up to "large". One page more, and they are sampled as for the million.
WITHOUT_FILES = {
    "large": 100_000,
    "tenth": 100_001,
    "million": 1_000_000,
    "five-million": 5_000_000,
}


def file_name(page: int) -> str:
    return f"page-{page}.html" if page else "index.html"


def write_site(links: Links, folder: Path) -> None:
    folder.mkdir(parents=True)
    for page, targets in enumerate(links):
        anchors = "".join(f'<li><a href="{file_name(n)}">Page {n}</a>' for n in targets)
        html = f"<!DOCTYPE html><title>Page {page}</title><h1>Page {page}</h1><ul>{anchors}</ul>"
        (folder / file_name(page)).write_text(html)


def web_root(name: str, scratch: Path) -> Path:
    """Generates the site in `scratch`, or unpacks it if that is still to do."""
    if name in GENERATED:
        write_site(GENERATED[name](), scratch / "site")
        return scratch / "site"
    run(DATASETS / "unpack-real-sites", name)
    return DATASETS / "real" / name
