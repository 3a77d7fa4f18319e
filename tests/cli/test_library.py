"""libsitegraph as it is installed, through the examples and a program that shows its statuses."""

import csv
import io
import json
import os
import re
import shutil
import signal
import subprocess
import threading

import pytest

from harness import BINARY, ROOT, Store, output_of, page, wait_for
from servers import Reply

DEMO = ROOT / "datasets/demo-site"
PLAN = ROOT / "datasets/demo-plan.txt"
STATUSES = re.findall(
    r"^    SITEGRAPH_(\w+),", (ROOT / "api/sitegraph.h").read_text(), re.MULTILINE
)


@pytest.fixture(scope="module")
def package(build_once):
    def build(folder):
        output_of("cmake", "--install", BINARY.parent, "--prefix", folder)
        found = next(folder.rglob("sitegraph.pc")).parent
        environment = {**os.environ, "PKG_CONFIG_PATH": found}
        flags = output_of("pkg-config", "--cflags", "--libs", "sitegraph", env=environment).split()
        cache = (BINARY.parent / "CMakeCache.txt").read_text()
        flags += [
            f"-fsanitize={name}" for name in re.findall(r"SITEGRAPH_SANITIZE:STRING=(.+)", cache)
        ]
        examples = (folder / "share/doc/sitegraph/docs/examples").glob("*.c")
        for source in (*examples, ROOT / "tests/cli/library_calls.c"):
            strict = ["-std=c99", "-pedantic", "-Wall", "-Werror", f"-Wl,-rpath,{found.parent}"]
            output_of("cc", *strict, source, "-o", folder / source.stem, *flags)

    return build_once("library", build)


@pytest.fixture
def call(package, tmp_path):
    """Runs one of the programs, and returns the name of its status and what it printed."""

    def run(program, *words, **options):
        done = subprocess.run(
            [package / program, *words], capture_output=True, text=True, cwd=tmp_path, **options
        )
        assert 0 <= done.returncode < len(STATUSES), done.stderr
        return STATUSES[done.returncode], done.stdout + done.stderr

    return run


def test_it_exports_its_header_and_nothing_else(package):
    library = next(package.rglob("libsitegraph.so"))
    exported = output_of("nm", "--dynamic", "--defined-only", "--format=just-symbols", library)
    header = next(package.rglob("include/*"))
    declared = set(re.findall(r"^(?!typedef)\w.*?(sitegraph_\w+)\(", header.read_text(), re.M))
    for_tsan = "__wrap_"  # See tests/tsan.
    assert {name for name in exported.split() if not name.startswith(for_tsan)} == declared
    assert os.listdir(header.parent) == ["sitegraph.h"]


def test_a_proposal_is_a_table_of_steps(call, demo_store):
    status, printed = call("table", demo_store, "propose", "keep-urls", "columns=title")
    assert status == "OK" and 'Bring all of "News" within reach' in printed
    assert "Supplier questionnaire" not in printed


def test_the_crawl_example_gives_the_graph_of_the_command(sg, call, tmp_path):
    assert call("crawl", DEMO, "library.h5", "report.pdf")[0] == "OK"
    assert sg.table("links", "library.h5") == sg.table("links", sg.crawl(DEMO).path)
    assert "What to fix first" in output_of("pdftotext", tmp_path / "report.pdf", "-")
    assert sorted(os.listdir(tmp_path)) == ["library.h5", "report.pdf", "site.h5"]


@pytest.mark.parametrize("name", ["pages", "links", "metrics", "sections", "audit", "suggest"])
def test_a_table_is_that_of_the_command(sg, call, demo_store, name):
    status, printed = call("table", demo_store, name)
    rows = list(csv.DictReader(io.StringIO(printed), delimiter="\t", quoting=csv.QUOTE_NONE))
    expected = sg.table(name, demo_store)
    assert status == "OK" and len(rows) == len(expected) > 0
    for row, known in zip(rows, expected):
        assert list(row) == list(known)
        for column, value in known.items():
            if isinstance(value, (int, float)):
                assert float(row[column]) == pytest.approx(float(value), rel=1e-4, abs=1e-6)
            else:
                assert row[column] == (value or "")


@pytest.fixture(scope="module")
def inputs(build_once):
    """A folder with patterns, and with stores of the reworked demo site: whole, and cut short."""

    def build(folder):
        (folder / "patterns.txt").write_text("iron: ductile iron\nbids: tender\n")
        crawl = [BINARY, "crawl", ROOT / "datasets/demo-site-reworked", "-o"]
        output_of(*crawl, folder / "reworked.h5")
        output_of(*crawl, folder / "cut.h5", "--max-pages=20")

    return build_once("library-inputs", build)


@pytest.mark.parametrize(
    "name, arguments, in_their_place, options",
    [
        ("pages", ["DEMO"], [], ["columns=url,depth", "sort=pagerank,url", "limit=7"]),
        ("links", ["DEMO"], [], ["columns=target,anchor", "sort=status", "limit=9"]),
        ("sections", ["DEMO"], [], ["between"]),
        ("sections", ["DEMO"], [], ["group=host"]),
        ("path", ["DEMO", "/terms.html"], ["to=/terms.html"], []),
        ("path", ["DEMO", "/contact/", "/about/"], ["from=/contact/", "to=/about/"], []),
        ("audit", ["DEMO"], [], ["summary", "skip=broken-link", "depth-limit=2"]),
        ("audit", ["cut.h5"], [], ["expand"]),
        ("suggest", ["DEMO"], [], ["limit=3"]),
        ("search", ["DEMO", "ductile iron"], ["query=ductile iron"], ["limit=3", "sort=relevance"]),
        ("search", ["DEMO", "iron"], ["query=iron"], ["min-backlinks=5", "no-index"]),
        ("search", ["DEMO"], [], ["entity=phone"]),
        ("match", ["DEMO"], [], ["patterns=patterns.txt"]),
        ("match", ["DEMO"], [], ["patterns=patterns.txt", "summary", "language=de"]),
        ("diff", ["DEMO", "reworked.h5"], ["compare=DEMO"], []),
        ("diff", ["DEMO", "cut.h5"], ["compare=DEMO"], ["summary"]),
        ("diff", ["cut.h5", "DEMO"], ["compare=cut.h5"], ["figures"]),
        ("diff", ["DEMO", "reworked.h5"], ["compare=DEMO"], [f"plan={PLAN}"]),
        ("whatif", ["DEMO", PLAN], [f"plan={PLAN}"], ["sort=old_url"]),
        ("whatif", ["DEMO", PLAN], [f"plan={PLAN}"], ["figures"]),
    ],
)
def test_options_give_the_table_and_the_warnings_of_the_command(
    sg, call, demo_store, inputs, tmp_path, name, arguments, in_their_place, options
):
    shutil.copytree(inputs, tmp_path, dirs_exist_ok=True)
    shutil.copy(demo_store, tmp_path / "DEMO")
    store, view = arguments[name == "diff"], "exclude=/pl/"
    words = ["table", store, view, name, "table.json", *in_their_place, *options]
    status, warnings = call("library_calls", *words)
    done = sg.run(name, *arguments, "--format=json", *(f"--{word}" for word in [view, *options]))
    assert status == "OK" and (tmp_path / "table.json").read_text() == done.stdout
    assert json.loads(done.stdout)
    assert "`exclude`" in warnings and "--" not in warnings
    as_flags = re.sub(r"`([a-z-]+)`", r"--\1", warnings)
    assert sorted(as_flags.splitlines()) == sorted(re.findall("sitegraph: (.*)", done.stderr))


def test_the_steps_of_a_plan_are_a_table(call, demo_store, tmp_path):
    (tmp_path / "plan.txt").write_text("# A comment\nremove /terms.html\n")
    assert call("table", demo_store, "whatif", "plan=plan.txt", "steps") == (
        "OK",
        "line\tstep\teffect\n2\tremove /terms.html\t1 page removed\n",
    )


@pytest.mark.parametrize(
    "path, options", [("map.conf", ["min-confidence=0.9"]), ("map", ["redirect-format=apache"])]
)
def test_a_redirect_map_is_that_of_diff(sg, call, demo_store, inputs, tmp_path, path, options):
    new = inputs / "reworked.h5"
    words = ["write", new, "seed=1", "4", path, f"compare={demo_store}", *options]
    assert call("library_calls", *words) == ("OK", "")
    sg.run("diff", demo_store, new, f"--redirect-map=own-{path}", *(f"--{o}" for o in options))
    assert "/tenders/" in (tmp_path / path).read_text() == (tmp_path / f"own-{path}").read_text()


def test_a_plan_gives_the_store_and_the_redirects_of_whatif(sg, call, demo_store, tmp_path):
    for kind, path in ("4", "map.csv"), ("5", "planned.h5"):
        words = ["write", demo_store, "seed=1", kind, path, f"plan={PLAN}"]
        assert call("library_calls", *words) == ("OK", "")
    sg.run("whatif", demo_store, PLAN, "-o", "own.h5", "--redirect-map", "own.csv")
    assert (tmp_path / "map.csv").read_text() == (tmp_path / "own.csv").read_text()
    assert sg.table("links", "planned.h5") == sg.table("links", "own.h5")
    assert sg.table("links", "planned.h5") != sg.table("links", demo_store)


def test_the_crawler_has_every_option_of_the_command(sg, call):
    options = re.findall(r"^  --([\w-]+)", sg.run("crawl", "--help").stdout, re.MULTILINE)
    printed = call("library_calls", "crawl", DEMO, "site.h5", "no-such-option-at-all")[1]
    assert set(printed.strip().split("choose from ")[1].split(", ")) == set(options)


def test_a_crawl_takes_a_log_and_a_program(call, tmp_path):
    options = ["max-pages=3", "log=crawl.log", "on-page=wc -l", "threads=1"]
    status, printed = call("library_calls", "crawl", DEMO, "site.h5", *options)
    assert status == "OK" and printed.startswith("3\n")
    assert (tmp_path / "crawl.log").read_text().count("\tpage\t") == 3


def test_columns_are_made_when_asked_for(call, demo_store):
    assert call("table", demo_store, "pages", "columns=betweenness,url")[1].startswith(
        "betweenness\turl\n"
    )
    assert call("table", demo_store, "audit", "columns=check")[1].startswith("check\nbroken-link\n")


@pytest.mark.parametrize(
    "kind, path, command, options",
    [
        (0, "graph.csv", "export", ["matrix"]),
        (1, "map.svg", "draw", ["width=500", "title=A = B"]),
        (2, "report.png", "report", []),
    ],
)
def test_an_output_is_that_of_the_command(
    sg, call, demo_store, tmp_path, kind, path, command, options
):
    view = "exclude=/news/"
    assert call("library_calls", "write", demo_store, view, str(kind), path, *options) == ("OK", "")
    sg.run(command, demo_store, "-o", f"own-{path}", *(f"--{word}" for word in [view, *options]))
    assert (tmp_path / path).read_bytes() == (tmp_path / f"own-{path}").read_bytes()


def test_the_folder_has_all_outputs(call, demo_store, tmp_path):
    assert call("library_calls", "write", demo_store, "seed=1", "3", "out") == ("OK", "")
    assert {"site.h5", "site.gexf", "report.pdf"} <= set(os.listdir(tmp_path / "out"))


def test_a_cancelled_crawl_is_continued(sg, call, package, serve, tmp_path):
    gate = threading.Event()
    server = serve({"/": page("/a"), "/a": page("/b")})
    server.routes["/b"] = lambda request: gate.wait(30) and page("/")
    words = [server.url, "site.h5", "report.png"]
    with subprocess.Popen([package / "crawl", *words], cwd=tmp_path, stderr=subprocess.PIPE) as run:
        while not run.stderr.readline().startswith(b"2 pages"):
            assert run.poll() is None
        wait_for(lambda: "/b" in server.paths)
        assert call("library_calls", "crawl", server.url, "site.h5")[0] == "BUSY"
        run.send_signal(signal.SIGINT)
        assert STATUSES[run.wait(30)] == "CANCELLED"
    gate.set()
    assert call("library_calls", "crawl", server.url, "site.h5")[0] == "UNFINISHED_CRAWL"
    status, printed = call("crawl", *words)
    assert status == "OK" and "warning: resuming after" in printed
    assert set(Store(sg, "site.h5").pages) == {"/", "/a", "/b"}


def test_a_limit_gives_a_warning(call):
    status, printed = call("library_calls", "crawl", DEMO, "site.h5", "max-pages=3")
    assert status == "OK" and "is incomplete" in printed and "`max-pages`" in printed


def test_each_cause_has_its_status(call, serve, demo_store, tmp_path):
    (tmp_path / "text.h5").write_text("no store")
    closed = serve(lambda request: Reply("No", 403))
    crawl = ["library_calls", "crawl", DEMO, "site.h5"]
    opened = ["library_calls", "table", demo_store]
    write = ["library_calls", "write", demo_store, "seed=1"]
    for words, status, message in [
        (["table", "none.h5", "pages"], "FILE_ERROR", "none.h5: No such file"),
        (["table", "text.h5", "pages"], "BAD_STORE", "not a sitegraph store"),
        (["table", demo_store, "page"], "INVALID_ARGUMENT", "did you mean 'pages'"),
        (
            ["table", demo_store, "pages", "columns=dept"],
            "INVALID_ARGUMENT",
            "did you mean 'depth'",
        ),
        (["table", demo_store, "pages", "summary"], "INVALID_ARGUMENT", "unknown option 'summary'"),
        (["table", demo_store, "audit", "summary", "expand"], "INVALID_ARGUMENT", "`summary`"),
        (["table", demo_store, "path"], "INVALID_ARGUMENT", "`to` is missing"),
        (["table", demo_store, "match"], "INVALID_ARGUMENT", "`patterns` is missing"),
        (["table", demo_store, "diff"], "INVALID_ARGUMENT", "`compare` is missing"),
        (["table", demo_store, "diff", "compare=text.h5"], "BAD_STORE", "text.h5"),
        (["table", demo_store, "whatif", "plan=text.h5"], "FAILED", "text.h5:1: "),
        (["table", demo_store, "search", "query=(iron"], "INVALID_ARGUMENT", "the query, column"),
        (["table", demo_store, "suggest", "limit=1001"], "INVALID_ARGUMENT", "`limit`"),
        ([*opened, "include=nothing", "pages", "a.csv"], "FAILED", "`include` 'nothing' leaves"),
        ([*opened, "group=host", "sections", "a.csv"], "INVALID_ARGUMENT", "without `group`"),
        ([*opened, "seed=1", "pages", "a.doc"], "INVALID_ARGUMENT", ".json"),
        ([*write, "4", "a.conf"], "INVALID_ARGUMENT", "either `compare` or `plan`"),
        ([*write, "5", "a.h5"], "INVALID_ARGUMENT", "`plan` is missing"),
        ([*write, "6", "a.h5"], "INVALID_ARGUMENT", "unknown kind of output"),
        ([*crawl, "job=a"], "INVALID_ARGUMENT", "`redis`"),
        (["crawl", closed.url, "site.h5", "a.pdf"], "SITE_UNAVAILABLE", "403"),
        ([*crawl, "max-page=3"], "INVALID_ARGUMENT", "did you mean 'max-pages'"),
        ([*crawl, "max-pages"], "INVALID_ARGUMENT", "`max-pages` needs a value"),
        ([*crawl, "raw=no"], "INVALID_ARGUMENT", "`raw` takes no value"),
        ([*crawl, "max-pages=x"], "INVALID_ARGUMENT", "`max-pages`: "),
        (["crawl", DEMO, "site.h5", "report.doc"], "INVALID_ARGUMENT", ".pdf"),
    ]:
        found, printed = call(*words)
        assert (found, message in printed) == (status, True), printed
        assert "--" not in printed


def test_a_decimal_comma_is_refused(call, demo_store, tmp_path):
    output_of("localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8")
    german = {**os.environ, "LOCPATH": tmp_path, "LC_ALL": "de_DE.UTF-8"}
    status, printed = call(
        "library_calls", "write", demo_store, "seed=1", "0", "a.gexf", env=german
    )
    assert status == "FAILED" and "LC_NUMERIC" in printed
