"""Real WordPress, MediaWiki and DokuWiki, crawled with default settings."""

import re

import pytest

from harness import path_of
from small_blog import column_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("variant", ["wordpress", "wordpress_blocks"])
def test_wordpress_is_its_pages(sg, request, variant):
    site = request.getfixturevalue(variant)
    store = sg.crawl(site)
    urls = store.urls
    pages = {path for path, row in urls.items() if row["kind"] in ("page", "orphan")}
    assert {*site.posts, *site.pages} <= pages
    assert not [path for path in pages if "?replytocom" in path or "wp-login" in path]
    copies = [path for path, row in urls.items() if row["kind"] == "copy"]
    assert len(copies) == 336 and all("?replytocom=" in path for path in copies)
    assert sum("replytocom" in path for path in site.requests) <= 30
    figures = store.figures
    assert figures["complete"] is True
    assert variant != "wordpress" or figures["density"] == pytest.approx(0.134, abs=0.001)


def page_requests(wiki):
    """Those that are not for its styles, scripts and images."""
    resources = ("/load.php", "/resources/", "/skins/", "/lib/")
    return [path for path in wiki.requests if not path.startswith(resources)]


def test_mediawiki_is_its_articles(sg, mediawiki):
    store = sg.crawl(mediawiki)
    assert store.figures["complete"] is True and len(page_requests(mediawiki)) <= 450
    assert not [path for path in mediawiki.requests if "action=edit" in path]
    icons_of_tools = r"modules=oojs-ui.*&image="
    assert not [path for path in mediawiki.requests if re.search(icons_of_tools, path)]

    # Two articles have no link to them. Only the wiki's own lists show them.
    articles = {mediawiki.main_page, *mediawiki.articles}
    orphans = store.of_kind("orphan")
    assert store.pages | orphans == articles
    assert orphans == articles - {target for _, target in mediawiki.links} - {mediawiki.main_page}
    links = {(path_of(row["source"]), path_of(row["target"])) for row in store.links}
    among_articles = {(a, b) for a, b in links if a != b and b in mediawiki.articles}
    assert among_articles == mediawiki.links and len(among_articles) == 760
    edges = {(a, b) for a, b in store.edges if b != mediawiki.main_page}
    assert edges == {(a, b) for a, b in mediawiki.links if a not in orphans}
    # The footer names three pages that the installer does not create. MediaWiki 1.43 adds one.
    assert len(store.of_kind("broken") - {"/index.php/Help:Introduction"}) == 3


@pytest.mark.parametrize(
    "is_new, options", [(False, []), (True, []), (True, ["--order", "bfs", "--concurrency", 1])]
)
def test_dokuwiki_is_its_articles_and_stays_unlocked(sg, dokuwiki, is_new, options):
    if is_new:
        dokuwiki.mark_all_noindex()
    store = sg.crawl(dokuwiki, *options)
    assert store.figures["complete"] is True and len(page_requests(dokuwiki)) <= 320
    assert dokuwiki.locks == [] and not [path for path in dokuwiki.requests if "do=edit" in path]

    orphans = store.of_kind("orphan")
    assert store.pages | orphans == {dokuwiki.main_page, *dokuwiki.articles} and len(orphans) == 2
    # The wiki's trace of the visitor's last pages would add others.
    edges = {(a, b) for a, b in store.edges if b != dokuwiki.main_page}
    assert edges == {(a, b) for a, b in dokuwiki.links if a not in orphans}
    assert [store.urls[path]["reason"] for path in store.of_kind("broken")] == ["soft 404"] * 10
    sections = column_of(sg, "section")
    assert all(sections[path] == topic.lower() for path, topic in dokuwiki.articles.items())
    assert len(sg.table("audit", store.path, "--check", "orphan")) == 2
