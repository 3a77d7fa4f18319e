"""Roles, sections and findings on real WordPress and MediaWiki."""

from collections import Counter

import pytest

from harness import path_of
from small_blog import column_of, roles_of

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("variant", ["wordpress_flat", "wordpress_blocks"])
def test_wordpress(sg, request, variant):
    site = request.getfixturevalue(variant)
    sg.crawl(site)
    sections, roles = column_of(sg, "section"), roles_of(sg)
    assert {path: sections[path] for path in site.posts} == site.posts
    assert sections["/category/hiking/page/2/"] == "Hiking"

    assert {roles[path] for path in site.posts} == {"content"}
    assert {role for path, role in roles.items() if "/page/" in path} == {"pagination"}
    assert {roles[path] for path in ("/blog/", "/tag/dogs/", "/author/anna/")} == {"listing"}
    photos = [path for path in roles if "/photo-" in path]
    assert photos and {roles[path] for path in photos} == {"attachment"}
    assert all(sections[path] == site.posts[path[: path.index("photo-")]] for path in photos)

    parents = column_of(sg, "parent")
    for path, category in site.posts.items():
        assert path_of(parents[path]) == f"/category/{category.lower().replace(' ', '-')}/"

    findings = sg.table("audit", "site.h5", "--skip", "slow-page")
    subjects = {path_of(row["url"]) for row in findings}
    for row in sg.table("suggest", "site.h5"):
        subjects |= {path_of(row["source"]), path_of(row["target"])}
    categories = {path for path in roles if path.startswith("/category/") and "/page/" not in path}
    assert site.faults["deleted_post"] in subjects
    assert (subjects & roles.keys()) - {*site.posts, *site.pages, *categories} == set()
    assert sg.table("audit", "site.h5", "--check", "duplicate-content") == []


def test_mediawiki(sg, mediawiki):
    sg.crawl(mediawiki)
    sections, roles = column_of(sg, "section"), roles_of(sg)
    articles = mediawiki.articles.keys() & sections.keys()
    assert len(articles) >= 148  # No link leads to the others.
    assert all(sections[path] == mediawiki.articles[path] for path in articles)
    assert Counter(roles[path] for path in articles) == {"content": len(articles)}
    assert roles[mediawiki.main_page] == "home"
