"""The architecture: which folder may include which, and that only app/ prints or exits."""

import os
import re
from pathlib import Path

import networkx
import pytest

ROOT = Path(__file__).resolve().parent.parent

CORE = {"base", "page", "graph"}
PARTS = {"metrics", "viz", "export", "search", "crawl", "restructure"}
MAY_INCLUDE = {
    "base": set(),
    "page": {"base"},
    "graph": {"base", "page"},
    "metrics": CORE,
    "viz": {"base", "graph"},
    "export": {"base", "graph"},
    "search": CORE,
    "crawl": CORE | {"search"},
    "restructure": CORE | {"metrics"},
    "api": CORE | PARTS,
    "app": CORE | PARTS | {"api"},
}

INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)
COMMENT_OR_LITERAL = re.compile(
    r"""/\*.*?\*/ | //[^\n]* | "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' """, re.DOTALL | re.VERBOSE
)
PRINT_OR_EXIT = re.compile(
    r"""(?<![\w.]) (?<!->) (?:
        (?: v?printf | puts | putchar | perror | errx? | warnx?
          | g_v?printf? | g_printerr | g_message | g_warning | g_critical | g_error
          | exit | _exit | _Exit | quick_exit | abort | g_abort ) (?=\s*\()
        | (?: stdout | stderr | STDOUT_FILENO | STDERR_FILENO ) \b
    )""",
    re.VERBOSE,
)


def sources(folder):
    return sorted(path.relative_to(ROOT) for path in (ROOT / folder).rglob("*.[ch]"))


def forbidden_includes(path, code):
    folder = path.parts[0]
    forbidden = {*MAY_INCLUDE, "tests"} - MAY_INCLUDE[folder] - {folder}
    return [
        header
        for header in INCLUDE.findall(code)
        if os.path.normpath(path.parent / header if ".." in header else header).split("/")[0]
        in forbidden
    ]


def prints_and_exits(code):
    return PRINT_OR_EXIT.findall(COMMENT_OR_LITERAL.sub(" ", code))


def test_every_code_folder_is_in_the_table():
    folders = {
        path.name
        for path in ROOT.iterdir()
        if path.is_dir() and not path.name.startswith(("build", ".")) and sources(path.name)
    }
    assert "graph" in folders
    assert folders - {"tests", "datasets", "docs"} <= MAY_INCLUDE.keys()


@pytest.mark.parametrize("folder", MAY_INCLUDE)
def test_a_folder_includes_only_what_the_table_allows(folder):
    assert [
        f"{path} includes {header}"
        for path in sources(folder)
        for header in forbidden_includes(path, (ROOT / path).read_text())
    ] == []


def test_no_files_include_each_other_in_a_circle():
    """A source and its header count as one."""
    includes = networkx.DiGraph(
        (str(path.with_suffix("")), header.removesuffix(".h"))
        for folder in MAY_INCLUDE
        for path in sources(folder)
        for header in INCLUDE.findall((ROOT / path).read_text())
    )
    circles = [
        files for files in networkx.strongly_connected_components(includes) if len(files) > 1
    ]
    assert circles == []


def test_only_app_prints_or_exits():
    assert [
        f"{path} uses {name}"
        for folder in MAY_INCLUDE.keys() - {"app"}
        for path in sources(folder)
        for name in prints_and_exits((ROOT / path).read_text())
    ] == [
        # This redirects the output of a child process, and writes nothing.
        "base/child.c uses STDERR_FILENO",
        "base/child.c uses STDOUT_FILENO",
    ]


def test_only_app_spells_an_option_as_a_flag():
    """But for what writes or rewords the texts of a store, and the browser's own flags."""
    assert {
        str(path)
        for folder in MAY_INCLUDE.keys() - {"app"}
        for path in sources(folder)
        for text in COMMENT_OR_LITERAL.findall((ROOT / path).read_text())
        if text[0] == '"' and re.search(r"(?<![\w!-])--[a-z%]", text)
    } == {"crawl/render/chromium.c", "graph/settings.c", "graph/site.c"}


def test_a_forbidden_include_is_noticed_however_it_is_spelled():
    code = """
        #include "graph/graph.h"
        #include "viz/map.h"
        #include "crawl/fetch.h"
        #include <page/url/url.h>
        #include "../../app/cli.h"
        #include <sys/stat.h>
    """
    found = forbidden_includes(Path("viz/layout/radial.c"), code)
    assert found == ["crawl/fetch.h", "page/url/url.h", "../../app/cli.h"]


def test_printing_is_noticed_in_code_alone():
    code = """
        /* Do not exit(1). */ fprintf(file, "printf(%c)", '"'); g_strdup_printf("x"); job->abort();
        fputs("x", stderr); g_print("x"); exit (1);
    """
    assert prints_and_exits(code) == ["stderr", "g_print", "exit"]
