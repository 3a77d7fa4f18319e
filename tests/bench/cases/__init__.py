"""The table of cases. To add one, write a function that yields rows, and list it here."""

from dataclasses import dataclass
from typing import Callable, Iterator

from bench.cases import (
    analysis,
    auditing,
    commands,
    crawling,
    documents,
    entities,
    focus,
    importing,
    joining,
    measures,
    migration,
    million,
    pictures,
    render,
    restructuring,
    searching,
    serving,
    watching,
)
from bench.context import Bench, Site
from bench.report import Row
from bench.sites import GENERATED, REFERENCE, WITHOUT_FILES


@dataclass(frozen=True)
class Case:
    run: Callable[[Bench, Site], Iterator[Row]]
    sites: list[str]
    is_default: bool = True

    def choose_sites(self, requested: list[str] | None) -> list[str]:
        """A case that is made for a generated site keeps it."""
        is_fixed = self.sites[0] in (*GENERATED, *WITHOUT_FILES, "react")
        return requested if requested and not is_fixed else self.sites


CASES = {
    "exact": Case(analysis.exact, [*REFERENCE]),
    "crawl": Case(crawling.against_spider_rs, [*REFERENCE]),
    "scrapy": Case(crawling.against_scrapy, ["jdk"]),
    "wget2": Case(crawling.against_wget2, ["jdk"]),
    "latency": Case(crawling.with_latency, ["bush"]),
    "render": Case(render.against_crawlee, ["react"]),
    "render-auto": Case(render.where_scripts_add_nothing, ["vitepress", "python", "jdk"]),
    "metrics": Case(analysis.metrics, ["jdk", "rust"]),
    "betweenness": Case(measures.betweenness, ["jdk"]),
    "chain": Case(analysis.long_chain, ["chain"]),
    "layout": Case(analysis.layout, ["jdk"]),
    "workers": Case(crawling.with_workers, ["bush"]),
    "focus": Case(focus.against_breadth_first, ["jdk"]),
    "match": Case(searching.match, ["jdk"]),
    "search": Case(searching.search, ["jdk"]),
    "documents": Case(documents.against_pdftotext, ["python"]),
    "entities": Case(entities.entities, ["jdk"]),
    "audit": Case(auditing.against_crawl, ["jdk", "rust"]),
    "topic-links": Case(restructuring.restored_links, [*restructuring.LINK_TARGETS]),
    "topic-sections": Case(restructuring.planned_sections, restructuring.SECTION_SITES),
    "propose": Case(restructuring.against_crawl, ["jdk"]),
    "data": Case(joining.against_audit, ["jdk", "million"]),
    "diff": Case(migration.against_crawl, ["rust"]),
    "draw": Case(pictures.draw, ["jdk"]),
    "report": Case(pictures.report_pdf, ["jdk"]),
    "large-map": Case(pictures.large_map, ["jdk"]),
    "map-html": Case(pictures.interactive_map, ["rust"]),
    "watch": Case(watching.recrawl, ["jdk"]),
    "serve": Case(serving.while_crawling, ["jdk"]),
    "plan-editor": Case(serving.plan_steps, ["jdk"]),
    "warc": Case(importing.archive, ["postgres", "python"]),
    "analyze": Case(analysis.whole_job, ["jdk"]),
    "commands": Case(
        commands.every_command,
        ["postgres", "jdk", "large", "sqlite3-doc", "chain", "star", "menus"],
    ),
    "million": Case(million.whole_way, ["million"]),
    "five-million": Case(million.five_million, ["five-million"], is_default=False),
}
