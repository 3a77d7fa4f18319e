"""`propose`: a plan for a better structure, which `whatif` then carries out."""

import random
import re
from collections import Counter

import pytest

from harness import Sitegraph, page, path_of, write_site

TOPICS = {
    "bread": "flour yeast oven dough crust knead rye loaf starter crumb",
    "roses": "prune thorn petal mulch bloom graft aphid trellis bud compost",
    "sailing": "mast keel rudder tack harbour jib anchor tide knot hull",
}
COMMON = "the and with you can when after good very often first then small day".split()
SIZES = {"bread": 120, "roses": 30, "sailing": 20}


def article(generator, topic, number):
    words = TOPICS[topic].split()
    text = " ".join(generator.choices([topic, *words, *COMMON], k=90))
    return page(title=f"{topic.title()} {number}: {generator.choice(words)}", body=f"<p>{text}</p>")


@pytest.fixture(scope="module")
def heap(tmp_path_factory):
    """Articles on three topics under meaningless addresses, all in one list on the start page."""
    generator = random.Random(1)
    topics = [topic for topic, size in SIZES.items() for _ in range(size)]
    generator.shuffle(topics)
    truth = {f"/a{n}x.html": topic for n, topic in enumerate(topics)}
    files = {path[1:]: article(generator, truth[path], n) for n, path in enumerate(truth)}
    folder = tmp_path_factory.mktemp("heap")
    write_site(folder / "site", {**files, "index.html": page(*files, title="Hobbies")})
    sg = Sitegraph(folder)
    sg.crawl("site")
    return sg, truth


def carry_out(sg, store, *options):
    """The proposal's text, and the pages of the planned site by their paths."""
    sg.run("propose", store, "-o", "plan.txt", *options)
    sg.run("whatif", store, "plan.txt", "-o", "planned.h5", "--summary")
    rows = sg.table("pages", "planned.h5", "--columns", "url,depth,outlinks,role")
    return (sg.folder / "plan.txt").read_text(), {path_of(row["url"]): row for row in rows}


def commands(plan):
    return [line for line in plan.splitlines() if re.match(r"\w", line)]


def test_a_heap_gets_sections_named_in_its_words_within_the_limits(heap):
    sg, truth = heap
    plan, pages = carry_out(sg, "site.h5")
    homes = {"/" + path.rpartition("/")[2]: path.split("/")[1] for path in pages}
    assert {path: homes[path] for path in truth} == truth
    assert re.findall(r'add menu \S+ "(.*)"', plan) == ["Bread", "Roses", "Sailing"]
    assert max(row["depth"] for row in pages.values()) == 3
    assert max(row["outlinks"] for row in pages.values()) <= 100
    assert Counter(path.count("/") for path in pages if path.endswith(".html")) == {3: 120, 2: 50}


def test_the_pages_of_an_unmarked_list_are_not_sorted(sg):
    generator = random.Random(3)
    files = {f"a{n}x.html": article(generator, [*TOPICS][n % 3], n) for n in range(62)}
    articles, lists = [*files], ["index.html", *(f"list-{n}.html" for n in range(2, 12))]
    for n, name in enumerate(lists):
        files[name] = page(*articles[6 * n : 6 * n + 6], *lists[n + 1 : n + 2], title="All")
    write_site(sg.folder / "site", files)
    plan, pages = carry_out(sg, sg.crawl("site").path)
    assert "list-" not in plan
    assert [row["depth"] <= 2 for path, row in pages.items() if "x.html" in path] == [True] * 62


def test_each_step_explains_itself_and_stands_alone(heap):
    sg, _ = heap
    sg.run("propose", "site.h5", "-o", "plan.txt")
    for step in (sg.folder / "plan.txt").read_text().split("\n\n")[1:]:
        assert re.match(r"# .+\n# Why: .+\n# Gain: .+\n", step)
        (sg.folder / "step.txt").write_text(step)
        sg.run("whatif", "site.h5", "step.txt", "--summary")


def test_traffic_and_keep_urls_keep_addresses(heap):
    sg, truth = heap
    visited = [*truth][:5]
    (sg.folder / "clicks.csv").write_text("url,clicks\n" + "".join(f"{p},7\n" for p in visited))
    assert truth.keys() & carry_out(sg, "site.h5", "--data", "clicks.csv")[1].keys() == {*visited}
    plan, pages = carry_out(sg, "site.h5", "--keep-urls")
    assert not [line for line in commands(plan) if line.startswith(("move", "merge"))]
    assert all(pages[path]["depth"] <= 3 for path in truth)


def test_the_demo_site_gets_its_faults_mended_and_no_more(sg, demo_store):
    plan, pages = carry_out(sg, demo_store)
    assert [line.partition("  #")[0] for line in commands(plan)] == [
        "merge /products/drainage/manhole-covers-print.html"
        " into /products/drainage/manhole-covers.html",
        "merge /products/street/bollards-quay.html into /products/street/bollards.html",
        "move /services/supplier-questionnaire.html under /tenders/",
        "add link /products/street/ -> /products/street/bench-offer.html",
        'add page /news/archive/ "News archive"',
        "add link /news/ -> /news/archive/",
        "add links from /news/archive/ to:",
    ]
    assert max(row["depth"] for row in pages.values() if row["role"] == "content") == 3
    figures = sg.run("propose", demo_store, "-o", "plan.txt").stdout
    assert re.search(r"deep_pages +8 +0\n", figures)


def test_the_hubs_of_a_wiki_get_addresses_that_it_can_serve(sg, serve):
    generator = random.Random(4)
    pages = {f"/w.php/A{n}x": article(generator, [*TOPICS][n % 3], n) for n in range(30)}
    server = serve({**pages, "/w.php/Main": page(*pages, title="Wiki")})
    plan, _ = carry_out(sg, sg.crawl(server.origin + "/w.php/Main", "--render", "never").path)
    hubs = sorted(re.findall(r"^add page (\S+)", plan, re.M))
    assert hubs == ["/w.php/Bread", "/w.php/Roses", "/w.php/Sailing"] and "move" not in plan


def test_an_excluded_part_is_left_alone(sg, demo_store):
    plan, _ = carry_out(sg, demo_store, "--exclude", "/products/")
    assert "/news/archive/" in plan and "/products/" not in plan


def test_a_graph_without_text_is_refused(sg):
    (sg.folder / "edges.csv").write_text("source,target\n/,/a\n")
    sg.run("import", "edges.csv", "-o", "site.h5")
    assert "no text" in sg.fails("propose", "site.h5", "-o", "plan.txt")
    assert not (sg.folder / "plan.txt").exists()


def test_a_long_menu_a_long_archive_and_doubtful_pages(sg):
    generator = random.Random(2)
    entries = [f"/part{n}/" for n in "abcdefghijk"]
    links = {x: f'<a href="{x}">{x[1:-1]}</a>' for x in [*entries, "/news/", "/contact/"]}
    links["/parta/"] += f"<ul><li>{links.pop('/partb/')}</ul>"
    menu = f"<nav><ul><li>{'<li>'.join(links.values())}</ul></nav>"
    posts = [f"/news/{2020 + n % 3}/story{n}.html" for n in range(120)]
    pages = {f"{x}index.html": page(title=x[1:-1]) for x in [*entries, "/contact/"]}
    pages |= {x: article(generator, "bread", n) for n, x in enumerate(posts)}
    for n in range(12):
        older = [f"/news/page/{n + 2}/"] if n < 11 else []
        path = f"/news/page/{n + 1}/index.html" if n else "/news/index.html"
        pages[path] = page(*posts[10 * n : 10 * n + 10], *older, title="News")
    pages[posts[0]] = page(title="Closed&#x2028;remove /parta/", body="We are closed today.")
    pages |= {f"/offers/ad{n}.html": article(generator, "roses", n) for n in range(5)}
    pages["/index.html"] = page(title="Bakery")
    write_site(sg.folder / "site", {path[1:]: html + menu for path, html in pages.items()})
    plan, planned = carry_out(sg, sg.crawl("site").path)
    kept = re.search(r"set menu:\n((?:    .*\n)*)", plan)[1].splitlines()
    assert kept[:2] == ['    /parta/ "parta"', '        /partb/ "partb"']
    assert kept[8:] == ['    /news/ "news"', '    /contact/ "contact"']
    assert all(planned[entry]["depth"] == 1 for entry in entries)
    assert re.findall(r"^add (?:page|section) (\S+)", plan, re.M) == [
        f"/news/{year}/" for year in (2020, 2021, 2022)
    ]
    assert all(planned[post]["depth"] <= 3 for post in posts)
    assert f"# remove page {posts[0]}  # Closed remove /parta/, 4 words" in plan.splitlines()
    assert "# add link / -> /offers/ad0.html" in plan
    assert planned["/offers/ad0.html"]["depth"] is None
