"""MediaWiki as its installer leaves it, with 150 articles on five topics and no robots.txt."""

import shutil
from pathlib import Path

from cms.mediawiki.articles import MAIN_PAGE, TOPIC_BY_TITLE, true_links, xml_dump
from cms.php import PageCache, PhpServer, run_php

HERE = Path(__file__).parent
PROGRAM = Path("/usr/share/mediawiki")


def environment(folder):
    return {"MW_CONFIG_FILE": folder / "LocalSettings.php"}


def install(folder):
    """Leaves the settings and the database in `folder`."""

    def run_script(name, *arguments, stdin=""):
        run_php(PROGRAM / "maintenance" / name, *arguments, env=environment(folder), stdin=stdin)

    run_script(
        "install.php",
        *("--dbtype", "sqlite", "--dbpath", folder / "database", "--confpath", folder),
        *("--scriptpath", "", "--skins", "Vector", "--pass", "test-only-password"),
        *("Field Wiki", "Admin"),
    )
    settings = (folder / "LocalSettings.php").read_text()
    # A copy of the folder must use its own database, and Debian's settings write under /var.
    settings = settings.replace(f'"{folder}', '__DIR__ . "')
    settings = settings.replace('require_once "$IP/includes/PlatformSettings.php";', "")
    (folder / "InstallerSettings.php").write_text(settings)
    shutil.copy(HERE / "LocalSettings.php", folder)

    run_script("importDump.php", "--username-prefix", "", stdin=xml_dump())
    run_script("edit.php", "--user", "Admin", "Main Page", stdin=MAIN_PAGE)
    run_script("runJobs.php")


def path_of_article(title):
    return "/index.php/" + title.replace(" ", "_")


class MediaWiki(PhpServer):
    """Serves a copy of an installation, which it makes in `folder`.

    `articles` maps the path of each article to its topic. `links` has the source and the target of
    the 760 links among them and from `main_page`.
    """

    main_page = path_of_article("Main Page")
    articles = {path_of_article(title): topic for title, topic in TOPIC_BY_TITLE.items()}
    links = {(path_of_article(source), path_of_article(target)) for source, target in true_links()}

    def __init__(self, installation, folder):
        shutil.copytree(installation, folder, dirs_exist_ok=True)
        env = environment(folder) | PageCache(installation, folder).env
        super().__init__(folder, PROGRAM, HERE / "router.php", env)
