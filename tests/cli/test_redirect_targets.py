"""Where the rules of a redirect map lead. A rule in force is never wrong."""

import json

import pytest

from harness import ROOT, path_of, write_site
from migration_sites import article, ask, changes, prose, start_with_rules
from servers import redirect

NOINDEX = "<meta name=robots content=noindex>"


def rules_in_force(sg, old="old.h5", new="new.h5"):
    sg.run("diff", old, new, "--redirect-map", "map.json")
    rows = json.loads((sg.folder / "map.json").read_text())
    return {path_of(r["old_url"]): path_of(r["new_url"]) for r in rows if r["confidence"] >= 0.5}


@pytest.fixture
def rules(sg, serve):
    """The rules in force between two tables of routes, whose home page links them all."""

    def run(old, new):
        for store, routes in (("old.h5", old), ("new.h5", new)):
            sg.crawl(serve({"/": article("home", *routes)} | routes), store=store)
        return rules_in_force(sg)

    return run


def shop(address, title, delivery, sizes=range(30), products=range(10)):
    """Products whose sizes share a description. `address` and `title` are formats."""
    return {
        address.format(product, size): article(
            title.format(product, size), text=f"{prose(product, 150)}<p>Size {size}<p>{delivery}"
        )
        for product in products
        for size in sizes
    }


OLD_DELIVERY = "We deliver within three working days to any address in the country"
NEW_DELIVERY = "We ship in two days to every address in the whole of the country"


@pytest.mark.parametrize(
    "old_title, new_address, new_title",
    [
        ("Bolt {} size {}", "/products/bolt-{}-{}.html", "Bolt {} size {}"),
        ("Bolt {} size {}", "/item?id={1}0{0}", "Bolt {} size {}"),
        ("Bolt {}, size {} - Ironmonger", "/p/{1}0{0}", "Bolt {} size {} | The Shop"),
        ("Shop", "/products/Bolt_{}_{}/", "Shop"),
        ("Bolt {} size {}", "/products/bolt-{}-{}.html", "Buy {1} mm of no. {0}"),
    ],
)
def test_name_and_title_decide_among_near_copies(rules, old_title, new_address, new_title):
    old = shop("/shop/bolt-{}-{}.html", old_title, OLD_DELIVERY)
    new = shop(new_address, new_title, NEW_DELIVERY)
    assert rules(old, new) == dict(zip(old, new))


def test_folders_decide_among_near_copies_of_one_name(rules):
    old = shop("/shop/size{1}/bolt{0}", "Shop", OLD_DELIVERY, products=[0, 1])
    new = shop("/products/size{1}/bolt{0}", "Shop", NEW_DELIVERY, products=[0, 1])
    assert rules(old, new) == dict(zip(old, new))


def test_near_copies_that_nothing_tells_apart_get_no_rule(rules):
    old = shop("/shop/bolt-{}-{}.html", "Shop", OLD_DELIVERY)
    assert rules(old, shop("/p/{1}0{0}x", "Shop", NEW_DELIVERY)) == {}


@pytest.mark.parametrize("new_folder", ["shop", "products"])
@pytest.mark.parametrize("sizes", [["s", "m"], ["s", "m", "l", "xl", "xxl"]])
def test_a_size_that_was_dropped_leads_to_no_other(rules, new_folder, sizes):
    old = shop("/shop/{}-{}", "Shirt {} {}", OLD_DELIVERY, sizes, [0])
    new = shop(f"/{new_folder}/{{}}-{{}}", "Shirt {} {}", OLD_DELIVERY, [*sizes[1:], "kids"], [0])
    moves = {path: path.replace("shop", new_folder) for path in list(old)[1:]}
    assert rules(old, new) == (moves if new_folder != "shop" else {})


def test_nor_does_it_lead_to_the_only_size_left(rules):
    old = shop("/shop/{}-{}", "Shirt {} {}", OLD_DELIVERY, ["s", "m"])
    assert rules(old, shop("/shop/{}-{}", "Shirt {} {}", OLD_DELIVERY, ["m"])) == {}


def test_pages_that_differ_only_in_a_picture_are_not_taken_for_each_other(rules):
    def gallery(*names):
        return {f"/{n}": article("Gallery", text=f"Back <img src=/{n}.jpg>") for n in names}

    assert rules(gallery("dog", "cat", "hen"), gallery("dog", "cat", "fox")) == {}


@pytest.mark.parametrize(
    "head, title",
    [
        (NOINDEX + '<link rel=canonical href="/b.html">', "A"),
        ('<link rel=canonical href="/b.html">', "Print"),
        ('<link rel=canonical href="https://www.example.org/b.html">', "A"),
        (NOINDEX, "A"),
    ],
)
def test_a_copy_is_no_target(rules, head, title):
    new = {
        "/b.html": article("A", text=prose("a") + " more"),
        "/a-copy.html": article(title, text=prose("a"), head=head),
    }
    assert rules({"/a.html": article("A", text=prose("a"))}, new) == {"/a.html": "/b.html"}


def test_a_noindex_page_much_like_another_is_no_sure_target(rules):
    new = {
        "/b": article("B", text=prose("a") + " more"),
        "/copy": article("A", text=prose("a"), head=NOINDEX),
    }
    assert rules({"/a": article("A", text=prose("a"))}, new) == {}


@pytest.mark.parametrize("head", [NOINDEX, '<link rel=canonical href="/">'])
def test_a_fault_on_every_page_makes_none_a_copy(rules, head):
    old = {f"/old/{name}": article(name) for name in "abc"}
    new = {f"/new/{name}2": article(name, head=head) for name in "abc"}
    home = {"/": article("home", *new, head=head)}
    assert rules(old, new | home) == dict(zip(old, new))


def test_a_temporary_redirect_does_not_become_permanent(rules):
    old = {"/latest": redirect("/a", 302), "/a": article("a"), "/b": article("b")}
    new = {"/a2": old["/a"], "/b": redirect("/closed", 302), "/closed": article("closed")}
    assert rules(old, new) == {"/a": "/a2"}


def blog(categories):
    """Posts 0 to 23, and a listing for each category, which is a name and its posts."""
    routes = {f"/post{n}": article(f"post{n}") for n in range(24)}
    for name, posts in categories.items():
        routes[f"/{name}"] = article(name, *(f"/post{n}" for n in posts), text="Posts")
        routes |= {f"/post{n}": article(f"post{n}", f"/{name}") for n in posts}
    return routes


def test_a_listing_follows_its_entries(sg, rules):
    old = blog({"cats": range(4), "dogs": range(4, 8), "mice": range(8, 12), "odd": range(12, 16)})
    new = blog({"dogs": range(8), "rodents": range(8, 12), "x": [12, 13], "y": [14, 15]})
    assert rules(old, new) == {"/cats": "/dogs", "/mice": "/rodents"}
    assert changes(sg.table("diff", "old.h5", "new.h5"), "merged", "moved", "removed") == {
        ("merged", "/cats", "/dogs"),
        ("moved", "/mice", "/rodents"),
        ("removed", "/odd", None),
    }


def test_and_does_so_under_a_new_theme(rules):
    def with_menu(routes, *names):
        menu = "".join(f"<a href=/{name}>{name}</a>" for name in names)
        return {path: html + menu for path, html in routes.items()}

    old = blog({"cats": range(4), "dogs": range(4, 8), "hens": range(8, 12)})
    new = blog({"dogs": range(8), "hens": range(8, 12)})
    assert rules(with_menu(old, "cats", "dogs", "hens"), new) == {"/cats": "/dogs"}
    assert rules(old, with_menu(new, "dogs", "hens")) == {"/cats": "/dogs"}


def test_a_page_of_one_listing_is_not_taken_for_another_with_the_same_entries(rules):
    def listing(path, title, *pages):
        paths = [path, *(f"{path}page/{n}/" for n in range(2, len(pages) + 1))]
        return {
            address: article(
                f"{title}, page {n + 1}",
                *paths,
                *(f"/post{post}" for post in posts),
                text="<p>".join(prose(f"excerpt{post}", 30) for post in posts),
            )
            for n, (address, posts) in enumerate(zip(paths, pages))
        }

    old = listing("/tag/rain/", "Rain", [0, 1, 2], [3, 4]) | listing("/tag/sun/", "Sun", [5, 6, 7])
    new = listing("/tag/rain/", "Rain", [0, 1, 2]) | listing("/tag/sun/", "Sun", [5, 6, 7], [3, 4])
    assert rules(blog({}) | old, blog({}) | new) == {}


def test_a_new_item_of_the_menu_takes_no_listing_over(rules):
    new = {path: html + "<a href=/shop>Shop</a>" for path, html in blog({}).items()}
    assert rules(blog({"cats": range(4)}), new | {"/shop": article("shop")}) == {}


def test_a_page_that_the_crawl_excluded_gets_no_rule(sg, tmp_path):
    write_site(tmp_path / "old", {"index.html": article("home", "a.html"), "a.html": article("a")})
    write_site(tmp_path / "new", {"index.html": article("home", "b.html"), "b.html": article("a")})
    sg.crawl("old", store="old.h5")
    sg.crawl("new", "--exclude", "/a", store="new.h5")
    assert rules_in_force(sg) == {}


def test_a_duplicate_that_was_dropped_leads_to_the_one_that_stays(sg, demo_store):
    sg.crawl(ROOT / "datasets/demo-site-reworked", store="new.h5")
    found = rules_in_force(sg, demo_store)
    covers, bollards = "/products/drainage/manhole-covers", "/products/street/bollards"
    assert found[f"{covers}-print.html"] == f"{covers}.html"
    assert found[f"{bollards}-quay.html"] == f"{bollards}.html"


@pytest.mark.slow
def test_a_relaunched_wordpress(sg, wordpress, nginx, apache):
    old = sg.crawl(wordpress, store="old.h5")
    moves = wordpress.relaunch()
    new = sg.crawl(wordpress, store="new.h5")
    expected = {path: moves[path] for path in wordpress.posts if moves[path]}
    expected["/category/climbing/"] = "/category/hiking/"
    expected[wordpress.faults["renamed_post"]] = "/camping/renamed-guide/"
    assert rules_in_force(sg) == expected

    known = {
        path
        for store in (old, new)
        for path, url in store.urls.items()
        if url["kind"] != "external" and path.startswith("/") and "?" not in path
    }
    assert known > {*expected, *expected.values()}
    for server, name, place in (nginx, "map.conf", "nginx"), (apache, "map.apache", ".htaccess"):
        assert " in 7 rules" in sg.run("diff", "old.h5", "new.h5", "--redirect-map", name).stderr
        start_with_rules(server, (sg.folder / name).read_text(), place)
        answers = {path: ask(server.port, path) for path in known}
        assert {path: to for path, (status, to) in answers.items() if status == 301} == expected

    (sg.folder / "plan.txt").write_text(
        'merge section "Climbing" into section "Hiking"\n'
        "move pages /{year}/{month}/{day}/{slug}/ to /{section}/{slug}/\n"
        "remove /author/{name}/\n"
    )
    steps = sg.table("diff", "old.h5", "new.h5", "--plan", "plan.txt", "--columns", "status,done")
    assert [step["status"] for step in steps] == ["done", "done differently", "missing"]
    assert steps[1]["done"] > 150
