"""`import` of edge lists and graph files, and `export` to the formats that other tools read."""

import gzip
import json
import shutil
import subprocess

import igraph
import networkx
import pytest
import scipy.io

from harness import Store, write_site

EDGES = {("a b", "c"): 2, ("c", "d"): 1, ("d", "a b"): 5}
HOSTILE = 'A&B <b> "q" \\N &#34; \\ ; ] ż\\'


def imported(sg, content, *options):
    write_site(sg.folder, {"graph": content})
    return Store(sg, "in.h5", sg.run("import", "graph", "-o", "in.h5", *options).stderr)


def refusal(sg, content):
    write_site(sg.folder, {"graph": content})
    return sg.fails("import", "graph", "-o", "in.h5")


def test_edge_lists_as_people_save_them(sg):
    clean = "Source,Target,Weight\na b,c,2\nc,d,1\nd,a b,5\n"
    for content in [
        gzip.compress(clean.encode()),
        clean.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        '\ufeffsep=;\rOur links\r;;\rweight ; FROM;To\r2,0;"a b";c\r# note\r\r;c;d\r5; d;a b;',
        "Links, March\nQuelle|Ziel|Anzahl\na b|c|2\nc|d|1\nd|a b|5\n",
        "% note\n\"a b\"  c {'weight': 2, 'x': 1}\nc\td {}\nd \"a b\" 5\n",
        "a b,c\nc,d\na b,c\n" + "d,a b\n" * 5,
        ";a b;c;d\na b;0;2;0\nc;0;0;1.0\nd;5;0;0\n",
    ]:
        assert imported(sg, content).edges == EDGES, content
    assert imported(sg, "a,\xeb\ne\u0308,a\n").pages == {"a", "\xeb"}
    assert imported(sg, "7 07\n99999999999 7\n").pages == {"7", "07", "99999999999"}
    assert imported(sg, "/a,1 /b\n/b /a,1\n").edges == {("/a,1", "/b"): 1, ("/b", "/a,1"): 1}


def test_spaces_after_a_dictionary_of_networkx_lose_no_weight(sg):
    edges = imported(sg, "a b {'weight': 3} \nb c {}\t\n").edges
    assert edges == {("a", "b"): 3, ("b", "c"): 1}


def test_gml_in_any_order_and_with_nested_lists(sg):
    content = """Creator "a ] tool"
        # A remark [
        graph[edge[source -1 target 7 value 9 weight 2]
        node [ graphics [ id 5 Line [ label "no" ] ] label "R&amp;D &amp;lt; &#380;" id -1 ]
        edge [ target -1 source 7 value 3.0 ] node [ id 7 label "two\nlines" ]
        node [ label "alone" ] directed 1 ]"""
    store, name = imported(sg, content), "R&D &lt; ż"
    assert store.pages == {name, "two\nlines", "alone"}
    assert sorted(store.edges.values()) == [2, 3]


def test_bad_files_get_their_cause_and_line(sg):
    entity = '<!DOCTYPE gexf [<!ENTITY x SYSTEM "secret.txt">]>\n<gexf>&x;</gexf>'
    for content, cause in [
        ("a,b\ncaf\xe9,b\n".encode("latin-1"), "graph:2: this line is not UTF-8"),
        ("a,b\nb,c\nc\n", "graph:3: this row has no target"),
        ('source,target\na,"b\nb,c\n', "graph:2: a quote opens"),
        ("source,target\n/a,1,/b\n", "graph:2: this row has 3 cells"),
        ("source;target;weight\na;b;1,234\n", "graph:2: the weight '1,234' may be thousands"),
        (gzip.compress(b"a,b\n" * 99)[:-9], "graph is truncated"),
        ("", "no node or edge"),
        (b"PK\x03\x04", "save the sheet as CSV"),
        (entity, "graph:1: it declares the entity 'x'"),
        ("<graphml>\n<graph><node id='a'/>", "graph:2: the XML is not well-formed"),
        (b"<?xml version='1.0' encoding='EUC-JP'?><gexf>\xff\xff</gexf>", "encoding"),
        (f"<gexf><edge source='a' target='b' weight='a{'ż' * 30}'/>", "is not a number"),
        (b"a,b\n" * 20000 + b"a,\0\n", "graph:20001: this line is not UTF-8"),
        ("graph [\nnode [ id 1 ]\nedge ] ]", "graph:3: 'edge' has no value"),
        ("graph [\nnode [ id 1 ]\nnode [ id 2", "graph:3: the file ends before its last ']'"),
        ('graph [\nnode [ id 1 label "a ]\n]', "graph:2: a quote opens here"),
        ("graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", "graph:3: two nodes have the id '1'"),
        ("graph [\nedge [ source 1 target 2 ]\nnode [ id 1 ] ]", "graph:2: no node has the id '2'"),
        ("graph [ node [ id 1 ]\nedge [ source 1 ] ]", "graph:2: this edge has no target"),
        ("graph [ node [ id 1 2 3 ] ]", "graph:1: a name, such as"),
        ("graph [ node [ id 1 ] ]\ngraph [ ]", "graph:2: a second graph"),
        ("*Vertices 2000000000\n", "graph:1: the limit"),
    ]:
        assert cause in refusal(sg, content)
    assert not (sg.folder / "in.h5").exists()
    assert "would replace" in sg.fails("import", "graph", "-o", "graph", status=2)


def test_weights_loops_and_directions(sg):
    store = imported(sg, "a a 1\na b 0.2\nb c 2000000000\n")
    assert store.edges == {("a", "b"): 1, ("b", "c"): 2000000000}
    assert "dropped 1 loop" in store.warnings and "rounded 1 weight" in store.warnings
    assert imported(sg, "a b\n", "--undirected").edges == {("a", "b"): 1, ("b", "a"): 1}
    pajek = '*Vertices 4\n1 "a"\n2 "b"\n3 "a"\n\n*Arcs :1 "x"\n1 2 3\n*Edgeslist\n2 3\n*Edges\n'
    store = imported(sg, pajek)
    assert store.edges == {("a", "b"): 3, ("b", "a (3)"): 1, ("a (3)", "b"): 1}
    assert store.figures["nodes"] == 4


def test_gephis_two_tables(sg):
    edges = "Source,Target,Type,Id,Label,timeset,Weight\n0,1,Undirected,0,,,2.0\n"
    write_site(sg.folder, {"e.csv": edges, "n.csv": "Id,Label,timeset\n0,a,\n1,b,\n2,alone,\n"})
    sg.run("import", "e.csv", "n.csv", "-o", "in.h5")
    store = Store(sg, "in.h5")
    assert store.edges == {("a", "b"): 2, ("b", "a"): 2} and store.pages == {"a", "b", "alone"}


def test_screaming_frog(sg):
    rows = """\ufeffType,Source,Destination,Alt Text,Anchor,Status Code,Status,Follow
        Hyperlink,@/,@/old,,"Tea, hot",301,Moved Permanently,true
        HTTP Redirect,@/old,@/tea,,,200,OK,true
        Hyperlink,@/tea,http://www.a.test/,Logo,,301,Moved Permanently,false
        HTTP Redirect,http://www.a.test/,@/,,,200,OK,true
        Hyperlink,@/tea,@/end#top,,End,200,OK,true
        Hyperlink,@/tea,@/gone,,Gone,404,Not Found,true
        Hyperlink,@/tea,@/admin,,Admin,0,Blocked by robots.txt,true
        Hyperlink,@/tea,@/list.pdf,,List,200,OK,true
        Hyperlink,@/tea,https://b.test/,,Friend,200,OK,true
        Image,@/tea,@/pot,,,200,OK,true"""
    store = imported(sg, rows.replace("@", "https://a.test"))
    assert store.edges == {("/", "/tea"): 1, ("/tea", "/"): 1, ("/tea", "/end"): 1}
    assert [(link["anchor"], link["kind"], link["status"]) for link in store.links] == [
        ("Tea, hot", "redirect", 301),
        ("Logo", "page", 200),
        ("End", "page", 200),
        ("Gone", "broken", 404),
        ("Admin", "blocked", None),
        ("List", "file", 200),
        ("Friend", "external", 200),
    ]
    assert store.links[1]["nofollow"] and store.urls["/end"]["depth"] == 2


@pytest.mark.parametrize("kind", [networkx.DiGraph, networkx.Graph])
def test_files_that_networkx_writes(sg, kind):
    graph = kind()
    graph.add_weighted_edges_from([("a & ż", "c", 2), ("c", "d", 1)])
    graph.add_node("alone")
    edges = {(u, v): w for u, v, w in graph.to_directed().edges(data="weight")}
    for name in ("gexf", "graphml", "gml", "pajek"):
        getattr(networkx, f"write_{name}")(graph, sg.folder / "written")
        store = imported(sg, (sg.folder / "written").read_bytes())
        assert (store.edges, store.pages) == (edges, set(graph)), name


@pytest.fixture
def hostile(sg):
    """A graph with awkward names and titles, which starts at a page that is no root."""
    graph = networkx.DiGraph()
    graph.add_nodes_from(["/", "/start", "#tag", "=1+1", HOSTILE], title=HOSTILE)
    graph.nodes["/"]["title"] = ""
    graph.add_weighted_edges_from([("/start", "#tag", 3), ("#tag", HOSTILE, 1), ("=1+1", "/", 2)])
    networkx.write_graphml(graph, sg.folder / "hostile")
    sg.run("import", "hostile", "-o", "site.h5", "--start", "/start")
    return graph


def test_our_exports_import_back(sg, hostile):
    site = Store(sg, "site.h5")
    assert {name: row["title"] for name, row in site.urls.items()} == dict(hostile.nodes("title"))
    for name, *options in [
        ["g.gexf"],
        ["g.graphml"],
        ["g.csv"],
        ["m.csv", "--matrix"],
        ["g.mtx"],
        ["g.net"],
    ]:
        sg.run("export", "site.h5", "-o", name, *options)
        back = imported(sg, (sg.folder / name).read_bytes())
        assert back.edges == site.edges, name
        assert name not in ("g.gexf", "g.graphml") or back.urls == site.urls


def test_an_incomplete_crawl_stays_so(sg):
    write_site(sg.folder / "site", {"index.html": "<a href=a.html>a</a>", "a.html": "<p>a"})
    reason = sg.crawl("site", "--max-pages", 1).figures["incomplete_reason"]
    for name in ("g.gexf", "g.graphml"):
        sg.run("export", "site.h5", "-o", name)
        assert imported(sg, (sg.folder / name).read_bytes()).figures["incomplete_reason"] == reason


def test_other_tools_read_our_exports(sg, hostile):
    def exported(name, *options):
        sg.run("export", "site.h5", "-o", name, *options)
        return str(sg.folder / name)

    urls = [row["url"] for row in sg.table("pages", "site.h5")]
    matrix = networkx.to_numpy_array(hostile, urls).tolist()
    path = exported("g.graphml", "--columns", "noindex,url", "--color-by", "orphan")
    graph = networkx.read_graphml(path)
    assert networkx.to_numpy_array(graph).tolist() == matrix
    assert {"noindex": False, "orphan": False, "label": HOSTILE}.items() <= graph.nodes[
        "n0"
    ].items()
    for graph in (igraph.Graph.Read_GraphML(path), igraph.Graph.Read_Pajek(exported("g.net"))):
        assert graph.get_adjacency(attribute="weight").data == matrix
    assert networkx.to_numpy_array(networkx.read_pajek(sg.folder / "g.net")).tolist() == matrix
    assert scipy.io.mmread(exported("g.mtx")).toarray().tolist() == matrix
    if not shutil.which("dot"):
        pytest.skip("Graphviz is not installed")
    drawing = json.loads(subprocess.check_output(["dot", "-Tjson", exported("g.dot")]))
    assert drawing["objects"][0]["_ldraw_"][-1]["text"] == HOSTILE and len(drawing["edges"]) == 3


def test_labels_that_are_no_urls_work_everywhere(sg):
    write_site(sg.folder, {"names.csv": "Ann,Bob\nBob,ż\nż,http://\nhttp://,http://a.test\n"})
    sg.run("analyze", "names.csv", "-o", "out")
    assert {row["depth"] for row in sg.table("pages", "out/site.h5")} == {None}
    assert len(sg.table("links", "out/site.h5")) == 4
    sg.run("draw", "out/site.h5", "-o", "map.svg", "--layout", "radial")
    assert "would replace" in sg.fails("analyze", "out/site.gexf", "-o", "out", status=2)
    assert "cannot read typo.csv" in sg.fails("analyze", "typo.csv", "-o", "out")


def test_public_graphs(sg, shared_data):
    def figures(content, *names):
        store = imported(sg, content)
        return [store.figures[name] for name in ("nodes", "edges", *names)], store.warnings

    blogs = (shared_data / "graphs/polblogs.gml").read_bytes()
    found, warnings = figures(blogs, "diameter", "average_path_length")
    assert found == [1490, 19022, 9, pytest.approx(3.390184)] and "dropped 3 loops" in warnings
    assert figures((shared_data / "graphs/web-EPA.edges").read_bytes())[0] == [4271, 8965]
    assert figures((shared_data / "gexf/LesMiserables.gexf").read_bytes())[0] == [77, 254]

    rows = [row.split() for row in (shared_data / "graphs/hollins.dat").read_text().splitlines()]
    urls = dict(rows[1:6013])
    assert figures("".join(f"{urls[a]} {urls[b]}\n" for a, b in rows[6013:]))[0] == [6012, 23875]
    top = max(sg.table("pages", "in.h5"), key=lambda row: row["pagerank"])
    assert (top["url"], round(top["pagerank"], 6)) == (urls["2"], 0.019879)
