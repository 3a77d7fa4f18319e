"""The tables that --urls and --seeds read."""

import gzip
from subprocess import PIPE

import pytest

from harness import page, write_site

BACKLINKS = """Referring page title,Referring page URL,Domain rating,Target URL,Type
"Cats, /dogs",https://other.test/1,71,@/a.html,text/html
Blog,https://other.test/2,8,@/a.html,text/html
Shop,https://other.test/3,30,@/c.html,image/png
"""
ANALYTICS = """# ------------
# Pages and screens, 20310101-20310131

Page path,Source/Medium,Views
(not set),google/organic,900
/a.html,google/organic,"1,200"
Page path,Source/Medium,Views
/c.html,bing/cpc,3
,,2103
"""
BOTH = {"/a.html", "/c.html"}


@pytest.fixture
def listed(sg, serve):
    """Crawls a site that has every page. Gives those that the list added, and what was said."""
    server = serve(lambda request: None if request.path.endswith((".txt", ".xml")) else page())

    def crawl(text, pack=str):
        write_site(sg.folder, {"list": pack(text.replace("@", server.origin))})
        store = sg.crawl(server, "--urls", "list")
        return store.of_kind("orphan"), store.warnings

    return crawl


@pytest.mark.parametrize(
    "text, paths",
    [
        ("a.html\n/c.html\n", BOTH),
        ("docs/a\n./b/\nc.php?id=1\n", {"/docs/a", "/b/", "/c.php?id=1"}),
        ("@/a.html,120,3.5\n", {"/a.html"}),
        ("@/a.html,120\n@/c.html,7\n", BOTH),
        ("/a.html;3,5\n/c.html;1\n", BOTH),
        ("/a.html,About\n/c.html,Contact\n", BOTH),
        ('"Cats, /dogs",/a.html\n', {"/a.html"}),
        ("  120 /a.html\n    7 /c.html\n", BOTH),
        ("Old pages, March\n/y,z\n/a.html\n", {"/y,z", "/a.html"}),
        ("/news,1,iron.html\n/news,2,tin.html\n", {"/news,1,iron.html", "/news,2,tin.html"}),
        ("/a.html,120\n", {"/a.html"}),
        ('"/a","x"\n', {"/a"}),
        ("/a,2031-01-05T10:00Z\n/b,2031-01-06T10:00Z\n", {"/a", "/b"}),
        ("/y,z\n", {"/y,z"}),
        ("/my file.html\n/year 2031\n", {"/my%20file.html", "/year%202031"}),
        ("/a.html,\n,\n/c.html\n", BOTH),
        ("old,new\n/a.html,/\n/c.html,/\n", BOTH),
        ("Title,URL\n#1 in cats,/a.html\n# A note\nDogs,/c.html\n", BOTH),
        (BACKLINKS, BOTH),
        (ANALYTICS, BOTH),
    ],
)
def test_the_urls_of_a_table(listed, text, paths):
    assert listed(text)[0] == paths


def test_the_column_and_what_was_skipped_are_told(listed):
    assert listed("URL\n/a.html\n", lambda text: gzip.compress(text.encode())) == ({"/a.html"}, "")
    assert "list: took the column 'Target URL'\n" in listed(BACKLINKS)[1]
    assert "skipped 2 of 4 rows; line 5 has '(not set)', which is not a URL" in listed(ANALYTICS)[1]
    assert "list: skipped 1 of 2 rows; line 2 has 'about us'" in listed("/a\nabout us")[1]
    paths, said = listed("URL,Views\n/a.html,1\n/y,z,2\nother.test/a,3\n")
    assert paths == {"/a.html"} and "line 3 has more cells" in said and "left out 1 " in said


def test_a_list_may_come_through_a_pipe(sg, serve):
    server = serve({"/": page(), "/a": page()})
    with sg.start("crawl", server.url, "--urls", "/dev/stdin", "-o", "s.h5", stdin=PIPE) as crawl:
        assert "1 orphan" in crawl.communicate("/a\n")[0]


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"/a\n/\xbfeliwo", "list:2: this line is not UTF-8"),
        (b"Name,Amount\nAnn,3\n", "list holds no URL"),
        (b"PK\x03\x04", "list is a spreadsheet"),
        (b'["/a", "/b"]', "list is JSON"),
    ],
)
def test_a_file_that_is_no_list_is_named(sg, serve, content, cause):
    write_site(sg.folder, {"list": content})
    assert cause in sg.fails("crawl", serve({}).url, "-o", "s.h5", "--urls", "list")


def test_seeds_are_read_by_the_same_rules(sg, serve):
    one, two = (serve({"/": page(body="A tender for iron")}) for _ in range(2))
    rows = f'"Ash, Kent",a@ash.test,{one.url}\nElm,,none\nOak,c@oak.test,127.0.0.1:{two.port}\n'
    write_site(sg.folder, {"towns.csv": "Town,Clerk,Site\n" + rows})
    said = sg.run("discover", "--query", "tender", "towns.csv", "-o", "d.h5").stderr
    assert "took the column 'Site', and skipped 1 of 3 rows" in said and "2 results" in said
