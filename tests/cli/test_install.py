"""What `cmake --install` puts in place."""

import os
import re
import subprocess

import pytest

from documents import pdf
from harness import BINARY, output_of, page, write_site


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    output_of("cmake", "--install", BINARY.parent, "--prefix", folder)
    return folder


def test_the_main_job_runs_outside_the_checkout(prefix, tmp_path):
    demo = prefix / "share/doc/sitegraph/datasets/demo-site"
    output_of(prefix / "bin/sitegraph", "analyze", demo, "-o", "out", cwd=tmp_path)
    assert "report.pdf" in os.listdir(tmp_path / "out")


def test_the_installed_program_reads_documents(prefix, tmp_path):
    write_site(tmp_path, {"index.html": page("a.pdf"), "a.pdf": pdf(["Rock salt"])})
    crawl = [prefix / "bin/sitegraph", "crawl", ".", "-o", "site.h5", "--documents"]
    assert "1 document read" in output_of(*crawl, cwd=tmp_path)
    assert "poppler" not in output_of("ldd", prefix / "bin/sitegraph")


def test_the_manual_comes_with_all_that_it_links_to(prefix):
    manual = prefix / "share/doc/sitegraph"
    links = [
        (file, link)
        for file in manual.rglob("*.md")
        for link in re.findall(r"\]\((?!http|LICENSE)([^)#]+)", file.read_text())
    ]
    assert len(links) > 50
    assert [(file.name, link) for file, link in links if not (file.parent / link).exists()] == []


def test_the_manual_page_has_every_option(sg, prefix):
    source = output_of("zcat", prefix / "share/man/man1/sitegraph.1.gz")
    groff = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=400n"]
    shown = subprocess.run(groff, input=source, capture_output=True, check=True, text=True)
    assert shown.stderr == ""
    for command in re.findall(r"^  (\w+) ", sg.run("--help").stdout, re.MULTILINE):
        part = shown.stdout.split(f"\n   sitegraph {command} ")[1].split("\n   sitegraph ")[0]
        assert set(re.findall(r"--[\w-]+", sg.run(command, "--help").stdout)) <= set(
            re.findall(r"--[\w-]+", part)
        )


@pytest.mark.parametrize(
    "line, offered",
    [
        ("ana", "analyze"),
        ("crawl x --max-d", "--max-depth"),
        ("pages x --format j", "json"),
        ("pages ", ""),
    ],
)
def test_bash_completes(prefix, line, offered):
    script = """source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
        _sitegraph sitegraph "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}" """
    completion = prefix / "share/bash-completion/completions/sitegraph"
    assert (
        output_of("bash", "-c", script, "-", completion, "sitegraph", *line.split(" ")).strip()
        == offered
    )


def test_zsh_completes(prefix):
    script = """zmodload zsh/zpty; zpty shell zsh -f
        zpty -w shell "fpath+=$1; autoload compinit; compinit -uD; sitegraph() { echo got:\\$*; }"
        zpty -w shell $'sitegraph cra\\t--orde\\tbf\\t'
        zpty -r -m shell seen '*got:c*'$'\\n'; echo $seen"""
    shown = output_of("zsh", "-c", script, "-", prefix / "share/zsh/site-functions", timeout=60)
    assert "got:crawl --order bfs" in shown


def test_no_library_is_sought_in_the_current_folder(prefix):
    for binary in BINARY, prefix / "bin/sitegraph":
        section = output_of("readelf", "-d", binary, env={**os.environ, "LC_ALL": "C"})
        assert "(NEEDED)" in section
        for folders in re.findall(r"\(R(?:UN)?PATH\).*\[(.*)\]", section):
            assert all(map(os.path.isabs, folders.split(":"))), folders
