"""`suggest --by topic`: links that an editor would add to the text."""

import re

import pytest

from harness import ROOT, Sitegraph, page, write_site

FILLER = "".join(
    f"<p>Filler {n} of the {{0}} page has words {{0}}{n} to {{0}}x{n}.</p>" for n in "ab"
)
TOOLS = [f"{size} {kind} lathe" for size in "mini giant old new red".split() for kind in "abcdef"]


def article(title, *paragraphs, head=""):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    return page(title=title, body=head + text + FILLER.format(re.sub(r"\W", "", title)))


@pytest.fixture(scope="module")
def workshop(tmp_path_factory):
    """Each source mentions a target in a way that the test of its name is about."""
    files = {
        "welding.html": article("Arc welding", "Arc welding joins steel with an electrode."),
        "casting.html": article("Sand casting", "Sand casting shapes iron in a mould."),
        "draft.html": article("Secret recipe", head='<meta name="robots" content="noindex">'),
        "plain.html": article("Gates", "We are proud. Our gates are made by arc welding in Hull."),
        "linked.html": article(
            "Rails",
            'Every rail that we sell is <a href="welding.html">joined here</a> by hand.',
            "For long rails there is nothing better than arc welding at all.",
        ),
        "places.html": article(
            "Stairs",
            head="<nav>Here you can read all about our arc welding today</nav>"
            "<h2>Why these stairs need no arc welding at all</h2>"
            "<pre>run the program for arc welding with these options</pre>"
            '<p>See <a href="https://example.org/">a film of arc welding</a> that our friends in '
            "the north made last year.</p>",
        ),
        "hidden.html": article("Pots", "All of our pots follow the secret recipe of the founder."),
        "both.html": article("Posts", "Our lamp posts are made by sand casting in Leeds."),
        "many.html": article(
            "Tools", *(f"We have long had a {tool} in the yard." for tool in TOOLS)
        ),
        **{f"tool-{n}.html": article(tool) for n, tool in enumerate(TOOLS)},
    }
    folder = tmp_path_factory.mktemp("workshop")
    write_site(folder / "site", {**files, "index.html": page(*files, title="Workshop")})
    sg = Sitegraph(folder)
    sg.crawl("site")
    return sg


def suggest(sg, *options):
    return sg.table("suggest", "site.h5", "--by", "topic", "--limit", 100, *options)


@pytest.fixture(scope="module")
def links(workshop):
    return suggest(workshop)


def links_from(links, source):
    return [link for link in links if link["source"] == f"/{source}.html"]


def test_a_title_in_a_sentence_becomes_a_link(links):
    (link,) = links_from(links, "plain")
    assert (link["target"], link["anchor"]) == ("/welding.html", "arc welding")
    assert link["passage"] == "Our gates are made by arc welding in Hull."
    assert "title" in link["reason"] and 0 < link["score"] < 1


def test_a_whole_title_is_suggested_unasked_though_the_site_hardly_links(workshop):
    assert links_from(workshop.table("suggest", "site.h5", "--by", "topic"), "plain")


@pytest.mark.parametrize("source", ["linked", "places", "hidden"])
def test_no_link_that_exists_or_is_outside_the_prose_or_leads_to_noindex(links, source):
    assert links_from(links, source) == []


def test_one_page_gets_only_a_few(links):
    assert 3 <= len(links_from(links, "many")) <= 12


def test_to_asks_for_one_target(workshop):
    rows = workshop.table("suggest", "site.h5", "--to", "/casting.html")
    assert [(row["source"], row["anchor"]) for row in rows] == [("/both.html", "sand casting")]
    assert "noindex" in workshop.fails("suggest", "site.h5", "--to", "/draft.html")
    assert "--by" in workshop.fails("suggest", "site.h5", "--to", "/", "--by", "depth", status=2)


@pytest.mark.parametrize("favourite", ["/casting.html", "/welding.html"])
def test_weights_put_the_pages_that_matter_first(workshop, favourite):
    (workshop.folder / "clicks.csv").write_text(f"url,clicks\n{favourite},900\n/plain.html,1\n")
    first = suggest(workshop, "--data", "clicks.csv", "--weight", "clicks")[0]
    assert (first["target"], first["weight"]) == (favourite, 900)


def test_the_demo_site_gets_the_links_that_its_editor_forgot(sg, demo_store):
    rows = sg.table("suggest", demo_store, "--by", "topic")
    assert rows == sg.table("suggest", demo_store, "--by", "topic", "--threads", 1)
    pairs = {(row["anchor"], row["target"]) for row in rows}
    assert ("grey iron", "/products/materials/grey-iron.html") in pairs
    assert ("melting shop", "/services/melting.html") in pairs
    # A quarry's restoration, and people who lift a cover.
    assert not {"restoration", "people"} & {row["anchor"] for row in rows}
    for row in rows:
        source = (ROOT / "datasets/demo-site" / row["source"][1:]).read_text()
        assert row["anchor"] in row["passage"] and row["anchor"] in " ".join(source.split())


def test_a_graph_without_text_is_refused(sg):
    (sg.folder / "links.csv").write_text("source,target\n/,/a\n/a,/\n")
    sg.run("import", "links.csv", "-o", "site.h5")
    assert "no text" in sg.fails("suggest", "site.h5", "--by", "topic")
