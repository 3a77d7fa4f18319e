"""The speed and memory of `crawl`, with page sources stored."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from typing import Iterator

from bench import measure, peers, report, servers
from bench.context import Bench, Site, figures_of, sitegraph
from bench.measure import Failure, Run
from bench.report import Row

LATENCY_SECONDS = 0.05
CONCURRENCY = 32
WORKERS = 4
CONCURRENCY_OF_A_WORKER = 16


def checked_crawl(site: Site, url: str, pages: int, *options: object) -> Run:
    store = site.empty_folder() / "site.h5"
    result = sitegraph("crawl", url, "-o", store, *options)
    if (found := figures_of(store)["nodes"]) != pages:
        raise Failure(f"sitegraph found {found} of {pages} pages")
    return result


def crawl(site: Site) -> Run:
    return checked_crawl(site, site.server.url, site.figures["nodes"])


def against_spider_rs(bench: Bench, site: Site) -> Iterator[Row]:
    """crawl against spider-rs, in time and memory"""
    target = {"jdk": 2, "rust": 2}.get(site.name)
    ours = bench.time(crawl, site)
    try:
        peer = bench.time(peers.spider_rs, site)
    except peers.IncompleteCrawl as shortfall:
        if target:
            raise
        yield Row(str(shortfall), f"{ours.seconds:.3f} s")
        return
    yield report.faster("spider-rs", ours.seconds, peer.seconds, target)
    yield report.memory(ours.megabytes, peer.megabytes, {"jdk": 120}.get(site.name))


def against_scrapy(bench: Bench, site: Site) -> Iterator[Row]:
    """crawl against Scrapy"""
    ours, peer = bench.time(crawl, site), bench.time(peers.scrapy, site)
    yield report.faster("Scrapy", ours.seconds, peer.seconds, {"jdk": 35}.get(site.name))


def against_wget2(bench: Bench, site: Site) -> Iterator[Row]:
    """crawl against wget2, which only downloads"""
    ours, peer = bench.time(crawl, site), bench.time(peers.wget2, site)
    yield report.faster("wget2", ours.seconds, peer.seconds, 0.8)


def with_latency(bench: Bench, site: Site) -> Iterator[Row]:
    """crawl of a server with 50 ms of latency, against the ideal rate"""
    pages = len(list(site.root.iterdir()))
    ideal = CONCURRENCY / LATENCY_SECONDS

    def rate(what: str, run: Run, target: float | None) -> Row:
        ours = pages / run.seconds
        return report.at_least(what, f"{ours:.0f}/s", f"{ideal:.0f}/s", ours / ideal, target)

    with servers.slow_server(site.root, LATENCY_SECONDS) as url:
        # curl is told every URL beforehand, which shows what the server can give.
        every_page = url.replace("index", f"page-[1-{pages - 1}]")
        options = ("--parallel", "--parallel-immediate", "--parallel-max", CONCURRENCY)
        control = measure.run("curl", "--silent", "--fail", *options, url, every_page)
        yield rate("the server's own limit, by curl", control, None)

        for order in ("dfs", "bfs"):
            settings = ("--order", order, "--concurrency", CONCURRENCY)
            ours = measure.repeat(bench.repeats, lambda: checked_crawl(site, url, pages, *settings))
            yield rate(f"pages a second, {order}: ideal", ours, 0.9)


def parallel_crawl(site: Site, url: str, pages: int, redis: str, count: int) -> Run:
    folder = site.empty_folder()
    shards = [folder / f"shard-{number + 1}.h5" for number in range(count)]
    job = ("--redis", redis, "--job", "bench", "--concurrency", CONCURRENCY_OF_A_WORKER)

    def work(number: int) -> Run:
        return sitegraph("crawl", url, *job, f"--worker={number + 1}/{count}", "-o", shards[number])

    start = time.perf_counter()
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(work, range(count)))
    seconds = time.perf_counter() - start
    (merged,) = json.loads(
        sitegraph("merge", *shards, "-o", folder / "site.h5", "--format=json").output
    )
    if (merged["pages"], merged["overlap"], merged["coverage"]) != (pages, 0, 1):
        raise Failure(f"the workers did not fetch each of {pages} pages once: {merged}")
    return Run(seconds)


def with_workers(bench: Bench, site: Site) -> Iterator[Row]:
    """four workers against one, on a server with 50 ms of latency"""
    pages = len(list(site.root.iterdir()))
    with servers.slow_server(site.root, LATENCY_SECONDS) as url, servers.redis() as redis:
        one = measure.repeat(1, lambda: parallel_crawl(site, url, pages, redis, 1))
        many = measure.repeat(
            bench.repeats, lambda: parallel_crawl(site, url, pages, redis, WORKERS)
        )
    yield report.faster("one worker", many.seconds, one.seconds, 3.4)
