"""Real JavaScript applications, built from tests/apps/, and the graphs that they are known to have.

Each of react, vue, docsify, vitepress and lit fills a folder and returns an App. The known answers
follow from the generated content and the applications' sources, not from any crawl."""

import fcntl
import hashlib
import json
import random
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parents[2]
SOURCES = ROOT / "tests/apps"
MODULES = SOURCES / "node_modules"
BUILDS = SOURCES / "build"

WORDS = """alder apple barley basket beech bramble bridge brook butter candle cellar cherry clover
copper cottage cricket daisy dawn ember fern field finch flint frost garden ginger granite harvest
hazel heather heron honey ivy kettle ladder lantern lark linen maple meadow mill moss nettle oak
orchard otter pebble pepper plough plum pond poppy quarry rain raven reed river robin saddle sage
shepherd slate sparrow spring stone stream thistle thyme timber valley walnut wheat willow wren
""".split()

LISTED = 5  # How many articles an application's list shows. Only links lead to the others.

Links = dict[str, list[str]]


@dataclass
class App:
    """Addresses are paths, with the route if it is a hash route: "/#/about". The route "#/" is
    the start page, "/"."""

    folder: Path
    links: Links  # What each page links to, as it is written.
    locations: str  # The nginx directives that the framework's manual asks for.
    start: str = "/"
    redirects: dict[str, str] = field(default_factory=dict)
    aliases: dict[str, str] = field(default_factory=dict)  # A second route to a page.

    @property
    def pages(self) -> set[str]:
        return set(self.links)

    def _resolved_links(self) -> set[tuple[str, str]]:
        leads_to = self.redirects | self.aliases
        return {(page, leads_to.get(to, to)) for page in self.links for to in self.links[page]}

    @property
    def edges(self) -> set[tuple[str, str]]:
        return {
            (page, to) for page, to in self._resolved_links() if to in self.links and to != page
        }

    @property
    def broken_links(self) -> set[tuple[str, str]]:
        return {(page, to) for page, to in self._resolved_links() if to not in self.links}

    @property
    def broken(self) -> set[str]:
        return {to for _, to in self.broken_links}

    def nginx_server(self, port: int) -> str:
        """A block for Nginx.start."""
        return f"""server {{
            listen 127.0.0.1:{port}; root "{self.folder}"; include /etc/nginx/mime.types;
            {self.locations}
        }}"""


@dataclass
class Article:
    address: str
    title: str
    text: str
    links: list[str]


def write_articles(count: int, pattern: str) -> list[Article]:
    """A binary tree from the first article, with one more link each at random."""
    generator = random.Random(pattern)
    articles = []
    for number in range(1, count + 1):
        targets = {2 * number, 2 * number + 1, generator.randint(1, count)} - {number}
        sentences = (" ".join(generator.sample(WORDS, 10)).capitalize() + "." for _ in range(8))
        articles.append(
            Article(
                pattern.format(number),
                f"{' and '.join(generator.sample(WORDS, 2)).capitalize()} {number}",
                " ".join(sentences),
                [pattern.format(target) for target in sorted(targets) if target <= count],
            )
        )
    return articles


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def labelled(addresses: list[str], articles: list[Article]) -> list[dict[str, str]]:
    titles = {article.address: article.title for article in articles}
    return [{"to": to, "label": titles.get(to, "See also")} for to in addresses]


def write_api(folder: Path, articles: list[Article]) -> list[str]:
    """Returns the addresses of the articles that are listed."""
    for article in articles:
        links = labelled(article.links, articles)
        content = {"title": article.title, "text": article.text, "links": links}
        write(folder / f"api{article.address}.json", json.dumps(content))
    listed = [article.address for article in articles[:LISTED]]
    write(folder / "api/latest.json", json.dumps(labelled(listed, articles)))
    return listed


def write_markdown(folder: Path, articles: list[Article]) -> None:
    for article in articles:
        items = "".join(f"- [{x['label']}]({x['to']})\n" for x in labelled(article.links, articles))
        name = article.address[1:] + ("index.md" if article.address.endswith("/") else ".md")
        write(folder / name, f"# {article.title}\n\n{article.text}\n\n## Read on\n\n{items}")


def links_of(articles: list[Article]) -> Links:
    return {article.address: article.links for article in articles}


def with_menu(menu: list[str], links: Links) -> Links:
    return {page: menu + targets for page, targets in links.items()}


def renamed(links: Links, name: Callable[[str], str]) -> Links:
    return {name(page): [name(to) for to in targets] for page, targets in links.items()}


def hash_route(route: str) -> str:
    return "/" if route == "/" else f"/#{route}"


def run(*command: object) -> None:
    result = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if result.returncode != 0:
        raise RuntimeError(result.stdout + result.stderr)


def copy_build(name: str, build: Callable[[Path, Path], None], folder: Path) -> None:
    """Copies what `build(source, output)` makes of a copy of an application's sources. It is kept
    until they, the modules or this file change."""
    inputs = [SOURCES / "package-lock.json", Path(__file__), *sorted((SOURCES / name).rglob("*"))]
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs if path.is_file()))
    output = BUILDS / name / digest.hexdigest()[:16]
    BUILDS.mkdir(exist_ok=True)
    with open(BUILDS / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not output.exists():
            install = 'source "$1"; install_node_modules "$2"'
            run("bash", "-c", install, "bash", ROOT / "scripts/common.sh", SOURCES)
            shutil.rmtree(output.parent, ignore_errors=True)
            source, unfinished = output.with_name("source"), output.with_name("unfinished")
            shutil.copytree(SOURCES / name, source)
            build(source, unfinished)
            unfinished.rename(output)
            shutil.rmtree(source)
        shutil.copytree(output, folder, dirs_exist_ok=True)


def build_with_vite(source: Path, output: Path) -> None:
    run(MODULES / ".bin/vite", "build", source, "--outDir", output)


FALLBACK = "location / { try_files $uri $uri/ /index.html; } location /api/ { }"


def react(folder: Path, article_count: int = 10) -> App:
    """React Router with loaders, a lazy route, a redirect by <Navigate> and a "*" route. It has
    five pages besides the articles. One link leads to a missing article, and one to no route."""
    copy_build("react", build_with_vite, folder)
    articles = write_articles(article_count, "/articles/{}")
    articles[1].links.append(f"/articles/{article_count + 1}")
    articles[-1].links.append("/newsletter")
    links: Links = links_of(articles) | {
        "/": [],
        "/articles": write_api(folder, articles),
        "/about": ["/help/contact"],
        "/help/faq": ["/help/contact"],
        "/help/contact": [],
    }
    menu = ["/", "/articles", "/about", "/help"]
    return App(folder, with_menu(menu, links), FALLBACK, redirects={"/help": "/help/faq"})


def vue(folder: Path) -> App:
    """Vue Router in hash mode, with nested routes, a redirect, an alias and a catch-all route,
    to which one link leads."""
    copy_build("vue", build_with_vite, folder)
    products = write_articles(10, "/products/{}")
    products[-1].links.append("/offers")
    links: Links = links_of(products) | {
        "/": ["/catalogue", "/who-we-are"],
        "/products": write_api(folder, products),
        "/about": [],
    }
    return App(
        folder,
        renamed(with_menu(["/", "/products", "/about"], links), hash_route),
        "",
        redirects={"/#/catalogue": "/#/products"},
        aliases={"/#/who-we-are": "/#/about"},
    )


def docsify(folder: Path) -> App:
    """Markdown that is fetched and shown under hash routes. Each heading links to itself, as
    "#/chapters/1?id=read-on", which is no other page. One link leads to a missing file."""

    def build(source: Path, output: Path) -> None:
        shutil.copytree(source, output)
        for name in ("docsify.min.js", "themes/pure.css"):
            shutil.copy(MODULES / "docsify/lib" / name, output)

    copy_build("docsify", build, folder)
    chapters = write_articles(12, "/chapters/{}")
    chapters[-1].links.append("/chapters/appendix")
    write_markdown(folder, chapters)
    write(folder / "README.md", "# Handbook\n\nAll that a new member of the club should know.\n")
    listed = chapters[:LISTED]
    write(folder / "_sidebar.md", "".join(f"- [{c.title}]({c.address})\n" for c in listed))
    menu = ["/", *(chapter.address for chapter in listed)]
    return App(folder, renamed(with_menu(menu, links_of(chapters) | {"/": []}), hash_route), "")


def vitepress(folder: Path) -> App:
    """Pre-rendered pages that hydrate, under /repo/, with clean URLs: /repo/contact is the file
    contact.html. No link is broken."""
    trails = write_articles(10, "/guide/trail-{}")
    listed = [trail.address for trail in trails[:LISTED]]
    pages = trails + [
        Article("/", "Trail Guide", "Walks in the hills, for an hour or a day.", listed[:1]),
        Article("/guide/", "All trails", "Begin with one of these easy walks.", listed),
        Article(
            "/contact", "Contact", "Tell the warden of any fallen tree or broken stile.", ["/"]
        ),
    ]

    def build(source: Path, output: Path) -> None:
        write_markdown(source, pages)
        run(MODULES / ".bin/vitepress", "build", source, "--outDir", output)

    copy_build("vitepress", build, folder)
    links = with_menu(["/", "/guide/", "/contact"], links_of(pages))
    locations = """location /repo/ { rewrite ^/repo(/.*) $1 break; try_files $uri $uri.html
        ${uri}index.html =404; error_page 404 /repo/404.html; } location / { return 404; }"""
    return App(folder, renamed(links, lambda path: f"/repo{path}"), locations, start="/repo/")


def lit(folder: Path) -> App:
    """Web components: the content is in an open shadow root, and the menu in a closed one. One
    link leads to no route."""
    copy_build("lit", build_with_vite, folder)
    recipes = write_articles(10, "/recipes/{}")
    recipes[-1].links.append("/shopping-list")
    links: Links = links_of(recipes) | {
        "/": [],
        "/recipes": write_api(folder, recipes),
        "/about": [],
    }
    return App(folder, with_menu(["/", "/recipes", "/about"], links), FALLBACK)


ALL: dict[str, Callable[[Path], App]] = {
    "react": react,
    "vue": vue,
    "docsify": docsify,
    "vitepress": vitepress,
    "lit": lit,
}
