"""Real WordPress and MediaWiki, crawled with default settings."""

import pytest

from harness import path_of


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


def test_mediawiki_is_its_articles(sg, mediawiki):
    store = sg.crawl(mediawiki)
    assert store.figures["complete"] is True and len(mediawiki.requests) <= 450
    assert not [path for path in mediawiki.requests if "action=edit" in path]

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
    # The footer names three pages that the installer does not create.
    assert len(store.of_kind("broken")) == 3
