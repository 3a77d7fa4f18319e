"""A crawl that cannot begin names the true cause."""

from harness import page
from servers import Reply


def test_a_proxy_that_wants_credentials(sg, serve):
    site, proxy = serve({"/": page()}), serve(lambda request: Reply("Who are you?", 407))
    unset = {"no_proxy": "", "NO_PROXY": ""}
    message = sg.fails("crawl", site.url, "-o", "site.h5", "--proxy", proxy.origin, env=unset)
    assert "proxy asks for credentials" in message and "robots" not in message


def test_a_site_that_is_down_as_a_whole(sg, serve):
    server = serve(lambda request: Reply("Down", 503, {"Retry-After": 0}))
    message = sg.fails("crawl", server.url, "-o", "site.h5")
    assert "503" in message and "--ignore-robots" not in message


def test_https_to_an_http_port(sg, nginx):
    nginx.start(f"server {{ listen 127.0.0.1:{nginx.port}; }}")
    message = sg.fails("crawl", f"https://127.0.0.1:{nginx.port}/", "-o", "site.h5")
    assert "does not speak https" in message and "robots" not in message
