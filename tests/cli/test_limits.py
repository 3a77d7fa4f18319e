"""One endless, huge or dripping response costs that page only."""

import gzip
import itertools
import time

from harness import page
from servers import Reply


def drip():
    while True:
        time.sleep(0.05)
        yield b"<p>"


def test_bad_responses_cost_their_own_page(sg, serve):
    routes = {
        "/endless": lambda _: Reply(itertools.repeat(b"<p>x" * 10000, 10000)),
        "/bomb": Reply(gzip.compress(bytes(5 << 20)), headers={"Content-Encoding": "gzip"}),
        "/headers": Reply(page(), headers={f"X-{i}": "x" * 8000 for i in range(60)}),
    }
    long_path = "/" + "x" * 9000
    server = serve({"/": page(*routes, long_path, "/fine"), "/fine": page(), **routes})
    store = sg.crawl(server, "--max-size", 1)
    reasons = {path: row["reason"] for path, row in store.urls.items()}
    assert store.pages == {"/", "/fine"}
    assert "larger than the limit" in reasons["/endless"]
    assert "larger than the limit" in reasons["/bomb"]
    assert "longer than the limit" in reasons[long_path]
    assert sorted(server.paths) == sorted(["/", "/fine", *routes])
    assert "4 URLs" in store.figures["incomplete_reason"]


def test_a_dripping_response_times_out_once(sg, serve):
    server = serve({"/": page("drip"), "/drip": lambda _: Reply(drip())})
    store = sg.crawl(server, "--timeout", 3)
    assert store.pages == {"/"} and "timed out" in store.urls["/drip"]["reason"]
    assert server.paths.count("/drip") == 1
    assert "/drip could not be read" in store.figures["incomplete_reason"]


def test_a_large_file_is_left_after_its_headers(sg, serve):
    sent = []

    def zip_file():
        for _ in range(200):
            sent.append(1)
            yield bytes(1 << 20)

    headers = {"Content-Type": "application/zip", "Content-Length": 200 << 20}
    store = sg.crawl(
        serve({"/": page("get?id=1"), "/get?id=1": Reply(zip_file(), headers=headers)})
    )
    assert store.of_kind("file") == {"/get?id=1"} and store.figures["complete"]
    assert len(sent) < 30
    sizes = sg.table("pages", store.path, "--nodes", "all", "--columns", "bytes")
    assert sizes[1] == {"bytes": 200 << 20}
