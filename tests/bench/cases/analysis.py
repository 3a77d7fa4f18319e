"""Figures, layout and the whole job."""

import csv
import json
import os
from typing import Iterator

from bench import peers, quality, report, sites
from bench.context import Bench, Site, sitegraph
from bench.measure import Failure, Run
from bench.report import Row


def exact(bench: Bench, site: Site) -> Iterator[Row]:
    """nodes, edges and figures against the reference"""
    if site.name not in sites.REFERENCE:
        yield Row("no reference for this site")
        return
    for name, reference in zip(sites.FIGURES, sites.REFERENCE[site.name]):
        value = site.figures[name]
        decimals = len(reference.partition(".")[2])
        yield report.equal(name, f"{value:.{decimals}f}", reference)


def same_distances(site: Site, peer: dict[str, float]) -> Iterator[Row]:
    for name in ("diameter", "average_path_length"):
        yield report.equal(name, f"{site.figures[name]:.10g}", f"{peer[name]:.10g}")


def metrics(bench: Bench, site: Site) -> Iterator[Row]:
    """the whole metrics process against igraph's diameter and average path length"""
    ours = bench.time_sitegraph("metrics", site.store, "--format", "json")
    peer = bench.time(peers.igraph_distances, site)
    yield report.faster("igraph", ours.seconds, peer.seconds, {"rust": 50}.get(site.name))
    yield from same_distances(site, json.loads(peer.output))


def long_chain(bench: Bench, site: Site) -> Iterator[Row]:
    """metrics on a long chain of pages against --engine igraph"""
    if site.figures["nodes"] != len(list(site.root.iterdir())):
        raise Failure(f"the crawl stopped after {site.figures['nodes']} pages")
    command = ("metrics", site.store, "--format", "json")
    ours = bench.time_sitegraph(*command)
    peer = bench.time_sitegraph(*command, "--engine", "igraph")
    yield report.faster("--engine igraph", ours.seconds, peer.seconds, 1)
    yield from same_distances(site, json.loads(peer.output)[0])


def layout(bench: Bench, site: Site) -> Iterator[Row]:
    """the yifan-hu layout against sfdp, in time and quality"""
    options = ("--layout", "yifan-hu", "--columns", "url,x,y", "--format", "csv")
    ours = bench.time_sitegraph("pages", site.store, *options)
    peer = bench.time(peers.sfdp, site)
    yield report.faster("sfdp", ours.seconds, peer.seconds, {"jdk": 5}.get(site.name))

    rows = {row["url"]: row for row in csv.DictReader(ours.output.splitlines())}
    positions = {url: (float(rows[url]["x"]), float(rows[url]["y"])) for url in site.graph.urls}
    our_share = quality.neighbours_in_own_folder(positions)
    peer_share = quality.neighbours_in_own_folder(peers.sfdp_positions(site, peer.output))
    cells = ("neighbours in own folder: sfdp", f"{our_share:.3f}", f"{peer_share:.3f}")
    yield report.at_least(*cells, our_share / peer_share, {"jdk": 0.95}.get(site.name))


def analyze(site: Site) -> Run:
    return sitegraph("analyze", site.server.url, "--render", "never", "-o", site.empty_folder())


def analyze_folder(site: Site) -> Run:
    return sitegraph("analyze", site.root, "-o", site.empty_folder())


def against_lychee(bench: Bench, site: Site) -> Iterator[Row]:
    if "LYCHEE" not in os.environ:
        yield Row("lychee is not installed; it needs micromamba")
        return
    ours, peer = bench.time(analyze_folder, site), bench.time(peers.lychee, site)
    target = {"jdk": 2}.get(site.name)
    yield report.faster("lychee, on the folder", ours.seconds, peer.seconds, target)


def whole_job(bench: Bench, site: Site) -> Iterator[Row]:
    """analyze against a crawler, then igraph, then sfdp; and against lychee"""
    yield from against_lychee(bench, site)
    rest = bench.time(peers.igraph_distances, site).seconds + bench.time(peers.sfdp, site).seconds
    ours = bench.time(analyze, site).seconds
    for name, crawler, target in (("spider-rs", peers.spider_rs, 6), ("Scrapy", peers.scrapy, 25)):
        chain = bench.time(crawler, site).seconds + rest
        yield report.faster(f"{name}, igraph, sfdp", ours, chain, {"jdk": target}.get(site.name))
