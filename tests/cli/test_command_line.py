"""Usage, tables and the terminal."""

import csv
import os
import pty
import re
import subprocess

import pytest

from harness import page, read_until, write_site
from servers import Reply


@pytest.mark.parametrize(
    "words, hint",
    [
        ("analyse x", "'analyze'"),
        ("crawl x -o y --max-page 3", "'--max-pages'"),
        ("crawl x -o y --order bsf", "'bfs'"),
        ("crawl x -o y --max-pages ten", "'ten'"),
        ("crawl x -o y --max-pages", "--max-pages"),
        ("crawl x", "-o is missing"),
        ("crawl ftp://x -o y", "http or https"),
        ("pages", "sitegraph pages STORE"),
        ("pages {} --columns url,pagernak", "'pagerank'"),
        ("links {} --sort ancor", "'anchor'"),
        ("draw {} -o map.gif", ".png"),
        ("diff {0} {0} -o a.csv --redirect-map ./a.csv", "two files"),
    ],
)
def test_wrong_usage_names_what_was_meant(sg, demo_store, words, hint):
    assert hint in sg.fails(*words.format(demo_store).split(), status=2)
    assert os.listdir(sg.folder) == []


@pytest.mark.parametrize(
    "words",
    [
        "pages site.h5 --format csv -o site.h5",
        "match site.h5 --patterns list.txt -o ./list.txt",
        "whatif site.h5 plan.csv --redirect-map plan.csv",
    ],
)
def test_no_output_replaces_an_input(sg, demo_store, words):
    inputs = {
        "site.h5": demo_store.read_bytes(),
        "list.txt": b"iron: iron",
        "plan.csv": b"remove,/terms.html",
    }
    write_site(sg.folder, inputs)
    assert "would replace" in sg.fails(*words.split(), status=2)
    assert {path.name: path.read_bytes() for path in sg.folder.iterdir()} == inputs


def test_every_command_has_help(sg):
    commands = re.findall(r"^  (\w+) ", sg.run("--help").stdout, re.MULTILINE)
    assert {"analyze", "crawl", "metrics", "pages", "links", "export", "draw"} <= set(commands)
    for command in commands:
        text = sg.run(command, "--help").stdout
        options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", text, re.MULTILINE)
        titles = re.findall(r"\n\n(.+):\n  -", text)
        assert options and len(options) == len(set(options))
        assert titles and len(titles) == len(set(titles))


def test_columns_sort_and_limit(sg, demo_store):
    ranked = [row for row in sg.table("pages", demo_store) if row["pagerank"]]
    top = sg.table("pages", demo_store, "--columns", "url", "--sort", "pagerank", "--limit", 5)
    assert top == [{"url": row["url"]} for row in sorted(ranked, key=lambda r: -r["pagerank"])[:5]]

    sg.run(
        "pages", demo_store, "--columns", "depth, url", "--sort", "depth:asc,-url", "-o", "p.csv"
    )
    rows = [(int(d), url) for d, url in list(csv.reader(open(sg.folder / "p.csv")))[1:] if d]
    assert rows == sorted(sorted(rows, reverse=True), key=lambda row: row[0])


def test_a_closed_pipe_is_no_failure_but_a_full_output_is(sg, demo_store):
    reader, writer = os.pipe()
    os.close(reader)
    assert sg.run("links", demo_store, stdout=writer).stderr == ""
    with open("/dev/full", "w") as full:
        assert "No space" in sg.fails("links", demo_store, stdout=full)


def test_a_warning_follows_the_table_in_a_log_of_both_streams(sg, demo_store):
    words = ["links", demo_store, "--exclude", "/news/"]
    apart = sg.run(*words)
    assert "--exclude" in apart.stderr
    assert sg.run(*words, stderr=subprocess.STDOUT).stdout == apart.stdout + apart.stderr


def test_progress_shows_on_a_terminal_only(sg, serve):
    server = serve({"/": page("gone", "slow"), "/slow": Reply(page(), delay=0.5)})
    assert sg.crawl(server).warnings == ""
    screen, terminal = pty.openpty()
    shown = []
    server.routes["/slow"] = Reply(page(), when=lambda: shown)
    with sg.start("crawl", server.url, "-o", "2.h5", stderr=terminal, env={"TERM": "xterm"}) as run:
        shown.append(read_until(screen, r"1 pages, 1 queued, 1 errors, \d+ pages/s  http://127"))
        assert run.wait() == 0
