"""--patterns carries matches into the tables, Gephi, the map and the store."""

import json
import os
import subprocess

import h5py
import networkx
import pytest

from harness import ROOT, page, write_site

READ_NODES = """
const graph = require("graphology-gexf").parse(require("graphology"), fs.readFileSync(0, "utf8"));
console.log(JSON.stringify(graph.mapNodes((_, attributes) => attributes)));
"""


@pytest.fixture
def store(sg):
    files = {
        "index.html": page("a.html", "b.html", body="<p>Summer sales</p><p>A sale of irons</p>"),
        "a.html": page(body="<p>Cast iron</p>"),
        "b.html": page(body="<p>Nothing</p>"),
    }
    (sg.folder / "p.txt").write_text("Sale: sale\nsale: sale iron\ndepth: iron\n")
    return sg.crawl(write_site(sg.folder / "site", files)).path


def test_pages_counts_each_pattern(sg, store):
    rows = sg.table("pages", store, "--patterns", "p.txt")
    assert [(r["Sale"], r["sale"], r["match_depth"], r["depth"], r["marked"]) for r in rows] == [
        (2, 1, 1, 0, True),
        (0, 0, 1, 1, True),
        (0, 0, 0, 1, False),
    ]


def test_gephi_gets_counts_a_list_and_a_sample(sg, store):
    sg.run("export", store, "--patterns", "p.txt", "-o", "new.gexf")
    with open(sg.folder / "new.gexf") as gexf:
        nodes = subprocess.check_output(["node", "-e", READ_NODES], stdin=gexf, cwd=ROOT / "tests")
    home, cast, nothing = json.loads(nodes)
    assert home["matches"] == ["Sale", "sale", "depth"] and "matches" not in nothing
    assert cast["sample"] == "Cast iron"

    sg.run("export", store, "--patterns", "p.txt", "-o", "old.gexf", "--gexf-version", "1.2")
    home = next(iter(networkx.read_gexf(sg.folder / "old.gexf").nodes.values()))
    assert (home["Sale"], home["sale_2"]) == (2, 1)


def test_annotated_gexf_is_valid(sg, store, shared_data):
    sg.run("export", store, "--patterns", "p.txt", "-o", "site.gexf")
    schema = shared_data / "gexf/schema/gexf.rng"
    subprocess.run(["xmllint", "--noout", "--relaxng", schema, sg.folder / "site.gexf"], check=True)


def test_a_pattern_leaves_the_label_of_estimates_its_name(sg, store):
    (sg.folder / "p.txt").write_text("estimated: iron\n")
    row = sg.table("pages", store, "--patterns", "p.txt")[0]
    assert "match_estimated" in row and "estimated" not in row


def test_the_map_marks_and_colours_by_matches(sg, store):
    options = [[], ["--patterns", "p.txt"], ["--patterns", "p.txt", "--color-by", "Sale"]]
    for number, words in enumerate(options):
        sg.run("draw", store, "-o", f"{number}.png", *words)
    assert len({(sg.folder / f"{number}.png").read_bytes() for number in range(3)}) == 3


def test_a_slip_in_the_patterns_shows_before_the_crawl(sg, serve):
    (sg.folder / "p.txt").write_text("a: (iron\n")
    server = serve({"/": page()})
    process = sg.start("analyze", server.url, "-o", "out", "--patterns", "p.txt")
    assert "p.txt:1:" in process.communicate()[1] and process.returncode != 0
    assert server.requests == [] and os.listdir(sg.folder) == ["p.txt"]


def test_analyze_keeps_and_reports_the_matches(sg, store):
    sg.run("analyze", store, "-o", "out", "--patterns", "p.txt", "--title", "Acme")
    with h5py.File(sg.folder / "out/site.h5") as file:
        kept = zip(*(file["matches"][name].asstr() for name in ("pattern", "url", "text")))
        assert list(kept) == [
            tuple(row.values()) for row in sg.table("match", store, "--patterns", "p.txt")
        ]
    report = subprocess.check_output(["pdftotext", sg.folder / "out/report.pdf", "-"], text=True)
    assert "Acme" in report and "Summer sales" in report
    assert "match_depth" in (sg.folder / "out/pages.csv").read_text()
