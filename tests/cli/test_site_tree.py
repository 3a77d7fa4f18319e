"""The column `parent`, and the tree that is drawn from it."""

import re
from xml.etree import ElementTree

from harness import page, path_of, write_site
from small_blog import Blog, column_of


def parents_of(sg, *options):
    parents = column_of(sg, "parent", "site.h5", *options)
    return {path: parent and path_of(parent) for path, parent in parents.items()}


def test_pages_go_under_the_front_page_of_their_folder(sg, tmp_path):
    classes = [f"/api/util/{name}.html" for name in "ABCD"]
    menu = [f"/legal/{name}.html" for name in "abcd"]
    files = {
        "/index.html": page("/shop/", "/api/util/overview.html", *menu),
        "/shop/index.html": page("pipes/long/steel.html", "grates.html"),
        "/shop/grates.html": page("grates/round.html"),
        "/shop/grates/round.html": page(),
        "/shop/pipes/long/steel.html": page(),
        "/shop/orphan.html": page(),
        "/api/util/overview.html": page(*classes),
        **{path: page(*classes, "overview.html") for path in classes},
        **{path: page(*menu) for path in menu},
    }
    folder = write_site(tmp_path / "site", {path[1:]: text for path, text in files.items()})
    sg.run("crawl", folder, "-o", "site.h5")
    assert parents_of(sg) == {
        "/": None,
        "/shop/": "/",
        "/shop/grates.html": "/shop/",
        "/shop/grates/round.html": "/shop/grates.html",
        "/shop/pipes/long/steel.html": "/shop/",
        "/shop/orphan.html": "/shop/",
        "/api/util/overview.html": "/",
        **dict.fromkeys(classes, "/api/util/overview.html"),
        **dict.fromkeys(menu, "/"),
    }
    assert parents_of(sg, "--only", "^/shop/")["/shop/"] is None


def test_posts_go_under_their_category(sg, serve):
    blog = Blog("/category/{}/", "/author/{}/")
    sg.crawl(serve(blog.routes))
    parents = parents_of(sg)
    for path, topic in blog.topic_of.items():
        listing = f"/category/{topic.lower()}/"
        assert parents[path] == ("/" if path == listing else listing)
    assert parents["/category/pipes/page/3/"] == "/category/pipes/"


def tree_rows(sg, tmp_path, *options):
    """The texts of the tree's picture, in reading order."""
    sg.run("draw", "site.h5", "--layout", "tree", "-o", "tree.svg", *options)
    texts = ElementTree.parse(tmp_path / "tree.svg").iter("{http://www.w3.org/2000/svg}text")
    return ["".join(text.itertext()) for text in texts]


def test_a_small_tree_names_every_page_and_a_large_one_counts_them(sg, tmp_path):
    def import_shop(sizes):
        links = [f"/ /{shelf}/" for shelf in sizes] + [
            f"/{shelf}/ /{shelf}/{shelf}-{i}" for shelf, size in sizes.items() for i in range(size)
        ]
        (tmp_path / "links.txt").write_text("\n".join(links))
        sg.run("import", "links.txt", "-o", "site.h5")

    import_shop({"pipes": 50, "grates": 27})
    rows = tree_rows(sg, tmp_path)
    assert sum("pipes-" in row for row in rows) == 50
    assert sum("grates-" in row for row in rows) == 27

    import_shop({"pipes": 900, "grates": 27})
    rows = tree_rows(sg, tmp_path)
    folded = [int(row.split()[0]) for row in rows if row.endswith(" more pages")]
    assert "901" in rows and len(rows) < 100
    assert sum(folded) + sum(bool(re.search(r"s-\d", row)) for row in rows) == 927
