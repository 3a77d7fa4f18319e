"""Each page is seen as a first-time visitor sees it, unless the site cannot be read that way."""

import secrets
from http.cookies import SimpleCookie

import pytest

from harness import page
from servers import Reply, redirect

TREE = {
    "/": ["/a", "/b", "/c"],
    **{f"/{top}": [f"/{top}{n}" for n in range(8)] for top in "abc"},
    **{f"/{top}{n}": ["/"] for top in "abc" for n in range(8)},
}
EDGES = {(source, target) for source, targets in TREE.items() for target in targets}


def cookie(request, name):
    jar = SimpleCookie(request.headers.get("Cookie", ""))
    return jar[name].value if name in jar else None


def tree_page(path, *more):
    return page(*TREE[path], *more, title=path) if path in TREE else None


class RecentPages:
    """Lists the pages that the visitor's session has seen. With `wall`, a session is needed."""

    def __init__(self, wall=False):
        self.sessions, self.wall = {}, wall

    def __call__(self, request):
        if request.path not in TREE:
            return None
        session, headers = cookie(request, "id"), {}
        if session not in self.sessions:
            session = secrets.token_hex(8)
            self.sessions[session] = []
            headers = {"Set-Cookie": f"id={session}; Path=/"}
            if self.wall:
                return Reply(status=302, headers={**headers, "Location": request.path})
        recent = self.sessions[session][-5:]
        self.sessions[session].append(request.path)
        return Reply(tree_page(request.path, *recent), headers=headers)


@pytest.mark.parametrize("wall", [False, True])
def test_a_session_adds_no_link(sg, serve, wall):
    server = serve(RecentPages(wall))
    for options in [], ["--order", "bfs", "--concurrency", 1]:
        assert set(sg.crawl(server, *options).edges) == EDGES


@pytest.mark.parametrize("order", ["dfs", "bfs"])
def test_a_choice_of_language_does_not_spread(sg, serve, order):
    def site(request):
        if request.path == "/lang/de":
            return Reply(status=302, headers={"Location": "/", "Set-Cookie": "lang=de; Path=/"})
        html = tree_page(request.path, "/lang/de")
        return html.replace("<title>", "<title>DE") if html and cookie(request, "lang") else html

    store = sg.crawl(serve(site), "--order", order, "--concurrency", 1)
    assert {path: store.urls[path]["title"] for path in store.pages} == {p: p for p in TREE}


SET = {"Set-Cookie": "seen=1; Path=/"}

WALLS = {
    "redirect to itself": lambda path: Reply(status=302, headers={"Location": path, **SET}),
    "detour": lambda path: redirect(f"/check?back={path}", 302),
    "detour that forgets the page": lambda path: redirect("/check?back=/", 302),
    "denial with a cookie": lambda path: Reply(status=403, headers=SET),
    "page that reloads": lambda path: Reply('<meta http-equiv="refresh" content="0">', headers=SET),
    "start page first, else redirect": lambda path: redirect("/", 302),
    "start page first, else denial": lambda path: Reply(status=403),
    "start page first, else 400": lambda path: Reply(status=400),
    "start page first, else notice with a menu": lambda path: page(
        *["/"] * 9, title="Cookies required", body="<p>Sorry." * 2000
    ),
    "start page first, else notice": lambda path: page(body="Please allow cookies."),
}


@pytest.mark.parametrize("name", WALLS)
def test_a_cookie_wall_is_passed(sg, serve, name):
    def site(request):
        if request.path.startswith("/check"):
            return Reply(status=302, headers={"Location": request.path.split("=")[1], **SET})
        if request.path == "/" and name.startswith("start page"):
            return Reply(tree_page("/"), headers=SET)
        if request.path not in TREE or cookie(request, "seen"):
            return tree_page(request.path)
        return WALLS[name](request.path)

    server = serve(site)
    store = sg.crawl(server, "--concurrency", 2)
    assert set(store.edges) == EDGES and store.figures["complete"] is True
    assert len(server.paths) < len(TREE) + 15  # A cookie that is always the same is kept.


def test_a_wall_with_a_link_to_enter_is_passed(sg, serve):
    def site(request):
        if request.path == "/enter":
            return Reply(status=302, headers={"Location": "/a", **SET})
        if request.path == "/":
            return page("/enter")
        return tree_page(request.path) if cookie(request, "seen") else redirect("/", 302)

    assert sg.crawl(serve(site)).pages == {"/", "/a", *TREE["/a"]}


def test_the_users_own_cookies_follow_the_server(sg, serve):
    def site(request):
        if request.path == "/":
            return Reply(page("/a"), headers={"Set-Cookie": "id=renewed; Path=/"})
        return page() if cookie(request, "id") == "renewed" else None

    (sg.folder / "cookies.txt").write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tid\tfirst\n")
    assert sg.crawl(serve(site), "--cookies", "cookies.txt").pages == {"/", "/a"}
