"""DokuWiki, open to all editors, with the MediaWiki's 150 articles in five namespaces."""

import os
import re
import shutil
from pathlib import Path

from cms.mediawiki.articles import MAIN_PAGE, TOPIC_BY_TITLE, articles, true_links
from cms.php import PhpServer, run_php

HERE = Path(__file__).parent
PROGRAM = Path("/usr/share/dokuwiki")
DATA_FOLDERS = "attic cache index locks log media media_attic media_meta meta pages tmp".split()


def id_of(title):
    name = title.lower().replace(" ", "_")
    return f"{TOPIC_BY_TITLE.get(title, 'wanted').lower()}:{name}"


def markup_of(title, wikitext):
    text = re.sub(r"\[\[Category:.*\]\]", "", wikitext)
    text = re.sub(r"\[\[(.*?)\]\]", lambda link: f"[[{id_of(link[1])}|{link[1]}]]", text)
    return f"====== {title} ======\n{text}"


def install(folder):
    """Leaves the settings and the data in `folder`."""
    for name in DATA_FOLDERS:
        (folder / "data" / name).mkdir(parents=True)
    shutil.copy(HERE / "local.php", folder)
    (folder / "acl.auth.php").write_text("* @ALL 8\n")
    (folder / "users.auth.php").write_text("")
    texts = {id_of(article.title): markup_of(article.title, article.text) for article in articles()}
    texts["start"] = markup_of("Field Wiki", MAIN_PAGE)
    for page, text in texts.items():
        file = folder / "data/pages" / (page.replace(":", "/") + ".txt")
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
        os.utime(file, (1700000000, 1700000000))
    run_php(HERE / "revise.php", *texts, env={"WIKI_FOLDER": folder, "PROGRAM": PROGRAM})


def path_of_article(title):
    return "/doku.php?id=" + ("start" if title == "Main Page" else id_of(title))


class DokuWiki(PhpServer):
    """Serves a copy of an installation, which it makes in `folder`.

    `articles` and `links` are as in MediaWiki. `locks` lists the pages that are locked for editing.
    """

    main_page = path_of_article("Main Page")
    articles = {path_of_article(title): topic for title, topic in TOPIC_BY_TITLE.items()}
    links = {(path_of_article(source), path_of_article(target)) for source, target in true_links()}

    def __init__(self, installation, folder):
        shutil.copytree(installation, folder, dirs_exist_ok=True)
        self.folder = folder
        # One worker: the wiki rewrites its cache files in place, so others may read them empty.
        super().__init__(folder, PROGRAM, HERE / "router.php", {"WIKI_FOLDER": folder})

    def mark_all_noindex(self):
        """As the wiki itself does by default while its pages are new."""
        with open(self.folder / "local.php", "a") as settings:
            settings.write("$conf['indexdelay'] = 24 * 3600;\n")

    @property
    def locks(self):
        return list((self.folder / "data/locks").glob("*.lock"))
