"""robots.txt, pace and retries. Waits are checked from below, so no machine is too slow."""

from harness import page
from servers import NO_ANSWER, RESET, Reply, in_turn


def is_paced(requests, interval, after):
    """Whether requests that cannot have begun before the time `after` took their intervals.

    Single gaps prove nothing: a busy server notes one request late, and the next one in time.
    """
    return len(requests) > 2 and requests[-1].time - after >= (len(requests) - 1) * interval


def star(count, **reply):
    leaves = {f"/{i}": Reply(page(), **reply) for i in range(count)}
    return {"/": page(*leaves), **leaves}


def as_remote(server):
    host = f"remote.test:{server.port}"
    return f"http://{host}/", "--resolve", f"{host}:127.0.0.1"


def test_robots_rules(sg, serve):
    paths = ["/d/ok", "/d/no", "/f.bak", "/f.bak2"]
    rules = "User-agent: *\nDisallow: /d/\nAllow: /d/ok\nDisallow: /*.bak$\n"
    server = serve({"/": page(*paths), "/robots.txt": rules, **{path: page() for path in paths}})
    store = sg.crawl(server)
    assert set(server.paths) == store.pages == {"/", "/d/ok", "/f.bak2"}
    assert store.of_kind("blocked") == {"/d/no", "/f.bak"}
    assert "robots.txt" in store.warnings
    assert server.requests[0].path == "/robots.txt"
    assert all(r.headers["User-Agent"].startswith("sitegraph/") for r in server.requests)


def test_a_forbidden_start_names_the_way_in_for_its_owner(sg, serve):
    server = serve({"/robots.txt": "User-agent: SiteGraph\nDisallow: /", **star(1)})
    assert "--ignore-robots" in sg.fails("crawl", server.url, "-o", "s.h5")
    assert server.paths == []
    assert sg.crawl(server, "--ignore-robots").pages == {"/", "/0"}


def test_an_unavailable_robots_file_allows_nothing(sg, serve):
    server = serve({"/robots.txt": Reply(status=503), **star(1)})
    message = sg.fails("crawl", server.url, "-o", "s.h5")
    assert "robots.txt" in message and "503" in message
    assert server.paths == []


def test_crawl_delay(sg, serve):
    server = serve({"/robots.txt": "User-agent: *\nCrawl-delay: 0.2", **star(3)})
    sg.crawl(server)
    robots, *others = server.requests
    assert is_paced(others, 0.19, after=robots.time)


def test_a_remote_host_gets_ten_requests_a_second(sg, serve):
    server = serve(star(10))
    sg.crawl(*as_remote(server))
    robots, *others = server.requests
    assert is_paced(others, 0.095, after=robots.time)


def test_a_remote_host_gets_eight_connections_until_the_limit_is_lifted(sg, serve):
    for rate, expected in (1000, 8), (0, 12):
        server = serve(star(12, when=lambda: server.most_at_once >= expected, delay=0.2))
        sg.crawl(*as_remote(server), "--concurrency", 32, "--rate", rate)
        assert server.most_at_once == expected


def test_retry_after_pauses_and_slows_the_whole_host(sg, serve):
    busy = in_turn(Reply(status=429, headers={"Retry-After": 2}), page())
    server = serve({**star(4), "/3": busy})
    store = sg.crawl(server, "--concurrency", 1)
    assert store.urls["/3"]["status"] == 200 and store.figures["complete"]
    refusal = [request.path for request in server.requests].index("/3")
    refused, *later = server.requests[refusal:]
    assert later[0].time >= refused.time + 2
    assert is_paced(later, 0.06, after=refused.time + 2)


def test_passing_faults_are_retried_with_growing_waits(sg, serve):
    routes = {
        "/reset": in_turn(RESET, RESET, page()),
        "/busy": in_turn(Reply(status=503), Reply(status=500), page()),
        "/short": in_turn(Reply(iter([b"<p>"]), headers={"Content-Length": 99}), page()),
    }
    server = serve({"/": page(*routes, "/missing"), **routes})
    store = sg.crawl(server)
    assert store.pages == {"/", *routes} and store.figures["complete"]
    first, second, third = (r.time for r in server.requests if r.path == "/busy")
    assert second - first >= 0.5 and third - second >= 1
    assert server.paths.count("/missing") == 1


def test_a_request_that_times_out_is_retried(sg, serve):
    store = sg.crawl(
        serve({"/": page("slow"), "/slow": in_turn(NO_ANSWER, page())}), "--timeout", 2
    )
    assert store.pages == {"/", "/slow"} and store.figures["complete"]


def test_a_lasting_fault_costs_its_page_and_is_said(sg, serve):
    store = sg.crawl(serve({**star(3), "/1": Reply(status=500)}))
    assert store.pages == {"/", "/0", "/2"}
    assert (store.urls["/1"]["kind"], store.urls["/1"]["status"]) == ("broken", 500)
    assert "500" in store.figures["incomplete_reason"]


def test_the_summary_counts_the_requests_that_the_server_saw(sg, serve):
    def route(request):
        if request.headers["If-None-Match"]:
            return Reply(status=304)
        links = ["a", "moved", "/wp-login.php?action=logout"] if request.path == "/" else []
        replies = {"/": page(*links), "/a": page(title="A")}
        if request.path in replies:
            return Reply(replies[request.path], headers={"ETag": '"1"'})
        return Reply(status=301, headers={"Location": "/a"}) if request.path == "/moved" else None

    server = serve(route)
    first = sg.run("crawl", server.url, "-o", "site.h5").stdout
    assert f"Requests: {len(server.requests)} made, 1 saved on copies and tools\n" in first
    again = sg.run("analyze", server.url, "-o", "out", "--previous", "site.h5", "--format=table")
    assert "; 2 pages unchanged and not downloaded again\n" in again.stdout
