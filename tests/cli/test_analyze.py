"""The main job and its outputs, as their readers see them."""

import csv
import json
import os
import re
import resource
import shutil
import subprocess
import xml.etree.ElementTree as ElementTree

import networkx
import pytest
from PIL import Image

from harness import ROOT, Store, page, write_site
from servers import Reply, free_port

DEMO = ROOT / "datasets/demo-site"
FILES = {
    "site.h5",
    "site.gexf",
    "map.png",
    "map.html",
    "report.pdf",
    "report.png",
    "pages.csv",
    "findings.csv",
    "site.xlsx",
}

READ_GEXF = """
const graph = require("graphology-gexf").parse(require("graphology"), fs.readFileSync(0, "utf8"));
console.log(JSON.stringify([graph.order, graph.size, graph.getNodeAttributes(graph.nodes()[0])]));
"""


def words_of(pdf, *options):
    command = ["pdftotext", "-raw", *options, pdf, "-"]
    return " ".join(subprocess.check_output(command, text=True).split())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_main_job(sg):
    summary = sg.run("analyze", DEMO, "-o", "out/deep").stdout
    out = sg.folder / "out/deep"
    assert set(os.listdir(out)) == FILES
    figures = Store(sg, out / "site.h5").figures
    assert f"{figures['edges']}" in summary and "diameter" in summary
    for name in "map.png", "report.png":
        assert len(Image.open(out / name).convert("RGB").getcolors(1 << 24)) > 500
    assert "Diameter" in words_of(out / "report.pdf")
    rows = list(csv.DictReader((out / "pages.csv").read_text().splitlines()))
    assert len(rows) == figures["nodes"] + figures["orphans"]

    with open(out / "site.gexf") as gexf:
        node = subprocess.run(
            ["node", "-e", READ_GEXF],
            stdin=gexf,
            cwd=ROOT / "tests",
            capture_output=True,
            check=True,
        )
    nodes, edges, home = json.loads(node.stdout)
    assert (nodes, edges, home["url"], home["depth"]) == (
        figures["nodes"],
        figures["edges"],
        "/",
        0,
    )
    assert {"title", "inlinks", "outlinks", "pagerank", "x", "y", "size", "color"} <= home.keys()


def test_outputs_do_not_depend_on_the_number_of_threads(sg, demo_store):
    for threads in 1, 3:
        sg.run("analyze", demo_store, "-o", threads, "--threads", threads)
    one, three = contents(sg.folder / "1"), contents(sg.folder / "3")
    assert [name for name in FILES - {"site.h5"} if one[name] != three[name]] == []


def test_what_is_read_during_the_crawl_equals_what_is_read_from_the_store(sg):
    icon = '<a href="2.html"><i class="icon"></i></a>'
    misnested = '<h1><a href="1.html">Misnested</h1> link</a>'
    pages = {
        f"{number}.html": f"<title>Page {number}</title><img src=gone-{number % 3}.png>"
        f"<p id=part-{number}>Words of page {number % 7}<a href=1.html#part-{number}>One</a>"
        + (icon if number // 4 % 2 else misnested if number % 5 == 0 else "<h1>Heading</h1>")
        for number in range(40)
    }
    pages["index.html"] = "".join(f"<a href={name}>{name}</a>" for name in pages)
    write_site(sg.folder / "site", pages)
    sg.run("analyze", "site", "-o", "crawled")
    sg.run("analyze", "crawled/site.h5", "-o", "stored")
    crawled, stored = contents(sg.folder / "crawled"), contents(sg.folder / "stored")
    assert b"a link has no text" in stored["findings.csv"]
    assert [name for name in FILES - {"site.h5"} if crawled[name] != stored[name]] == []


def test_gexf_is_valid_against_the_schema(sg, demo_store, shared_data):
    sg.run("export", demo_store, "-o", "site.gexf")
    schema = shared_data / "gexf/schema/gexf.rng"
    subprocess.run(["xmllint", "--noout", "--relaxng", schema, sg.folder / "site.gexf"], check=True)


def test_networkx_reads_gexf_and_agrees_on_the_figures(sg, demo_store):
    sg.run("export", demo_store, "-o", "site.gexf", "--gexf-version", "1.2")
    graph = networkx.read_gexf(sg.folder / "site.gexf")
    lengths = [n for _, row in networkx.shortest_path_length(graph) for n in row.values() if n]
    for engine in "igraph", "bitset":
        (figures,) = sg.table("metrics", demo_store, "--engine", engine)
        assert (figures["engine"], figures["diameter"]) == (engine, max(lengths))
        assert figures["average_path_length"] == pytest.approx(sum(lengths) / len(lengths))
        assert figures["density"] == pytest.approx(networkx.density(graph))
    ranks = networkx.pagerank(graph, weight=None, tol=1e-12, max_iter=1000)
    assert dict(graph.nodes(data="pagerank")) == pytest.approx(ranks)


def test_a_chain_and_a_single_page_side_by_side(sg, serve):
    sg.crawl(serve({"/": page("b"), "/b": page("c"), "/c": page()}), store="chain.h5")
    sg.run("analyze", f"localhost:{serve({'/': page()}).port}", "-o", "one")
    chain, one = sg.table("metrics", "chain.h5", "one/site.h5")
    assert (chain["diameter"], chain["average_path_length"], chain["connected_pairs"]) == (
        2,
        4 / 3,
        0.5,
    )
    assert (one["nodes"], one["edges"], one["density"], one["average_path_length"]) == (
        1,
        0,
        None,
        None,
    )
    assert "n/a" in sg.run("metrics", "chain.h5", "one/site.h5").stdout

    sg.run("export", "chain.h5", "-o", "matrix.csv", "--matrix")
    rows = list(csv.reader((sg.folder / "matrix.csv").read_text().splitlines()))
    assert ["".join(row[1:]) for row in rows[1:]] == ["010", "001", "000"]


def test_hostile_titles_stay_text(sg, serve):
    home = b'<meta charset=utf-8><title>=A&amp;B< \x0b\xff "(</title><a href="it\'s(">@x</a>'
    sg.run("analyze", serve({"/": Reply(home), "/it's(": page()}).url, "-o", "out")
    title = '=A&B< \ufffd "('
    assert sg.table("pages", "out/site.h5")[0]["title"] == title
    assert title in [
        node.get("label") for node in ElementTree.parse(sg.folder / "out/site.gexf").iter()
    ]
    assert next(csv.DictReader(open(sg.folder / "out/pages.csv")))["title"] == "'" + title
    assert "=A&B<" in words_of(sg.folder / "out/report.pdf")


def test_a_cut_crawl_says_so_in_the_report(sg):
    sg.run("analyze", DEMO, "-o", "out", "--max-pages", 10)
    summary, method = words_of(sg.folder / "out/report.pdf").split(" Settings ")
    assert "Incomplete crawl: the limit of 10 pages" in summary and "--" not in summary
    assert "--max-pages 10" in method


def without_spaces(text):
    return "".join(text.split())


def test_the_report_and_the_table_hold_the_audit(sg, demo_store):
    sg.run("analyze", demo_store, "-o", "out")
    out = sg.folder / "out"
    assert (out / "findings.csv").read_text() == sg.run(
        "audit", demo_store, "--format", "csv"
    ).stdout
    first_page = without_spaces(words_of(out / "report.pdf", "-l", "1"))
    priorities = sg.table("audit", demo_store, "--priorities")
    assert len(priorities) == 7
    assert all(without_spaces(row["sentence"]) in first_page for row in priorities)
    words = words_of(out / "report.pdf")
    assert sg.table("audit", demo_store)[0]["advice"] in words
    link = sg.table("suggest", demo_store)[0]
    assert "{source} {target} {old_depth} {new_depth} {pages} {gain}".format(**link) in words
    link = sg.table("suggest", demo_store, "--by", "topic")[0]
    assert without_spaces(link["passage"]) in without_spaces(words)
    assert words.count("sitegraph") == 1 and "Made with sitegraph" in words

    titles = [row["check"].replace("-", " ").capitalize() for row in priorities]
    places = [words.index(f"affected {title} ") for title in titles]
    assert places == sorted(places)
    assert re.search(r"from 79 pages: • / \(Accessibility\)[^•]+(• [^•]+){3} and 75 more", words)
    assert "site.xlsx" in words

    pages = sg.table("pages", demo_store, "--columns", "depth,indexable,orphan")
    pages = [row for row in pages if not row["orphan"]]
    near = sum(row["depth"] <= 3 for row in pages) / len(pages)
    errors = sum(row["severity"] == "error" for row in sg.table("audit", demo_store))
    assert f"Pages{len(pages)}" in first_page and f"Errors{errors}" in first_page
    assert f"Indexablepages{sum(row['indexable'] for row in pages)}" in first_page
    assert f"Withinthreeclicks{near:.0%}" in first_page


def test_a_site_of_large_pages_gets_links_among_its_main_pages(sg):
    """Page builders put hundreds of kilobytes of styles into every page."""
    shutil.copytree(DEMO, sg.folder / "site")
    for number in range(40):
        (sg.folder / f"site/more-{number}.html").write_text(f"<title>More {number}</title>")
    with open(sg.folder / "site/index.html", "a") as home:
        home.writelines(f"<a href=more-{number}.html>{number}</a>" for number in range(40))
    for path in (sg.folder / "site").rglob("*.html"):
        path.write_bytes(path.read_bytes() + b"<style>" + b" " * 200_000 + b"</style>")
    sg.crawl(sg.folder / "site")
    sg.run("report", "site.h5", "-o", "report.pdf")
    words = words_of(sg.folder / "report.pdf")
    assert "among the 100 main pages" in words and "site.xlsx" not in words


def test_the_report_shows_what_patterns_match(sg, demo_store):
    (sg.folder / "patterns.txt").write_text("scrap: scrap\nabsent: zeppelin\n")
    sg.run("report", demo_store, "--patterns", "patterns.txt", "-o", "report.pdf")
    words = words_of(sg.folder / "report.pdf")
    rows = sg.table("match", demo_store, "--patterns", "patterns.txt")
    pages = len({row["url"] for row in rows})
    assert f"Matches ({pages})" in words and f"{len(rows)} passages on {pages} pages" in words
    assert "No match absent" in words and words.count("sitegraph") == 1


def test_the_migration_report(sg, demo_store):
    sg.crawl(ROOT / "datasets/demo-site-reworked", store="new.h5")
    sg.run("report", "new.h5", "--compare", demo_store, "--title", "Acme & Co", "-o", "new.pdf")
    words = words_of(sg.folder / "new.pdf")
    old, new = sg.table("metrics", demo_store, "new.h5")
    assert "Migration report Acme & Co" in words
    assert f"Diameter {new['diameter']} was {old['diameter']}" in words
    changes = sg.table("diff", demo_store, "new.h5")
    added = [row["new_url"] for row in changes if row["change"] == "added"]
    assert f"Added ({len(added)})" in words and all(url in words for url in added)
    trees = words_of(sg.folder / "new.pdf", "-f", "2", "-l", "2")
    assert "The site trees" in trees and trees.count("Marlbeck Foundry") == 2

    sg.run("report", demo_store, "--compare", demo_store, "-o", "same.pdf")
    words = words_of(sg.folder / "same.pdf")
    assert f"Same address ({old['nodes']})" in words and "No difference was found." in words
    assert "gone.h5" in sg.fails("report", "new.h5", "--compare", "gone.h5", "-o", "new.pdf")


def test_an_svg_has_real_text_and_says_what_it_leaves_out(sg, demo_store):
    sg.run("draw", demo_store, "--around", "/news/", "--title", "<A&B>", "-o", "map.svg")
    texts = [node.text for node in ElementTree.parse(sg.folder / "map.svg").findall(".//{*}text")]
    assert {"<A&B>", "News", "Only the pages within 1 link of /news/ are shown."} <= set(texts)


def test_a_part_of_the_tree_has_a_root_only_if_it_is_one_branch(sg, demo_store):
    def tops(pattern):
        rows = sg.table("pages", demo_store, "--only", pattern, "--columns", "url,parent")
        return {row["url"] for row in rows if not row["parent"]}

    assert tops("/products/") == {"/products/"}
    assert tops("/(about|careers)/") == {"/about/", "/careers/"}


def test_a_map_of_sections_does_not_call_them_pages(sg, demo_store):
    sg.run("draw", demo_store, "--group", "section", "-o", "map.pdf")
    words = words_of(sg.folder / "map.pdf")
    assert "9 sections ·" in words and "Each dot is a section." in words and "pages" not in words


@pytest.mark.parametrize(
    "name, start",
    [("m.png", b"\x89PNG"), ("m.PDF", b"%PDF"), ("m.svg", b"<?xml"), ("m.html", b"<!doctype")],
)
def test_the_extension_chooses_the_format(sg, demo_store, name, start):
    sg.run("draw", demo_store, "-o", name)
    assert (sg.folder / name).read_bytes().startswith(start)


def test_a_failure_leaves_earlier_outputs_whole(sg, serve, demo_store):
    sg.run("analyze", write_site(sg.folder / "site", {"index.html": page()}), "-o", "out")
    earlier = contents(sg.folder / "out")
    pdf = serve({"/": Reply("%PDF", headers={"Content-Type": "application/pdf"})})
    assert "refused" in sg.fails("analyze", f"127.0.0.1:{free_port()}", "-o", "out")
    assert "not an HTML page" in sg.fails("analyze", pdf.url, "-o", "out")
    assert "404" in sg.fails("analyze", pdf.url + "x", "-o", "out")
    assert "no such file" in sg.fails("analyze", "./missing", "-o", "out")
    assert "no such file" in sg.fails("analyze", "./missing", "-o", "out", "--base-url", "/a/")
    assert "Not a directory" in sg.fails("analyze", "site", "-o", "out/map.png/x")
    for room in 1000, 100_000, demo_store.stat().st_size - 100:

        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

        assert "free some space" in sg.fails(
            "analyze", demo_store, "-o", "out", preexec_fn=fill_disk
        )
    assert contents(sg.folder / "out") == earlier


def test_options_that_fit_no_site_are_refused_before_the_crawl(sg, serve):
    server = serve({"/": page(body="cast iron")})
    (sg.folder / "patterns.txt").write_text("iron: cast iron")
    analyze = "analyze", server.url, "-o", "out", "--patterns", "patterns.txt"
    for option, value, cause in [
        ("--color-by", "nope", "unknown column"),
        ("--size-by", "title", "is text"),
        ("--width", 3, "cannot draw"),
        ("--columns", "nope", "unknown column"),
        ("--sort", "nope", "unknown column"),
        ("--only", "(", "--only"),
    ]:
        assert cause in sg.fails(*analyze, option, value, status=2)
    assert "nope" in sg.fails(*analyze, "--around", "/a", "--color-by", "nope", status=2)
    assert server.requests == [] and not (sg.folder / "out").exists()
    sg.run(*analyze, "--color-by", "matches", "--size-by", "iron", "--only", "127")
