"""`suggest --by topic` and `propose`, against what the authors of real sites did."""

import json
from pathlib import Path
from typing import Iterator

from bench import prose, report
from bench.context import Bench, Site, sitegraph
from bench.report import Row

# The model's weights were fitted on the first three.
LINK_TARGETS = {
    "postgres": 0.55,
    "python": 0.55,
    "sqlite3-doc": 0.5,
    "git-doc": 0.5,
    "python-django-doc": 0.5,
    "python-scipy-doc": 0.5,
    "jdk": 0.5,
}


def crawl_folder(folder: Path) -> Path:
    store = folder.with_suffix(".h5")
    sitegraph("crawl", folder, "-o", store, "--no-trap-guard")
    return store


def file_of(url: str) -> str:
    return url.rpartition("/")[2]


def restored_links(bench: Bench, site: Site) -> Iterator[Row]:
    """the share of a tenth of the links in the text that suggest --by topic restores"""
    pages = prose.read_site(site.root)
    hidden = prose.tenth_of(prose.linked_pairs(pages))
    folder = site.empty_folder() / "prose"
    paths = prose.write_site(pages, folder, hidden)
    options = "--by", "topic", "--limit", len(hidden), "--format", "json"
    links = json.loads(sitegraph("suggest", crawl_folder(folder), *options).output)
    found = {(paths.get(file_of(x["source"])), paths.get(file_of(x["target"]))) for x in links}
    share = sum(pair in hidden for pair in found) / len(hidden)
    note = f"of {len(hidden):,} among {len(pages):,} pages"
    yield report.score("share of links restored", share, LINK_TARGETS.get(site.name, 0.5), note)
