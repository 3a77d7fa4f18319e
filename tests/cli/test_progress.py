"""The progress line, on a pseudo-terminal."""

import os
import pty
import re
import socket

import pytest

from harness import page, read_until
from servers import NO_ANSWER

CLEAR = "\r\x1b[K"


def test_a_long_step_counts_its_seconds_within_the_width(sg, demo_store):
    plan = sg.folder / ("a-long-name-" * 10)
    os.mkfifo(plan)
    screen, terminal = pty.openpty()
    options = {"stdout": terminal, "stderr": terminal, "env": {"TERM": "xterm"}}
    with sg.start("whatif", demo_store, plan.name, "--summary", **options) as process:
        try:
            waiting = read_until(screen, r"Trying [^\r]* \(\d s\)$")
            plan.write_text("remove /terms.html\n")
            assert process.wait(30) == 0
        finally:
            process.kill()
    assert re.fullmatch(f"Trying {plan.name}"[:73] + r" \([1-9] s\)", waiting.split(CLEAR)[-1])
    assert CLEAR + "\x1b[1mchange" in read_until(screen, "removed")


@pytest.mark.parametrize("words", ["links", "sections", "path /terms.html", "pages", "metrics"])
def test_the_line_lasts_while_results_go_to_a_file(sg, demo_store, words):
    command, *arguments = words.split()
    screen, terminal = pty.openpty()
    with open(sg.folder / "results", "w") as file:
        sg.run(command, demo_store, *arguments, stdout=file, stderr=terminal, env={"TERM": "xterm"})
    os.write(terminal, b"end")
    steps = read_until(screen, "end$").split(CLEAR)
    assert steps[1].startswith(("Listing", "Measuring", "Finding", "Reading"))
    assert steps[-2].startswith("Writing the results") and steps[-1] == "end"


@pytest.mark.parametrize(
    "words, step",
    [
        ("watch watch.ini --once", "Crawling: 1 site left, 1 page"),
        ("discover --query a --engine {site}/slow -o d.h5", "asking the search engines"),
        ("crawl {site} --redis {mute} --job j --worker 1/2 -o s.h5", "joining the job"),
    ],
)
def test_a_wait_for_the_network_is_named(sg, serve, words, step):
    site = serve(lambda request: NO_ANSWER if "slow" in request.path else page("/slow"))
    (sg.folder / "watch.ini").write_text(f"[site a]\nurl = {site.url}\n")
    screen, terminal = pty.openpty()
    with socket.create_server(("127.0.0.1", 0)) as mute:
        words = words.format(site=site.origin, mute=f"127.0.0.1:{mute.getsockname()[1]}")
        with sg.start(*words.split(), stderr=terminal, env={"TERM": "xterm"}) as process:
            try:
                read_until(screen, step)
            finally:
                process.kill()
