"""Real builds of JavaScript frameworks give their known graphs, from a server and as a folder."""

import pytest

import apps
from harness import path_of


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
