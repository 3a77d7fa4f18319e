"""Every command that reads a store or writes a file, under the conditions of users' machines."""

import os
import resource
import shutil
import subprocess

import pytest

from documents import docx
from harness import ROOT, Sitegraph, page, wait_for, write_site

TABLES = [
    "metrics STORE",
    "pages STORE --columns url,title,pagerank,betweenness,words,x",
    "links STORE",
    "sections STORE",
    "path STORE / /pl/",
    "audit STORE",
    "suggest STORE",
    "diff STORE nowa.h5",
    "whatif STORE plan.txt",
    "match STORE --patterns wzorce.txt",
    "search STORE żeliwo",
    "search STORE #all",
]

FILES = [
    *(f"export STORE -o OUT.{kind}" for kind in ("gexf", "graphml", "csv", "mtx", "net", "dot")),
    *(f"draw STORE -o OUT.{kind}" for kind in ("png", "pdf", "svg", "html")),
    "report STORE -o OUT.pdf",
    "pages STORE -o OUT.json",
    "merge STORE -o OUT.h5",
    "whatif STORE plan.txt -o OUT.h5",
]

WRITERS = [
    "crawl ../www --documents --restart -o site.h5",
    "analyze ../www --restart -o .",
    "audit ../site.h5 -o findings.xlsx",
    "export ../site.h5 -o sitemap.xml",
    "draw ../site.h5 --layout tree -o tree.pdf",
    "suggest ../site.h5 -o links.csv",
    "propose ../site.h5 -o plan.txt",
    "search ../site.h5 #all --no-index -o cards.xlsx",
    "import ../edges.csv -o site.h5",
]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("moje żeliwo ü")
    sg = Sitegraph(folder)
    sg.crawl(ROOT / "datasets/demo-site", store="stara strona ą.h5")
    sg.crawl(ROOT / "datasets/demo-site-reworked", store="nowa.h5")
    shutil.copy(ROOT / "datasets/demo-plan.txt", folder / "plan.txt")
    (folder / "wzorce.txt").write_text("odlew: żeliwo\n")
    (folder / "cut.h5").write_bytes((folder / "nowa.h5").read_bytes()[:100_000])
    subprocess.run(["localedef", "-i", "pl_PL", "-f", "UTF-8", folder / "pl_PL.UTF-8"], check=True)
    return sg


def words(command, store="stara strona ą.h5", out="wynik ś"):
    return [word.replace("STORE", store).replace("OUT", out) for word in command.split()]


def polish(sg):
    """Its decimal mark is a comma."""
    return {"LOCPATH": str(sg.folder), "LC_ALL": "pl_PL.UTF-8"}


@pytest.mark.parametrize("command", TABLES)
def test_a_table(home, command):
    plain = home.run(*words(command), "--format=csv", env={"LC_ALL": "C"}).stdout
    assert len(plain.splitlines()) > 1
    assert home.run(*words(command), "--format=csv", env=polish(home)).stdout == plain

    assert "cut.h5 is truncated" in home.fails(*words(command, "cut.h5"))
    reader, writer = os.pipe()
    os.close(reader)
    assert "pipe" not in home.run(*words(command), stdout=writer).stderr
    with open("/dev/full", "w") as full:
        assert "No space" in home.run(*words(command), stdout=full, status=1).stderr


@pytest.mark.parametrize("command", FILES)
def test_a_file(home, command):
    path = home.folder / words(command)[-1]
    home.run(*words(command), env={"LC_ALL": "C"})
    plain = path.read_bytes()
    home.run(*words(command), env=polish(home))
    earlier = path.read_bytes()
    assert earlier == plain or path.suffix == ".h5"

    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(plain) // 2, len(plain) // 2))

    before = set(os.listdir(home.folder))
    assert "cut.h5 is truncated" in home.fails(*words(command, "cut.h5"))
    assert "free some space" in home.fails(*words(command), preexec_fn=fill_disk)
    assert path.read_bytes() == earlier and set(os.listdir(home.folder)) == before


def with_room(size):
    return {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))}


def files_in(folder):
    return {path.name: (path.stat().st_ino, path.read_bytes()) for path in folder.iterdir()}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    sg = Sitegraph(tmp_path_factory.mktemp("inputs"))
    site = {f"{n}.html": page(f"{n + 1}.html", "a.docx", body="jo@example.org") for n in range(6)}
    write_site(sg.folder / "www", {**site, "index.html": page("0.html"), "a.docx": docx("salt")})
    sg.crawl("www", "--base-url", "https://site.example/")
    sg.run("export", "site.h5", "-o", "edges.csv")
    return sg.folder


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_and_a_kill_lose_nothing(inputs, command):
    sg = Sitegraph(inputs / command.split()[0])
    sg.folder.mkdir()
    env = {"TMPDIR": str(sg.folder)}
    sg.run(*command.split(), env=env)
    earlier = files_in(sg.folder)

    largest = max(len(content) for _, content in earlier.values())
    errors = sg.run(*command.split(), env=env, status=1, **with_room(largest // 2)).stderr
    assert "free some space" in errors.splitlines()[-1]
    (sg.folder / "site.h5.journal").unlink(missing_ok=True)
    assert files_in(sg.folder) == earlier

    with sg.start(*command.split(), env=env) as run:
        wait_for(lambda: set(os.listdir(sg.folder)) != set(earlier) or run.poll() is not None)
        run.kill()
        run.communicate()
    later = files_in(sg.folder)
    for name, (inode, content) in earlier.items():
        assert later[name][1] == content or later[name][0] != inode, "it was written in place"
    sg.run(*command.split(), env=env)
    scratch = "tmp.", ".sitegraph-"  # These have a name for an instant, in which the kill may come.
    assert {name for name in os.listdir(sg.folder) if not name.startswith(scratch)} == set(earlier)


def test_on_a_full_disk_search_goes_on_and_watch_loses_no_event(sg):
    write_site(sg.folder, {"www/index.html": page(body="road salt"), "p.txt": "salt: salt"})
    sg.crawl("www")
    before = set(os.listdir(sg.folder))
    found = sg.run("search", "site.h5", "salt", **with_room(4096))
    assert "road salt" in found.stdout and "free some space" in found.stderr
    assert set(os.listdir(sg.folder)) == before

    (sg.folder / "watch.ini").write_text("[site a]\nurl = www\npatterns = p.txt\n")
    watch = "watch", "watch.ini", "--once"
    for text in "road salt", "buy a ton of salt today":
        write_site(sg.folder, {"www/index.html": page(body=text)})
        assert "free some space" in sg.fails(*watch, **with_room(4096))
        assert text in [event["text"] for event in sg.table(*watch)]
