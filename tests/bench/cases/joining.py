"""`--data` with a million rows, against the audit of the same site."""

import json
import random
from pathlib import Path
from typing import Callable, Iterator

from bench import report
from bench.context import Bench, Site, sitegraph
from bench.report import Row

ROWS = 1_000_000
BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"


def search_report(urls: list[str]) -> Iterator[str]:
    """A row for each query and page, with one click each."""
    draw = random.Random(1)
    yield "Query,Page,Clicks,Impressions,CTR,Position\n"
    for row, url in enumerate(urls):
        shown = draw.randint(1, 5000)
        yield f'query {row},"{url}",1,{shown},{100 / shown:.2f}%,{draw.uniform(1, 60):.2f}\n'


def access_log(urls: list[str]) -> Iterator[str]:
    for url in urls:
        request = f"GET /{url.split('/', 3)[3]} HTTP/1.1"
        yield f'192.0.2.7 - - [03/Jan/2027:04:05:06 +0000] "{request}" 200 512 "-" "{BROWSER}"\n'


FILES: dict[str, tuple[Callable[[list[str]], Iterator[str]], str]] = {
    "search.csv": (search_report, "clicks"),
    "access.log": (access_log, "visits"),
}


def column_of(store: Path, name: str, *options: object) -> list[dict[str, object]]:
    output = sitegraph("pages", store, "--columns", name, "--format", "json", *options).output
    rows: list[dict[str, object]] = json.loads(output)
    return rows


def against_audit(bench: Bench, site: Site) -> Iterator[Row]:
    """reading and joining a million rows against the audit"""
    pages = [str(row["url"]) for row in column_of(site.store, "url")]
    urls = [pages[row % len(pages)] for row in range(ROWS)]
    random.Random(1).shuffle(urls)
    audit = bench.time_sitegraph("audit", site.store, "--format", "csv").seconds
    for name, (lines, column) in FILES.items():
        file = site.empty_folder() / name
        with file.open("w") as output:
            output.writelines(lines(urls))
        # The whole command counts, with the opening of the store.
        words = ("pages", site.store, "--data", file, "--columns", column, "--limit", 1)
        yield report.faster(f"{name}, to the audit", bench.time_sitegraph(*words).seconds, audit, 1)
        counts = (row[column] for row in column_of(site.store, column, "--data", file))
        total = sum(count for count in counts if isinstance(count, int))
        yield report.equal(f"{name}: {column}", str(total), str(ROWS))
