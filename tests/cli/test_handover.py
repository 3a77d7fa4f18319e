"""The files that go to a client: the workbook, the sitemap, and the columns of the exports."""

import csv
import re
import subprocess
from xml.etree import ElementTree

import networkx as nx
import openpyxl
import pytest

from harness import ROOT, Sitegraph, page, write_site

SITEMAP = "{http://www.sitemaps.org/schemas/sitemap/0.9}"


@pytest.fixture(scope="module")
def out(build_once):
    def build(folder):
        (folder / "visits.csv").write_text("Page,Visits\n/about/,900\n/,40\n/old-offer,650\n")
        source = ROOT / "datasets/demo-site"
        Sitegraph(folder).run("analyze", source, "--data", "visits.csv", "-o", ".", "--width", 400)

    return build_once("demo-with-visits", build)


def rows_of(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row)) for row in rows]


def locations(path):
    return [element.text for element in ElementTree.parse(path).iter(f"{SITEMAP}loc")]


def test_the_workbook_of_analyze(sg, out):
    book = openpyxl.load_workbook(out / "site.xlsx")
    assert book.sheetnames[:5] == ["Summary", "Tasks", "Pages", "Sections", "Redirects"]
    assert book.sheetnames[5:] == ["Shortcuts to add", "Links to add in the text"]
    for sheet in book.worksheets[1:]:
        assert sheet.freeze_panes == "A2" and sheet.auto_filter.ref == sheet.dimensions

    figures = {row[0]: row[1] for row in book["Summary"].values}
    findings = sg.table("audit", out / "site.h5")
    assert figures["Pages"] == sg.table("metrics", out / "site.h5")[0]["nodes"]
    assert figures["Errors"] == sum(row["severity"] == "error" for row in findings)
    assert figures["Visits"] == 1590

    tasks = rows_of(book["Tasks"])
    assert (tasks[0]["Page"], tasks[0]["Visits"]) == ("/old-offer", 650)
    assert {task["Priority"] for task in tasks} == set(range(1, len(findings) + 1))
    assert all(task[name] for task in tasks for name in ("What to change", "To what", "Why"))
    broken = sg.table("audit", out / "site.h5", "--check", "broken-link", "--expand")
    to_edit = {task["Page"]: task["Pages"] for task in tasks if task["Check"] == "broken-link"}
    assert to_edit.keys() <= {row["page"] for row in broken}
    reaches = [row["pages"] for row in findings if row["check"] == "broken-link"]
    assert list(to_edit.values()) == reaches and reaches[0] > 50  # The footer is one task.

    first = rows_of(book["Pages"])[0]
    assert (first["URL"], first["Visits"], first["Indexable"]) == ("/about/", 900, True)
    assert {row["Section"]: row["Visits"] for row in rows_of(book["Sections"])}["/about/"] == 900


def test_any_table_is_a_workbook_in_which_text_stays_text(sg):
    titles = ["=1+1", "0012", "<r><t>rich</t></r>", "a_x0041_b", "@SUM(A1)", "long " * 8000]
    files = {
        f"{i}.html": page(title=title.replace("<", "&lt;")) for i, title in enumerate(titles[:5])
    }
    sg.crawl(write_site(sg.folder / "site", {**files, "index.html": page(*files)}))
    (sg.folder / "notes.csv").write_text(f"url,note\n/0.html,{titles[5]}\n/1.html,a\x07\uffffb\n")
    sg.run("pages", "site.h5", "--data", "notes.csv", "--sort", "url", "-o", "pages.xlsx")
    sheet = openpyxl.load_workbook(sg.folder / "pages.xlsx").active
    rows = rows_of(sheet)[1:]
    assert [row["title"].replace("_x005F_", "_") for row in rows] == titles[:5]
    assert {cell.data_type for cell in sheet["B"]} == {"s"}
    assert rows[0]["depth"] == 1 and isinstance(rows[0]["pagerank"], float)
    assert 32000 < len(rows[0]["note"]) <= 32767 and rows[1]["note"] == "ab"


def test_default_columns_and_template_edges(sg, out):
    rows = {row["url"]: row for row in csv.DictReader(open(out / "pages.csv"))}
    assert [rows["/"][name] for name in ("status", "role", "indexable")] == ["200", "home", "true"]
    sg.run("export", out / "site.h5", "-o", "all.gexf", "--gexf-version", "1.2")
    sg.run("export", out / "site.h5", "-o", "content.graphml", "--links", "content")
    graph = nx.read_gexf(sg.folder / "all.gexf")
    assert [graph.nodes["0"][name] for name in ("status", "role", "indexable")] == [200, "home", 1]
    content = nx.read_graphml(sg.folder / "content.graphml")
    in_content = {(a, b) for a, b, is_template in graph.edges.data("template") if not is_template}
    assert in_content == {(a[1:], b[1:]) for a, b in content.edges}
    assert 0 < len(in_content) < graph.number_of_edges()
    assert {is_template for *_, is_template in content.edges.data("template")} == {False}


def test_the_sitemap_has_the_indexable_pages(sg):
    files = {
        "index.html": page("a&b.html", "hidden.html", "gone.html", "other.html"),
        "a&b.html": page(title="A and B"),
        "hidden.html": '<meta name="robots" content="noindex">' + page(title="Hidden"),
        "other.html": '<link rel="canonical" href="/">' + page(title="Other", body="Other words"),
        "orphan.html": page(title="Orphan"),
    }
    sg.crawl(write_site(sg.folder / "site", files))
    assert "--base-url" in sg.fails("export", "site.h5", "-o", "sitemap.xml", status=2)
    sg.run("export", "site.h5", "-o", "sitemap.xml", "--base-url", "https://shop.example/docs")
    assert locations(sg.folder / "sitemap.xml") == [
        f"https://shop.example/docs/{name}" for name in ("", "a&b.html", "orphan.html")
    ]


def test_a_long_sitemap_is_split(sg):
    urls = [f"https://shop.example/{number}" for number in range(50001)]
    links = "".join(f"{urls[0]},{url},200\n" for url in urls)
    (sg.folder / "links.csv").write_text(f"Source,Destination,Status Code\n{links}")
    sg.run("import", "links.csv", "-o", "site.h5")
    sg.run("export", "site.h5", "-o", "sitemap.xml")
    assert locations(sg.folder / "sitemap.xml") == [
        f"https://shop.example/sitemap-{number}.xml" for number in (1, 2)
    ]
    first, second = (locations(sg.folder / f"sitemap-{number}.xml") for number in (1, 2))
    assert len(first) == 50000 and sorted(first + second) == sorted(urls)


def test_a_workbook_of_links_is_written_a_part_at_a_time(sg):
    edges = [(f"n{n // 70}", f"n{n % 70}x") for n in range(4200)]
    (sg.folder / "edges.csv").write_text("".join(f"{a},{b}\n" for a, b in edges))
    sg.run("import", "edges.csv", "-o", "site.h5")
    sg.run("links", "site.h5", "--columns", "source,target", "-o", "links.xlsx")
    header, *rows = openpyxl.load_workbook(sg.folder / "links.xlsx").active.values
    assert header == ("source", "target") and sorted(rows) == sorted(edges)


def test_the_client_sees_one_count_of_orphans_and_how_many_need_a_link(sg):
    files = {name: page("/", title=name) for name in ("a.html", "lost.html", "404.html")}
    files["thanks.html"] = page("/") + '<meta name="robots" content="noindex">'
    site = write_site(sg.folder / "site", {**files, "index.html": page("a.html")})
    sg.run("analyze", site, "-o", ".", "--width", 400)
    assert [row["url"] for row in sg.table("audit", "site.h5", "--check", "orphan")] == [
        "/lost.html"
    ]
    summary = openpyxl.load_workbook(sg.folder / "site.xlsx")["Summary"]
    figures = {row[0]: row[1] for row in summary.values}
    assert figures["Orphans"] == sg.table("metrics", "site.h5")[0]["orphans"] == 2
    assert figures["Orphans that need a link"] == 1
    text = subprocess.check_output(["pdftotext", sg.folder / "report.pdf", "-"], text=True)
    assert set(re.findall(r"(\d+)\s+orphan", text)) == {"2"}
    assert "of which 1 needs a link" in " ".join(text.split())
