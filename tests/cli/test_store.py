"""The store as other programs read it, and stores that are not what they should be."""

import json
import random
import re
import resource
import shutil
import subprocess
from functools import partial

import h5py
import pytest
import scipy.io
import scipy.sparse

from harness import ROOT, Store, path_of


def test_the_python_in_the_manual_reads_the_store(sg, demo_store, monkeypatch):
    shutil.copy(demo_store, sg.folder / "site.h5")
    monkeypatch.chdir(sg.folder)
    names = {}
    for code in re.findall(r"```python\n(.*?)```", (ROOT / "docs/store.md").read_text(), re.DOTALL):
        exec(code, names)

    urls, matrix, file = names["urls"], names["matrix"], names["store"]
    expected = Store(sg, demo_store).edges
    assert {(urls[a], urls[b]): w for (a, b), w in matrix.todok().items()} == expected
    listed = zip(*(file["edges"][name] for name in ("source", "target", "weight")))
    assert {(path_of(urls[a]), path_of(urls[b])): w for a, b, w in listed} == expected
    assert (file["adjacency_dense"][:] == (matrix.toarray() > 0)).all()
    assert list(urls) == ["/", *sorted(urls[1:])]
    assert names["html"] == (ROOT / "datasets/demo-site/index.html").read_bytes()
    assert (file.attrs["format"], file.attrs["format_version"]) == ("sitegraph", 2)


def test_h5dump_reads_every_dataset(demo_store):
    dump = subprocess.run(["h5dump", "-p", demo_store], capture_output=True, check=True, text=True)
    filters = set(re.findall(r"FILTERS \{\s+(.*?)\n\s+\}", dump.stdout, re.DOTALL))
    assert {" ".join(text.split()) for text in filters} == {
        "NONE",
        "PREPROCESSING SHUFFLE COMPRESSION DEFLATE { LEVEL 1 }",
    }


def test_columns_of_many_chunks_are_written_and_read_whole(sg):
    """The weights are all 1 up to the last chunks, so equal chunks precede different ones."""
    rng = random.Random(1)
    edges = [
        (f"/{a:04}", f"/{b:04}", 1 if a < 1400 else rng.randint(1, 3))
        for a in range(0, 2000, 2)
        for b in sorted(rng.sample(range(1, 2000, 2), 210))
    ]
    (sg.folder / "edges").write_text("".join(f"{a} {b} {weight}\n" for a, b, weight in edges))
    sg.run("import", "edges", "-o", "site.h5")
    with h5py.File(sg.folder / "site.h5") as file:
        urls = file["nodes/url"].asstr()[:]
        sources, targets, weights = (
            file["edges/source"],
            file["adjacency/indices"],
            file["adjacency/data"],
        )
        assert list(zip(urls[sources[:]], urls[targets[:]], weights[:])) == edges
        links = file["links/target"][:]
        assert (links == targets[:].repeat(weights[:])).all()
        expected = scipy.sparse.coo_matrix((weights[:], (sources[:], targets[:])), (len(urls),) * 2)

    sg.run("merge", "site.h5", "-o", "copy.h5")
    with h5py.File(sg.folder / "copy.h5") as file:
        assert (file["links/target"][:] == links).all()
    sg.run("export", "site.h5", "-o", "site.mtx")
    exported = scipy.io.mmread(sg.folder / "site.mtx")
    for part in "row", "col", "data":
        assert (getattr(exported, part) == getattr(expected, part)).all()


def test_a_store_that_h5repack_rewrote_reads_the_same(sg, demo_store):
    for filters in "NONE", "GZIP=9":
        command = ["h5repack", "-f", f"links/target,urls/status,adjacency/indices:{filters}"]
        subprocess.run([*command, demo_store, sg.folder / "repacked.h5"], check=True)
        assert sg.table("links", "repacked.h5") == sg.table("links", demo_store)


def test_a_disk_that_fills_within_the_graph_gets_one_line(sg, demo_store):
    sg.run("merge", demo_store, "-o", "site.h5")
    with h5py.File(sg.folder / "site.h5") as file:
        names = ["edges/target", "adjacency/indices", "adjacency/data"]
        places = [file[name].id.get_chunk_info(0).byte_offset for name in names]
    for room in places:
        fill_disk = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (room, room))
        assert "free some" in sg.fails("merge", demo_store, "-o", "site.h5", preexec_fn=fill_disk)


def truncate(path):
    path.write_bytes(path.read_bytes()[:20000])


def make_foreign(path):
    with h5py.File(path, "w") as file:
        file["x"] = [1, 2]


def make_newer(path):
    with h5py.File(path, "r+") as file:
        file.attrs["format_version"] = 99


def refer_elsewhere(path):
    with h5py.File(path, "r+") as file:
        del file["urls"]
        file["urls"] = h5py.ExternalLink("other.h5", "urls")


def point_outside(path):
    with h5py.File(path, "r+") as file:
        file["adjacency/indices"][3] = 1 << 20


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda path: path.unlink(), "No such file"),
        (lambda path: path.write_text(""), "not a sitegraph store"),
        (truncate, "truncated"),
        (point_outside, "damaged"),
        (refer_elsewhere, "other files"),
        (make_foreign, "another program"),
        (make_newer, "version 99"),
    ],
)
def test_a_bad_store_gets_one_line_and_spoils_no_output(sg, demo_store, spoil, cause):
    spoil(shutil.copy(demo_store, sg.folder / "bad.h5"))
    (sg.folder / "map.png").write_text("earlier")
    for command in ["metrics"], ["draw", "-o", "map.png"]:
        message = sg.fails(*command, "bad.h5")
        assert "bad.h5" in message and cause in message
    assert (sg.folder / "map.png").read_text() == "earlier"


def test_damage_inside_a_dataset_is_noticed(sg, demo_store):
    rng = random.Random(1)
    whole = demo_store.read_bytes()
    with h5py.File(demo_store) as file:
        names = ["urls/url", "urls/status", "links/target", "links/texts", "adjacency/indptr"]
        chunks = [file[name].id.get_chunk_info(0) for name in names]
    for chunk in chunks:
        damaged = bytearray(whole)
        damaged[chunk.byte_offset + rng.randrange(chunk.size)] ^= 0x55
        (sg.folder / "bad.h5").write_bytes(damaged)
        assert "damaged" in sg.fails("links", "bad.h5")


def test_a_store_of_format_1_opens_whole(sg):
    """The fixture was written by version 0.1.0, and must never be written again."""
    store = shutil.copy(ROOT / "tests/fixtures/store-1/site.h5", sg.folder)
    expected = json.loads((ROOT / "tests/fixtures/store-1/answers.json").read_text())
    for command, rows in expected.items():
        name, *options = command.split()
        assert sg.table(name, store, *options) == rows
