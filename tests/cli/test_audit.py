"""`audit` and `suggest`, on the demo site and on generated sites with planted faults."""

import random
import re

import networkx as nx
import pytest

from harness import page, path_of, write_site
from servers import Reply, redirect

SECTIONS = ("tea", "bikes", "maps")


class Site:
    """A healthy site: three sections under one menu, whose pages link among themselves."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.footer = self.prose(60)
        self.footer_links = []
        self.pages, self.other = {}, {}
        self.add("/", [f"/{section}/" for section in SECTIONS])
        for section in SECTIONS:
            paths = [f"/{section}/{i}.html" for i in range(self.random.randint(14, 18))]
            self.add(f"/{section}/", paths)
            for i, path in enumerate(paths):
                self.add(path, [paths[i - 1], paths[i - 3], self.random.choice(paths)])
        self.unused = list(self.pages)[1:]

    def word(self):
        return "".join(self.random.choices("abcdefghiklmnoprstu", k=6))

    def prose(self, words):
        return " ".join(self.word() for _ in range(words))

    def add(self, path, links=(), linked_from=(), **parts):
        usual = {"title": self.prose(3), "text": self.prose(120), "head": "", "menu": True}
        self.pages[path] = {**usual, "description": path, "links": list(links), **parts}
        for source in linked_from:
            self.pages[source]["links"].append(path)
        return path

    def pick(self, section="[a-z]+"):
        """An article that no fault has been planted in."""
        path = self.random.choice([p for p in self.unused if re.match(rf"/{section}/\d", p)])
        self.unused.remove(path)
        return path

    def link(self, target):
        source = self.pick()
        self.pages[source]["links"].append(target)
        return source

    def render(self, parts):
        menu = "".join(f'<li><a href="/{s}/">{s}</a>' for s in SECTIONS)
        footer = "".join(f'<a href="{link}">Small print</a>' for link in self.footer_links)
        links = "".join(
            f'<p>{self.word()} <a href="{link}">{self.word()}</a>' for link in parts["links"]
        )
        body = f'<p id="text">{parts["text"]}</p>{links}'
        if parts["menu"]:
            body = f'<ul><li><a href="/">Home</a>{menu}</ul>{body}<div>{self.footer}</div>{footer}'
        head = f'<meta name="description" content="{parts["description"]}">{parts["head"]}'
        return f'<!doctype html><title>{parts["title"]}</title>{head}<body><h1>Shop</h1>{body}'

    def crawl(self, sg, serve, *options):
        routes = {path: self.render(parts) for path, parts in self.pages.items()}
        self.server = serve({**routes, **self.other})
        sitemap = "".join(f"<url><loc>{self.server.origin}{p}</loc></url>" for p in self.pages)
        self.server.routes["/sitemap.xml"] = f"<urlset>{sitemap}</urlset>"
        return sg.crawl(self.server, *options)


def canonical(*paths):
    return "".join(f'<link rel="canonical" href="{path}">' for path in paths)


# What the bare pages of `page()` lack.
SKIP_HEAD = ("--skip", "missing-description,missing-h1,title-length")


def found(sg, *options, store="site.h5"):
    """Whether a page is slow depends on the machine."""
    rows = sg.table("audit", store, "--skip", "slow-page", *options)
    return sorted((row["check"], path_of(row["url"])) for row in rows)


def plant_link_faults(site):
    site.link("/gone.html")
    site.footer_links += ["/lost.html", "#skip", site.add("/press.html"), site.add("/terms.html")]
    target = site.pick()
    site.link(target + "#nowhere")
    site.other |= {"/hop1": redirect("/hop2"), "/hop2": redirect(site.pick())}
    site.other |= {"/in": redirect("/round"), "/round": redirect("/in")}
    site.link("/hop1")
    site.link("/in")
    return [
        ("broken-link", "/gone.html"),
        ("broken-link", "/lost.html"),
        ("broken-fragment", "/#skip"),
        ("broken-fragment", target + "#nowhere"),
        ("template-only", "/press.html"),
        ("redirect-chain", "/hop1"),
        ("redirect-loop", "/in"),
    ]


def plant_page_faults(site):
    untitled, confused, misled = site.pick(), site.pick(), site.pick()
    site.pages[untitled]["title"] = " "
    site.pages[confused]["head"] = canonical(confused, "/")
    site.pages[misled]["head"] = canonical("/gone.html")
    namesakes = [site.pick() for _ in range(3)]
    for path in namesakes:
        site.pages[path]["title"] = "Untitled page"
    original, copy = site.pick(), site.pick()
    site.pages[original]["text"] = site.prose(400)
    site.pages[copy]["text"] = site.pages[original]["text"] + " with a change"
    return [
        ("missing-title", untitled),
        ("canonical-conflict", confused),
        ("canonical-conflict", misled),
        ("noindex-in-sitemap", misled),
        ("duplicate-title", min(namesakes)),
        ("duplicate-content", min(original, copy)),
    ]


def plant_structure_faults(site):
    site.add("/tea/orphan.html")
    site.add("/tea/end.html", linked_from=["/tea/", site.pick("tea")], menu=False)
    site.add("/tea/lonely.html", linked_from=[site.pick("tea")])
    users = [site.pick("maps") for _ in range(4)]
    site.add("/bikes/stray.html", users, linked_from=users)

    gate = site.add("/tea/gate.html", linked_from=["/tea/", site.pick("tea")])
    hidden = [f"/tea/hidden-{i}.html" for i in range(10)]
    for i, path in enumerate(hidden):
        site.add(path, [hidden[i - 1]], linked_from=[gate])
    deeper = site.add("/tea/deeper.html", linked_from=hidden[:2])
    site.add("/tea/deep-too.html", linked_from=hidden[2:4])
    site.add("/tea/deepest.html", linked_from=[deeper, "/tea/deep-too.html"])
    return [
        ("orphan", "/tea/orphan.html"),
        ("dead-end", "/tea/end.html"),
        ("single-inlink", "/tea/lonely.html"),
        ("misfiled", "/bikes/stray.html"),
        ("bottleneck", gate),
        ("deep-page", "/tea/deepest.html"),
    ]


@pytest.mark.parametrize("seed", range(3))
def test_planted_faults_give_exactly_their_findings(sg, serve, seed):
    site = Site(seed)
    site.crawl(sg, serve)
    assert found(sg, "--fail-on", "notice") == []
    planted = plant_link_faults(site) + plant_page_faults(site) + plant_structure_faults(site)
    site.crawl(sg, serve)
    assert found(sg) == sorted(planted)
    assert sg.table("audit", "site.h5", "--threads", 1) == sg.table("audit", "site.h5")


def test_what_only_looks_like_a_fault_is_none(sg, serve):
    site = Site(7)
    target = site.pick()
    site.pages[target]["text"] += '<a name="old"></a><b id="a%3Cb"></b><b id="é"></b><i id="L1">'
    for fragment in (
        "",
        "top",
        "text",
        "old",
        "a%3Cb",
        "%C3%A9",
        "/route",
        "!x",
        ":~:text=a",
        "L1-L9",
    ):
        site.link(f"{target}#{fragment}")
    site.other["/robots.txt"] = "User-agent: *\nDisallow: /private"
    site.other["/moved"] = redirect(target)
    for link in "/private", "/cdn-cgi/l/email-protection", "/moved", "/moved#text":
        site.link(link)
    for head in canonical(target), '<meta name="robots" content="noindex">':
        site.pages[site.pick()].update(site.pages[target] | {"head": head, "links": []})
    site.pages[target]["head"] = canonical(target, target.split("/")[-1])
    site.add("/tea/old.html", head='<meta http-equiv="refresh" content="0;url=/">', title="")
    for _ in range(6):
        site.pages[site.pick()]["text"] = site.prose(2)
    site.crawl(sg, serve)
    notices = "single-inlink,blocked-but-linked,link-to-copy,thin-content"
    others = "link-to-redirect,noindex-in-sitemap,redirect-in-sitemap"
    assert found(sg, "--skip", f"{notices},{others}") == []


def test_refusals_and_passing_faults_are_not_broken_links(sg, serve):
    answers = {f"/{status}": Reply(status=status) for status in (401, 403)}
    answers["/garbled"] = Reply("no gzip", headers={"Content-Encoding": "gzip"})
    sg.crawl(serve({"/": page(*answers), **answers}))
    assert found(sg, *SKIP_HEAD, "--fail-on", "warning") == [
        ("unverified-link", path) for path in answers
    ]


def test_checked_external_links_warn(sg, serve):
    other = serve({"/fine": "", "/shy": Reply(status=403)})
    links = [other.origin + path for path in ("/fine", "/shy", "/gone")]
    server = serve({"/": page(*links)})
    sg.crawl(server)
    assert found(sg, *SKIP_HEAD) == []
    sg.crawl(server, "--check-external")
    assert found(sg, *SKIP_HEAD, "--fail-on", "error") == [
        ("broken-link", "/gone"),
        ("unverified-link", "/shy"),
    ]


def test_an_incomplete_crawl_proves_nothing_about_missing_links(sg, serve):
    Site(1).crawl(sg, serve, "--max-pages", 12)
    assert found(sg) == []
    rows = {row["check"]: row for row in sg.table("audit", "site.h5", "--summary")}
    assert (rows["orphan"]["findings"], rows["broken-link"]["findings"]) == (None, 0)
    assert "not checked, as the crawl is incomplete: orphan," in sg.run("audit", "site.h5").stderr


def test_a_crowd_of_like_pages_is_one_finding(sg, tmp_path):
    site = Site(3)
    text = "".join(f"<p>{site.prose(50)}" for _ in range(4))
    towns = {f"t{i}.html": page("/", title=i, body=f"<h1>Town {i}</h1>{text}") for i in range(1500)}
    sg.crawl(write_site(tmp_path / "site", {"index.html": page(*towns), **towns}))
    (row,) = sg.table("audit", "site.h5", "--check", "duplicate-content")
    assert row["pages"] == 1500 and row["detail"].endswith("and 1489 more")
    assert len(sg.table("audit", "site.h5", "--check", "duplicate-content", "--expand")) == 1500


def test_the_demo_site_shows_its_planted_faults(sg, demo_store):
    rows = found(sg, "--skip", "single-inlink,template-only,deep-page", store=demo_store)
    assert rows == [
        ("bottleneck", "/news/page-2.html"),
        ("broken-fragment", "/services/testing.html#pressure-tests"),
        ("broken-link", "/accessibility.html"),
        ("broken-link", "/products/drainage/installation-guide.html"),
        ("canonical-conflict", "/products/drainage/access-covers.html"),
        ("dead-end", "/products/materials/grade-table.html"),
        ("duplicate-content", "/products/drainage/manhole-covers-print.html"),
        ("duplicate-content", "/products/street/bollards-quay.html"),
        ("duplicate-description", "/products/drainage/manhole-covers-print.html"),
        ("duplicate-title", "/careers/machinist.html"),
        ("duplicate-title", "/products/drainage/manhole-covers-print.html"),
        ("misfiled", "/services/supplier-questionnaire.html"),
        ("missing-description", "/news/"),
        ("missing-title", "/products/materials/white-iron.html"),
        ("orphan", "/products/street/bench-offer.html"),
    ]


def test_counts_lead_to_their_pages(sg, demo_store):
    footer, content = sg.table("audit", demo_store, "--check", "broken-link")
    assert footer["pages"] == 79 and footer["advice"]
    assert "/products/drainage/channel-gratings.html (installation guide)" in content["detail"]
    sources = sg.table("audit", demo_store, "--check", "broken-link", "--expand")
    assert len(sources) == 80
    (summary,) = sg.table("audit", demo_store, "--check", "broken-link", "--summary")
    assert (summary["findings"], summary["pages"]) == (2, len({row["page"] for row in sources}))
    first = sg.table("audit", demo_store, "--priorities")
    assert [row["severity"] for row in first] == ["error"] * 2 + ["warning"] * 5
    assert (
        "/accessibility.html and /products/drainage/installation-guide.html (79 pages"
        in first[0]["sentence"]
    )


def test_fail_on_and_wrong_usage(sg, demo_store):
    sg.run("audit", demo_store, "--fail-on", "error", status=3)
    sg.run("audit", demo_store, "--fail-on", "error", "--check", "orphan")
    sg.run("audit", demo_store, "--fail-on", "notice", "--check", "orphan", status=3)
    assert "orphan" in sg.fails("audit", demo_store, "--check", "orphans", status=2)
    assert "one of" in sg.fails("audit", demo_store, "--summary", "--expand", status=2)


def test_each_suggested_link_gains_what_it_says(sg, serve):
    site = Site(5)
    for section in SECTIONS:
        last = site.pick(section)
        for i in range(site.random.randint(6, 12)):
            last = site.add(f"/{section}/archive-{i}.html", linked_from=[last])
    graph = nx.DiGraph(list(site.crawl(sg, serve).edges))
    rows = sg.table("suggest", "site.h5", "--limit", 6)
    assert len(rows) == 6
    for row in rows:
        source, target = path_of(row["source"]), path_of(row["target"])
        assert source.split("/")[1] == target.split("/")[1]
        before = nx.shortest_path_length(graph, "/")
        graph.add_edge(source, target)
        after = nx.shortest_path_length(graph, "/")
        assert row["gain"] == sum(before.values()) - sum(after.values()) > 0
        assert row["pages"] == sum(after[path] < before[path] for path in before)
        assert (row["old_depth"], row["new_depth"]) == (before[target], after[target])
        assert row["average_depth"] == pytest.approx(sum(after.values()) / len(after))


def test_a_site_of_one_page_has_nothing_to_fix(sg, serve):
    sg.crawl(serve({"/": page()}))
    assert found(sg, *SKIP_HEAD) == sg.table("suggest", "site.h5") == []


def test_two_canonical_links_conflict_in_any_spelling(sg, serve):
    links = '<LINK REL=CANONICAL HREF="/"><link rel="&#67;ANONICAL" href="/b">'
    sg.crawl(serve({"/": page("/b", body=links), "/b": page("/")}))
    assert found(sg, "--check", "canonical-conflict") == [("canonical-conflict", "/")]


def test_an_edge_list_does_not_pass_the_checks_that_it_cannot_take(sg):
    (sg.folder / "edges.csv").write_text("source,target\n/,/a\n/a,/\n")
    sg.run("import", "edges.csv", "-o", "site.h5")
    rows = {row["check"]: row for row in sg.table("audit", "site.h5", "--summary")}
    for check in ("broken-link", "redirect-loop", "redirect-chain", "unverified-link"):
        assert rows[check]["findings"] is None and "statuses" in rows[check]["skipped"]
    for check in ("duplicate-title", "missing-title", "canonical-conflict"):
        assert rows[check]["findings"] is None and rows[check]["skipped"]
    assert rows["dead-end"]["findings"] == 0
