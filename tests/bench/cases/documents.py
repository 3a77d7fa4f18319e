"""The speed of reading documents."""

from pathlib import Path
from typing import Iterator

from bench import measure, report, servers
from bench.context import Bench, Site, sitegraph
from bench.report import Row

DOCUMENTS = 40
BROWSER = ("chromium-headless-shell", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND")


def print_pages(site: Site, folder: Path) -> None:
    """Pages from all over the site as PDF, and an index that links to them."""
    pages = sorted(site.root.resolve().rglob("*.html"))
    chosen = pages[:: max(1, len(pages) // DOCUMENTS)][:DOCUMENTS]
    for number, page in enumerate(chosen):
        measure.run(*BROWSER, f"--print-to-pdf={folder}/{number}.pdf", page.as_uri())
    links = (f'<a href="{number}.pdf">{page.stem}</a>' for number, page in enumerate(chosen))
    (folder / "index.html").write_text("\n".join(links))


def against_pdftotext(bench: Bench, site: Site) -> Iterator[Row]:
    """a crawl that reads PDFs against pdftotext on each in turn, and a second crawl of the same"""
    scratch = site.empty_folder()
    folder, store = scratch / "site", scratch / "documents.h5"
    folder.mkdir()
    print_pages(site, folder)
    in_turn = 'for file in "$0"/*.pdf; do pdftotext "$file" - >/dev/null; done'
    peer = measure.repeat(bench.repeats, lambda: measure.run("sh", "-c", in_turn, folder))
    with servers.nginx(folder, scratch) as server:
        crawl = ("crawl", server.url, "--documents", "-o")
        ours = bench.time_sitegraph(*crawl, store)
        again = bench.time_sitegraph(*crawl, scratch / "again.h5", "--previous", store)
    yield report.faster("pdftotext", ours.seconds, peer.seconds, 1)
    yield report.faster("the first crawl, if unchanged", again.seconds, ours.seconds, None)
    found = sitegraph(
        "search", store, "the", "--no-index", "--format", "json", "--limit", DOCUMENTS
    )
    yield Row("documents that have the word 'the'", str(found.output.count('.pdf"')))
