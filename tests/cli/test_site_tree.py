"""The column `parent`, and the tree that is drawn from it."""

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
