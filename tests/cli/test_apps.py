"""Real builds of JavaScript frameworks give their known graphs, from a server and as a folder."""

import pytest

import apps
from harness import path_of, write_site


@pytest.mark.parametrize("source", ["server", "folder"])
@pytest.mark.parametrize("name", apps.ALL)
def test_an_application_gives_its_known_graph(sg, nginx, name, source):
    app = apps.ALL[name](sg.folder / "dist")
    if source == "server":
        nginx.start(app.nginx_server(nginx.port))
    start = f"http://127.0.0.1:{nginx.port}{app.start}" if source == "server" else app.folder
    store = sg.crawl(start, "--no-third-party")

    urls = store.urls
    assert {path for path in urls if urls[path]["kind"] == "page"} == app.pages
    assert {path for path in urls if urls[path]["kind"] == "broken"} == app.broken
    assert not {path for path in urls if urls[path]["kind"] == "orphan"}
    assert set(store.edges) == app.edges
    assert "incomplete" not in store.warnings

    errors = [row for row in sg.table("audit", store.path) if row["severity"] == "error"]
    assert {(row["check"], path_of(row["url"])) for row in errors} == {
        ("broken-link", path) for path in app.broken
    }


def test_a_folders_fallback_is_for_pages_and_its_name_may_come_from_a_script(sg):
    script = """
        const { ok } = await fetch("/api/missing");
        document.title = `${ok ? "HTML" : "No data"} at ${location.pathname} | Shop`;
        document.body.innerHTML = {
            "/": 'Welcome to the shop. <a href="/cart">Cart</a>',
            "/cart": "Your cart is empty.",
        }[location.pathname] ?? "Page not found";"""
    files = {"index.html": '<script type="module" src="/app.mjs"></script>', "app.mjs": script}
    store = sg.crawl(write_site(sg.folder / "dist", files), "--no-third-party")
    assert store.urls["/cart"]["title"] == "No data at /cart | Shop"
    assert ": Shop has no URL" in sg.fails("path", store.path, "/nowhere")
