"""Fixtures for tests that drive the built binary."""

import fcntl
import os
import shutil
from functools import partial
from pathlib import Path

import pytest

import cms.dokuwiki
import cms.mediawiki
import cms.wordpress
from harness import ROOT, Sitegraph
from servers import Apache, Nginx, Server


def pytest_collection_modifyitems(items):
    """Spreads the slow tests over the first half of the run, so that none is left for the end.

    xdist gives each process a stretch of consecutive tests, so they must not stand together either.
    """
    slow = [item for item in items if item.get_closest_marker("slow")]
    gap = len(items) // (2 * len(slow) + 1) + 1
    items[:] = [item for item in items if item not in slow]
    for number, item in enumerate(slow):
        items.insert(number * gap, item)


@pytest.fixture
def sg(tmp_path):
    """Runs sitegraph in the test's own folder."""
    return Sitegraph(tmp_path)


@pytest.fixture
def serve():
    """Starts web servers on loopback, each from a table of paths or a function."""
    servers = []

    def start(routes, **options):
        servers.append(Server(routes, **options))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def nginx(tmp_path):
    server = Nginx(tmp_path / "nginx")
    yield server
    server.stop()


@pytest.fixture
def apache():
    server = Apache()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def demo_store(tmp_path_factory):
    """The store of datasets/demo-site. Tests must not change it."""
    folder = tmp_path_factory.mktemp("demo")
    Sitegraph(folder).run("crawl", ROOT / "datasets/demo-site", "-o", "demo.h5")
    return folder / "demo.h5"


@pytest.fixture
def shared_data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the public test data is not in ../shared/data")
    return folder


def build_unless_done(parent, name, build):
    folder, done = parent / name, parent / f"{name}.done"
    with open(parent / f"{name}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not done.exists():
            shutil.rmtree(folder, ignore_errors=True)  # What a failed attempt left.
            folder.mkdir()
            build(folder)
            done.touch()
    return folder


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    """Gives the folder `name`, which `build(folder)` fills once for all processes of a test run."""
    base = tmp_path_factory.getbasetemp()
    return partial(build_unless_done, base.parent if "PYTEST_XDIST_WORKER" in os.environ else base)


@pytest.fixture(scope="session")
def install_once(build_once):
    """Like `build_once`, for what owes nothing to sitegraph and so can serve several test runs."""
    shared = os.environ.get("TEST_INSTALLATIONS")
    return partial(build_unless_done, Path(shared).resolve()) if shared else build_once


@pytest.fixture(scope="session")
def start_wordpress(install_once, tmp_path_factory):
    """Starts a WordPress with a server and a database of its own, for use in a `with` block."""

    def start(theme=cms.wordpress.CLASSIC_THEME, permalinks=cms.wordpress.DATED_PERMALINKS):
        if not cms.wordpress.has_theme(theme):
            pytest.skip(f"the WordPress theme {theme} is not installed; Debian 13 lacks it")
        name = f"wordpress-{theme}-{permalinks.encode().hex()}"
        installation = install_once(name, lambda at: cms.wordpress.install(at, theme, permalinks))
        return cms.wordpress.WordPress(installation, tmp_path_factory.mktemp("wordpress"))

    return start


@pytest.fixture(scope="session")
def start_mediawiki(install_once, tmp_path_factory):
    """Starts a MediaWiki with a server and a database of its own, for use in a `with` block."""

    def start():
        installation = install_once("mediawiki-installation", cms.mediawiki.install)
        return cms.mediawiki.MediaWiki(installation, tmp_path_factory.mktemp("mediawiki"))

    return start


@pytest.fixture
def wordpress(start_wordpress):
    with start_wordpress() as site:
        yield site


@pytest.fixture
def wordpress_flat(start_wordpress):
    with start_wordpress(permalinks=cms.wordpress.FLAT_PERMALINKS) as site:
        yield site


@pytest.fixture
def wordpress_blocks(start_wordpress):
    with start_wordpress(theme=cms.wordpress.BLOCK_THEME) as site:
        yield site


@pytest.fixture
def mediawiki(start_mediawiki):
    with start_mediawiki() as site:
        yield site


@pytest.fixture
def dokuwiki(install_once, tmp_path_factory):
    installation = install_once("dokuwiki-installation", cms.dokuwiki.install)
    with cms.dokuwiki.DokuWiki(installation, tmp_path_factory.mktemp("dokuwiki")) as site:
        yield site
