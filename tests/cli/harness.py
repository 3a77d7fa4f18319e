"""Running the binary, and writing small sites for it."""

import csv
import json
import os
import re
import select
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = Path(os.environ.get("SITEGRAPH", ROOT / "build/sitegraph")).resolve()


def page(*links, title="Page", body=""):
    anchors = "".join(f'<a href="{link}">{link}</a> ' for link in links)
    return f"<!doctype html><title>{title}</title><body>{body}{anchors}"


def write_site(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def path_of(url):
    return re.sub(r"^https?://[^/]+", "", url)


def output_of(*words, **options):
    """What a program other than sitegraph prints. It must succeed."""
    return subprocess.run(words, capture_output=True, check=True, text=True, **options).stdout


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "the awaited condition never came"
        time.sleep(0.005)


def read_until(screen, pattern):
    """What a pseudo-terminal shows, at least up to the first match."""
    shown = b""
    while not re.search(pattern.encode(), shown):
        assert select.select([screen], [], [], 60)[0], shown
        shown += os.read(screen, 1 << 16)
    return shown.decode(errors="replace")


class Sitegraph:
    def __init__(self, folder):
        self.folder = folder

    def start(self, *words, env=None, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen(
            [BINARY, *map(str, words)],
            cwd=self.folder,
            env={**os.environ, **(env or {})},
            encoding="utf-8",
            **options,
        )

    def run(self, *words, status=0, **options):
        with self.start(*words, **options) as process:
            try:
                out, err = process.communicate(timeout=300)
            finally:
                process.kill()
        assert process.returncode == status, err
        return subprocess.CompletedProcess(words, status, out, err)

    def fails(self, *words, status=1, **options):
        """The one line that a failing command prints."""
        (line,) = self.run(*words, status=status, **options).stderr.splitlines()
        return line

    def table(self, *words, **options):
        return json.loads(self.run(*words, "--format", "json", **options).stdout)

    def crawl(self, source, *options, store="site.h5", **more):
        options = (*getattr(source, "crawl_options", ()), *options)
        result = self.run("crawl", getattr(source, "url", source), "-o", store, *options, **more)
        return Store(self, store, result.stderr)


class Store:
    """What the commands say of a store, with paths for URLs."""

    def __init__(self, sg, path, warnings=""):
        self.sg, self.path, self.warnings = sg, path, warnings
        self.tables = {}

    def table(self, command, *options):
        """The command runs once for each version of the file, since tests ask again and again."""
        file = (self.sg.folder / self.path).stat()
        key = (command, options, file.st_ino, file.st_size, file.st_ctime_ns)
        if key not in self.tables:
            self.tables[key] = self.sg.table(command, self.path, *options)
        return [dict(row) for row in self.tables[key]]

    @property
    def figures(self):
        return self.table("metrics")[0]

    @property
    def urls(self):
        columns = "url,title,kind,status,reason,depth,redirect"
        rows = self.table("pages", "--nodes", "all", "--columns", columns)
        return {path_of(row["url"]): row for row in rows}

    def of_kind(self, kind):
        return {path for path, row in self.urls.items() if row["kind"] == kind}

    @property
    def pages(self):
        return self.of_kind("page")

    @property
    def edges(self):
        self.sg.run("export", self.path, "-o", "edges.csv")
        rows = csv.DictReader((self.sg.folder / "edges.csv").read_text().splitlines())
        return {(path_of(r["Source"]), path_of(r["Target"])): int(r["Weight"]) for r in rows}

    @property
    def links(self):
        columns = "source,target,anchor,kind,status,reason,nofollow"
        return self.table("links", "--columns", columns)
