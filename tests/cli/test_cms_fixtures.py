"""The real sites are what their known answers say, judged without sitegraph."""

import gzip
import re
import secrets
from collections import Counter
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest


def fetch(site, path):
    with urlopen(site.origin + path) as response:
        return response.read().decode()


@pytest.mark.parametrize("variant", ["wordpress", "wordpress_flat", "wordpress_blocks"])
def test_wordpress_has_its_posts_and_faults(request, variant):
    site = request.getfixturevalue(variant)
    assert (len(site.posts), len(set(site.posts.values())), len(site.pages)) == (249, 6, 13)
    home = fetch(site, "/")
    assert site.requests == ["/"]
    for fault in ("missing_image", "missing_style_sheet"):
        assert site.faults[fault] in home
    for fault in ("missing_image", "missing_style_sheet", "deleted_post"):
        with pytest.raises(HTTPError, match="404"):
            fetch(site, site.faults[fault])
    assert "/renamed-guide/" in fetch(site, site.faults["renamed_post"])
    assert "noindex" in fetch(site, site.faults["noindex_page"])
    assert (site.faults["orphan"] in home) == (variant == "wordpress_blocks")
    undescribed = fetch(site, site.faults["no_description"][0])
    assert 'name="description"' in home and 'name="description"' not in undescribed
    assert "wordpress.invalid" not in undescribed


def test_a_relaunch_changes_only_its_own_wordpress(wordpress, start_wordpress):
    moves = wordpress.relaunch()
    assert list(moves.values()).count(None) == 12
    climbing = next(path for path, category in wordpress.posts.items() if category == "Climbing")
    assert moves[climbing].startswith("/hiking/")
    assert wordpress.origin + moves[climbing] in fetch(wordpress, moves[climbing])
    with start_wordpress() as other:
        assert other.origin + climbing in fetch(other, climbing)


def answer_to(visitor, site, path):
    """The status, header names and addresses of an answer. Visitors share no cached pages."""
    with closing(HTTPConnection(site.origin.removeprefix("http://"))) as connection:
        connection.request("GET", path, headers={"User-Agent": visitor, "Accept-Encoding": "gzip"})
        response = connection.getresponse()
        body = response.read()
    body = gzip.decompress(body) if response.headers["Content-Encoding"] else body
    addresses = re.findall(rb"127\.0\.0\.1[^\s\"<]*|href=\S+", body)
    names = set(response.headers) - {"X-Request-Id"}
    return response.status, names, response.headers["Location"], addresses


@pytest.mark.parametrize(
    "program, paths",
    [
        ("wordpress", ["/blog/", "/?p=100", "/feed/", "/gone/"]),
        ("mediawiki", ["/index.php", "/index.php/Main_Page", "/index.php/Gone"]),
    ],
)
def test_the_page_cache_repeats_an_answer_under_the_new_address(request, program, paths):
    start = request.getfixturevalue(f"start_{program}")
    earlier_visitor, new_visitor = secrets.token_hex(), secrets.token_hex()
    with start() as first, start() as second:
        for path in paths:
            answer_to(earlier_visitor, first, path)
            assert answer_to(earlier_visitor, second, path) == answer_to(new_visitor, second, path)


def test_mediawiki_has_its_articles_and_links(mediawiki):
    assert list(Counter(mediawiki.articles.values()).values()) == [30] * 5
    assert len(mediawiki.links) == 760
    for path in (mediawiki.main_page, min(mediawiki.articles)):
        linked = set(re.findall(r'href="([^"]+)"', fetch(mediawiki, path))) - {path}
        targets = {target for source, target in mediawiki.links if source == path}
        assert linked & mediawiki.articles.keys() == targets
