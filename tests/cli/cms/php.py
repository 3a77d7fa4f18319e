"""Running PHP scripts, and PHP's own web server."""

import os
import subprocess

from servers import Daemon


def run_php(*words, env, stdin=""):
    """What the script prints."""
    result = subprocess.run(
        ["php", *words], env={**os.environ, **env}, input=stdin, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


class PageCache:
    """What page_cache.php needs, for the copy in `folder` of an installation's database."""

    def __init__(self, installation, folder):
        pages = installation.with_name(f"{installation.name}.pages")
        pages.mkdir(exist_ok=True)
        self.changes = folder / "database-changes"
        self.changes.touch()
        self.env = {"PAGE_CACHE": pages, "DATABASE_CHANGES": self.changes}

    def note_change(self, *description):
        """From now on, answers are shared only with copies that have had the same changes."""
        with self.changes.open("a") as changes:
            print(*description, file=changes)


class PhpServer(Daemon):
    """Serves `root` through the script `router`, and keeps its logs in `folder`.

    With one worker, it answers one request at a time.
    """

    crawl_options = ("--no-third-party",)  # Real software may load scripts from other hosts.

    def __init__(self, folder, root, router, env, workers=1):
        self.access_log = folder / "access.log"
        self.forget_requests()
        super().__init__(
            ["php", "-d", "opcache.enable_cli=1", "-S", "127.0.0.1:0", "-t", root, router],
            folder / "php.log",
            env={**env, "ACCESS_LOG": self.access_log, "PHP_CLI_SERVER_WORKERS": str(workers)},
        )
        self.origin = self.wait_for_output(r"http://127\.0\.0\.1:\d+")
        self.url = self.origin + "/"

    @property
    def requests(self):
        """The path and query of each request so far."""
        return self.access_log.read_text().splitlines()

    def forget_requests(self):
        self.access_log.write_text("")
