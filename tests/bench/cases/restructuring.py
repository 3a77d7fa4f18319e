"""`suggest --by topic` and `propose`, against what the authors of real sites did."""

import json
from pathlib import Path
from typing import Iterator

from bench import prose, report
from bench.agreement import adjusted_mutual_information
from bench.cases.crawling import crawl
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


# The weights of links were fitted on the first two, among others.
SECTION_SITES = ["jdk", "racket", "qt", "erlang", "linux-doc-6.1"]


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


def planned_sections(bench: Bench, site: Site) -> Iterator[Row]:
    """the sections that propose gives a site's prose, against the folders of its authors"""
    pages = prose.read_site(site.root)
    folder = site.empty_folder()
    paths = prose.write_site(pages, folder / "prose")
    store, plan, planned = crawl_folder(folder / "prose"), folder / "plan.txt", folder / "new.h5"
    sitegraph("propose", store, "-o", plan)
    sitegraph("whatif", store, plan, "-o", planned, "--figures")
    options = "--columns", "url,depth,outlinks", "--format", "json"
    rows = json.loads(sitegraph("pages", planned, *options).output)
    articles = {paths[file_of(row["url"])]: row for row in rows if file_of(row["url"]) in paths}
    folders = prose.folders_of(pages)
    ours = [tuple(row["url"].split("/")[1:-1][:1]) for row in articles.values()]
    theirs = [folders[path] for path in articles]  # Without the duplicates that were merged.
    note = f"{len(set(ours))} sections for {len(set(theirs))} folders; {len(pages):,} pages"
    agreement = adjusted_mutual_information(ours, theirs)
    yield report.score("adjusted mutual information", agreement, 0.6, note)
    yield report.at_most("greatest depth", max(row["depth"] for row in articles.values()), 3, "")
    hubs = [row["outlinks"] for row in rows if row["url"].endswith("/")]
    yield report.at_most("most links on a hub", max(hubs), 100, "")


def against_crawl(bench: Bench, site: Site) -> Iterator[Row]:
    """propose and suggest --by topic, each in at most twice the time of the crawl"""
    crawling, folder = bench.time(crawl, site).seconds, site.empty_folder()
    commands = {
        "propose": ("propose", site.store, "-o", folder / "plan.txt"),
        "suggest --by topic": ("suggest", site.store, "--by", "topic", "--format", "csv"),
    }
    for name, words in commands.items():
        ours = bench.time_sitegraph(*words).seconds
        yield report.faster(f"{name}, to the crawl", ours, crawling, 0.5)
