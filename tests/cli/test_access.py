"""Credentials, proxies and TLS."""

import base64

import pytest

from harness import page, write_site
from servers import Reply, free_port, redirect

SECRET = "hunter2-Zq8"
BASIC = base64.b64encode(f"me:{SECRET}".encode()).decode()

WAYS = {
    "user": (["--user", f"me:{SECRET}"], "Authorization", f"Basic {BASIC}"),
    "address": ([], "Authorization", f"Basic {BASIC}"),
    "environment": (["--bearer", "env:TOKEN"], "Authorization", f"Bearer {SECRET}"),
    "file": (["--header", "@header.txt"], "X-Key", SECRET),
    "cookies": (["--cookies", "cookies.txt"], "Cookie", f"key={SECRET}"),
}


@pytest.mark.parametrize("way", WAYS)
def test_a_secret_goes_to_the_start_origin_and_is_kept_nowhere(sg, serve, way):
    options, header, value = WAYS[way]
    write_site(
        sg.folder,
        {
            "header.txt": f"\ufeffX-Key: {SECRET}\r\n",
            "cookies.txt": f"# Cookies\r\n127.0.0.1\tFALSE\t/\tFALSE\t0\tkey\t{SECRET}\r\n",
        },
    )
    other = serve({"/": page()})

    def site(request):
        if value not in request.headers.get(header, ""):
            return Reply(status=401)
        echo = {"Set-Cookie": "s=from-the-server", "X-Seen": value}
        routes = {"/": Reply(page("a", "go", other.url), headers=echo), "/a": page()}
        return {**routes, "/go": redirect(f"{other.url}x;jsessionid={SECRET}")}.get(request.path)

    server = serve(site)
    start = server.url.replace("//", f"//me:{SECRET}@") if way == "address" else server.url
    words = ["analyze", start, "-o", "out", "--log", "out/log", "--check-external", *options]
    result = sg.run(*words, env={"TOKEN": SECRET})

    assert len(sg.table("pages", "out/site.h5")) == 2
    assert other.requests and not any(header in request.headers for request in other.requests)
    kept = b"".join(path.read_bytes() for path in (sg.folder / "out").iterdir())
    kept += (result.stdout + result.stderr).encode()
    assert b"Content-Type: text/html" in kept
    assert [word for word in (SECRET, BASIC, "from-the-server") if word.encode() in kept] == []


def test_a_denied_start_says_how_to_give_credentials(sg, serve):
    message = sg.fails("crawl", serve({"/": Reply(status=401)}).url, "-o", "s.h5")
    assert "401" in message and "--user" in message


@pytest.mark.parametrize(
    "option, value, cause",
    [
        ("--bearer", "env:NO_SUCH_VARIABLE", "not set"),
        ("--header", "X-A: 1\r\nX-B: 2", "one line"),
        ("--user", "no-colon", "NAME:PASSWORD"),
        ("--resolve", "example.org", "HOST:PORT:ADDRESS"),
    ],
)
def test_wrong_access_options(sg, serve, option, value, cause):
    server = serve({})
    assert cause in sg.fails("crawl", server.url, "-o", "s.h5", option, value, status=2)
    assert server.requests == []


def test_a_proxy_is_used_when_named_and_not_for_loopback_otherwise(sg, serve):
    server = serve({"/": page()})
    proxy = serve(lambda request: page() if request.path == server.url else None)
    sg.crawl(server, env={"http_proxy": proxy.origin})
    assert proxy.requests == []
    server.requests.clear()
    assert sg.crawl(server, "--proxy", proxy.origin).pages == {"/"}
    assert server.requests == [] and server.url in proxy.paths


@pytest.fixture
def secure_site(sg, nginx):
    """Served over HTTP/2 on nginx.port; a plain port redirects there."""
    leaves = [f"{i}.html" for i in range(30)]
    site = write_site(
        sg.folder / "www", {"index.html": page(*leaves), **dict.fromkeys(leaves, page())}
    )
    nginx.plain_port = free_port()
    nginx.start(
        f"""server {{ listen 127.0.0.1:{nginx.port} ssl http2; {nginx.certify("s.test")}
                      root {site}; gzip on; gzip_min_length 1; }}
            server {{ listen 127.0.0.1:{nginx.plain_port};
                      return 301 https://s.test:{nginx.port}$request_uri; }}"""
    )
    routes = [f"--resolve=s.test:{port}:127.0.0.1" for port in (nginx.port, nginx.plain_port)]
    return [*routes, "--rate=0", f"--ca-file={nginx.certificate}"]


def test_https_is_multiplexed_over_one_http2_connection(sg, nginx, secure_site):
    assert len(sg.crawl(f"https://s.test:{nginx.port}/", *secure_site).pages) == 31
    assert len({(connection, protocol) for connection, protocol, *_ in nginx.log}) == 1
    assert nginx.log[0][1] == "HTTP/2.0"


def test_tls_is_verified(sg, nginx, secure_site):
    untrusted = sg.fails("crawl", f"https://s.test:{nginx.port}/", "-o", "s.h5", *secure_site[:-1])
    misnamed = sg.fails("crawl", f"https://127.0.0.1:{nginx.port}/", "-o", "s.h5", *secure_site)
    assert "certificate" in untrusted and "certificate" in misnamed
    assert nginx.log == []


def test_a_start_that_redirects_to_https_is_crawled_there(sg, nginx, secure_site):
    store = sg.crawl(f"http://s.test:{nginx.plain_port}/", *secure_site)
    assert store.figures["nodes"] == 31 and "redirects to https://s.test" in store.warnings


def test_a_secret_does_not_follow_a_page_to_the_twin(sg, serve):
    def site(request):
        if request.path == "/a" and not request.headers["Host"].startswith("www."):
            return redirect(f"http://www.{host}/a")
        return page("/a")

    server = serve(site)
    host = f"s.test:{server.port}"
    routes = [f"--resolve={name}:127.0.0.1" for name in (host, "www." + host)]
    store = sg.crawl(f"http://{host}/", *routes, "--rate=0", "--bearer", SECRET)
    assert store.pages == {"/", "/a"}
    sent = {(r.headers["Host"], "Authorization" in r.headers) for r in server.requests}
    assert sent == {(host, True), ("www." + host, False)}
