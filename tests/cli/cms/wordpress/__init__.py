"""WordPress with 249 posts in six categories, 13 pages and seven planted faults."""

import json
import shutil
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cms.php import PageCache, PhpServer, run_php
from servers import Daemon

HERE = Path(__file__).parent
CLASSIC_THEME = "twentytwentyone"
BLOCK_THEME = "twentytwentythree"
DATED_PERMALINKS = "/%year%/%monthnum%/%day%/%postname%/"
FLAT_PERMALINKS = "/%postname%/"


def has_theme(theme):
    return Path("/usr/share/wordpress/wp-content/themes", theme).is_dir()


@contextmanager
def database(folder):
    """Runs MariaDB on the data in `folder`. Gives the environment in which WordPress finds it."""
    # The path of a socket must be shorter than that of a test's folder may be.
    with tempfile.TemporaryDirectory() as short_folder:
        socket = f"{short_folder}/socket"
        command = [
            *"/usr/sbin/mariadbd --no-defaults --skip-networking --skip-grant-tables".split(),
            *"--skip-innodb --default-storage-engine=MyISAM".split(),  # It starts at once.
            "--user=root",  # Only root needs this, and for others it has no effect.
            f"--datadir={folder / 'database'}",
            f"--socket={socket}",
        ]
        with Daemon(command, folder / "database.log") as server:
            server.wait_for_output("ready for connections")
            yield {"DATABASE_SOCKET": socket}


def run_script(name, root, env, *arguments):
    return run_php(HERE / name, *arguments, env={**env, "WORDPRESS_ROOT": root})


def install(folder, theme, permalinks):
    """Leaves the program, its database and the known answers in `folder`."""
    root = folder / "www"
    shutil.copytree("/usr/share/wordpress", root, ignore=shutil.ignore_patterns(".htaccess"))
    shutil.copy(HERE / "wp-config.php", root)
    (root / "wp-content/mu-plugins").mkdir()
    shutil.copy(HERE / "plugin.php", root / "wp-content/mu-plugins")
    (folder / "database/wordpress").mkdir(parents=True)
    with database(folder) as env:
        run_script("install.php", root, env, theme, permalinks)
        (folder / "answers.json").write_text(run_script("fill.php", root, env))
        run_script("flush_rules.php", root, env)


class WordPress(PhpServer):
    """Serves an installation, from a copy of its database in `folder`.

    `posts` maps the path of each post to the name of its category, `pages` lists the paths of the
    other pages, and `faults` maps the name of each planted fault to its path or paths.
    """

    def __init__(self, installation, folder):
        self.root = installation / "www"
        answers = json.loads((installation / "answers.json").read_text())
        self.posts, self.pages, self.faults = answers["posts"], answers["pages"], answers["faults"]
        shutil.copytree(installation / "database", folder / "database")
        self.cache = PageCache(installation, folder)
        with ExitStack() as started:
            self.env = started.enter_context(database(folder))
            env = self.env | self.cache.env
            super().__init__(folder, self.root, HERE / "router.php", env, workers=4)
            self.stop_database = started.pop_all().close

    def change(self, script, *arguments):
        """Runs a script that writes to the database, and returns what it prints."""
        self.cache.note_change(script, *arguments)
        return run_script(script, self.root, self.env, *arguments)

    def relaunch(self, permalinks="/%category%/%postname%/"):
        """Changes the permalinks, merges Climbing into Hiking and deletes 12 posts.

        Returns the new path of each post and attachment by its old one, or None if it is deleted.
        """
        moves = json.loads(self.change("relaunch.php", permalinks))
        self.change("flush_rules.php")
        return moves

    def write_htaccess(self, path):
        """Has WordPress add its own rules for Apache to the file, or renew them there."""
        run_script("write_htaccess.php", self.root, self.env, path)

    def stop(self):
        super().stop()
        self.stop_database()
