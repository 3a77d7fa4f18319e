"""`import` of other crawlers' tables, of our own exports, and of files that are no graphs."""

import networkx
import pytest

from harness import Store, page, write_site
from servers import Reply, redirect

COLUMNS = "Type,Source,Destination,Size (Bytes),Alt Text,Anchor,Status Code,Status,Follow"
LINKS = f"""{COLUMNS},Target,Rel,Path Type,Link Path,Link Position,Link Origin
Hyperlink,@/,@/old,0,,Tea,301,Moved Permanently,true,,,Absolute,//body/nav/a,Navigation,HTML
Hyperlink,@/,@/download,9,,List,200,OK,true,_blank,noopener,Absolute,//body/a,Content,HTML
HTTP Redirect,@/old,@/tea,9,,,200,OK,true,,,Absolute,,,HTTP
Hyperlink,@/tea,@/gone,0,,Gone,404,Not Found,true,,,Absolute,//body/a,Content,HTML"""
PAGES = """Internal - All
Address,Content Type,Status Code,Status,Title 1,Meta Robots 1,Canonical Link Element 1,Redirect URL
@/,text/html; charset=UTF-8,200,OK,Home,,@/,
http://www.a.test/,text/html,301,Moved Permanently,,,,@/
@/old,text/html,301,Moved Permanently,,,,@/tea
@/out,text/html,302,Found,,,,https://b.test/
@/tea,text/html,200,OK,Tea,noindex,@/,
@/download,application/pdf,200,OK,,,,
@/gone,text/html,404,Not Found,Sorry,,,
@/admin,,0,Blocked by robots.txt,,,,"""


def quoted(table):
    """As Screaming Frog writes it."""
    rows = (row.split(",") for row in table.replace("@", "https://a.test").splitlines())
    return "\ufeff" + "".join(",".join(f'"{cell}"' for cell in row) + "\r\n" for row in rows)


def imported(sg, *contents):
    files = {f"{number}.csv": content for number, content in enumerate(contents)}
    write_site(sg.folder, files)
    return Store(sg, "in.h5", sg.run("import", *files, "-o", "in.h5").stderr)


def kinds(store):
    return {path: row["kind"] for path, row in store.urls.items()}


def test_the_target_of_screaming_frog_is_a_window(sg):
    store = imported(sg, quoted(LINKS))
    assert store.edges == {("/", "/tea"): 1, ("/", "/download"): 1}
    assert store.urls["/gone"]["reason"] == "HTTP 404 Not Found"


def test_older_screaming_frog_writes_a_redirect_as_a_link(sg):
    rows = f"""All Inlinks\n{COLUMNS}
HREF,@/old,@/tea,9,,Redirect,200,OK,true
HREF,@/,@/old,0,,Tea,301,Moved Permanently,true
HREF,@/tea,@/help,9,,Redirect,200,OK,true
HREF,http://a.test/,@/,9,,Redirect,200,OK,true"""
    store = imported(sg, quoted(rows))
    assert store.edges == {("/", "/tea"): 1, ("/tea", "/help"): 1}
    assert store.of_kind("redirect") == {"/old"}


@pytest.mark.parametrize("tables", [[PAGES], [PAGES, LINKS], [LINKS, PAGES]])
def test_the_page_table_of_screaming_frog(sg, tables):
    store = imported(sg, *map(quoted, tables))
    assert kinds(store) == {
        "/": "page",
        "/tea": "page",
        "/old": "redirect",
        "/out": "redirect",
        "/download": "file",
        "/gone": "broken",
        "/admin": "blocked",
    }
    assert store.edges == ({("/", "/tea"): 1} if LINKS in tables else {})
    assert ("no links" in store.warnings) == (LINKS not in tables)
    assert store.urls["/out"]["redirect"] == "https://b.test/"
    tea = sg.table("pages", "in.h5", "--columns", "title,noindex,canonical")[1]
    assert tea == {"title": "Tea", "noindex": True, "canonical": "https://a.test/"}


@pytest.mark.parametrize(
    "header", ["Page,Links to", "Parent,Child", "Name,Refers to", "Seite;Verweis", "Von\tNach"]
)
def test_a_header_above_plain_names(sg, header):
    (mark,) = set(header) & set(",;\t")
    store = imported(sg, f"{header}\nhome{mark}about\nabout{mark}team\n")
    assert store.edges == {("home", "about"): 1, ("about", "team"): 1}


def test_a_first_row_that_may_be_an_edge_is_one(sg):
    assert len(imported(sg, "Name,Home\nAbout,Team\nTeam,Name\n").edges) == 3
    store = imported(sg, "Ann,Bob\nCy,Di\nDi,Ed\n")
    assert len(store.edges) == 3 and "0.csv:1: took this row for an edge" in store.warnings


@pytest.mark.parametrize(
    "content",
    ["ann,1\nann,2\nbob,1\n", "Old,New\n/a,/x\n/b,/y\n/c,/z\n", "a,hub\nb,hub\nc,hub\n"],
)
def test_edges_need_not_form_chains(sg, content):
    assert len(imported(sg, content).edges) == 3


@pytest.mark.parametrize(
    "content, cause",
    [
        ("Name,Email,Phone\nAnn,ann@a.test,555-0100\n", "not a list of links"),
        ("Name,Email,Phone\nAnn,a@a.test,5550100\nAnn,b@a.test,5550101\n", "not a list of links"),
        ("Month,Amount\nJanuary,120\nFebruary,80.5\n", "not a list of links"),
        ("Month,Amount\n2031-01,120\n2031-02,80\n", "not a list of links"),
        ("Month,Amount\n1,120\n2,80\n", "not a list of links"),
        ("Sales,Sales\nMonth,Amount\nJanuary,120\nMay,80\nJune,7\n", "not a list of links"),
        ("Details,Values\nMonth,Amount\n1,120\n2,80\n3,70\n", "not a list of links"),
        ("/a,120\n/b,80\n", "not a list of links"),
        ("Name,Address,Title\nAnn,1 Mill Lane,Dr\n", "not a list of pages"),
        (b"%PDF-1.7\n%\xe2\xe3\n", "a PDF document"),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b"\xff\xd8\xff\xe0", "a picture"),
        ('<?xml version="1.0"?>\n<svg/>', "a picture"),
        ('<?xml version="1.0"?>\n<urlset/>', "a sitemap"),
        (b"SQLite format 3\0", "a database"),
        (b"\x7fELF\2\1\1\0\0\0\0", "a binary file"),
    ],
)
def test_what_is_no_graph_is_named(sg, content, cause):
    write_site(sg.folder, {"file": content})
    assert cause in sg.fails("import", "file", "-o", "in.h5")


def test_every_kind_survives_an_export(sg, serve):
    routes = {
        "/": page("/old", "/old", "/a", "/older", "/gone", "/f", "/secret", "/away", "/loop", "/x"),
        "/older": redirect("/old"),
        "/old": redirect("/a"),
        "/a": page("/", "/old", "/moved", title="A"),
        "/moved": redirect("/b"),
        "/b": page(title="B"),
        "/away": redirect(serve({}).url),
        "/loop": redirect("/loop"),
        "/f": Reply("%PDF", headers={"Content-Type": "application/pdf"}),
        "/alone": page("/a", "/old", title="Alone"),
        "/robots.txt": "User-agent: *\nDisallow: /secret",
    }
    write_site(sg.folder, {"list.txt": "/alone"})
    site = sg.crawl(serve(routes), "--urls", "list.txt", "--exclude", "/x")
    assert len(set(kinds(site).values())) == 7
    columns = "url,title,kind,status,reason,redirect"
    sg.run("pages", "site.h5", "--nodes", "all", "--columns", columns, "-o", "pages.csv")
    sg.run("links", "site.h5", "--nodes", "all", "-o", "links.csv")
    for name in ("all.gexf", "all.graphml", "all.csv"):
        sg.run("export", "site.h5", "--nodes", "all", "-o", name)
    for files in ("all.gexf", "all.graphml", "all.csv pages.csv", "pages.csv links.csv"):
        sg.run("import", *files.split(), "-o", "in.h5")
        back = Store(sg, "in.h5")
        assert (back.urls, back.edges) == (site.urls, site.edges), files


def test_copies_and_tools_survive_an_export(sg):
    nodes = "url,kind,redirect\n/,page,\n/a,page,\n/a?print,copy,/a\n/login,tool,\n"
    site = imported(sg, nodes, "source,target\n/,/a?print\n/,/login\n")
    expected = {"/": "page", "/a": "page", "/a?print": "copy", "/login": "tool"}
    assert (kinds(site), site.edges) == (expected, {("/", "/a"): 1})
    sg.run("export", "in.h5", "--nodes", "all", "-o", "all.gexf")
    back = imported(sg, (sg.folder / "all.gexf").read_bytes())
    assert (kinds(back), back.edges) == (expected, {("/", "/a"): 1})


def test_the_kinds_of_another_program_are_not_ours(sg):
    graph = networkx.DiGraph([("main", "data")])
    graph.nodes["data"].update(kind="file", redirect="no")
    networkx.write_graphml(graph, sg.folder / "written")
    assert kinds(imported(sg, (sg.folder / "written").read_bytes())) == dict.fromkeys(graph, "page")
