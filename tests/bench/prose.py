"""The prose of a real site under meaningless addresses, made without sitegraph.

Prose is every block of eight words or more, at most half of them in links, outside code listings
and navigation. A page keeps its title, its prose and the links in it; all else is dropped, and
pages without prose too. Only one long paged list leads to the pages.
"""

import html
import posixpath
import random
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Collection
from urllib.parse import unquote

SEED = 18
MIN_BLOCK_WORDS, MIN_PAGE_WORDS, LIST_LENGTH = 8, 40, 20

NO_PROSE = re.compile(r"<(script|style|pre|nav|header|footer|aside|h[1-6])\b.*?</\1>", re.S)
BLOCK = re.compile(r"</?(?:p|div|li|dd|dt|td|th|tr|ul|ol|dl|table|section|title|body)\b[^>]*>")
LINK = re.compile(r"<a\s[^>]*?href=\"([^\"]*)\"[^>]*>(.*?)</a>", re.S)
TAG = re.compile(r"<[^>]*>")
TITLE = re.compile(r"<title>(.*?)</title>", re.S)

# A piece of HTML without tags, and the path that it links to.
Piece = tuple[str, str | None]
Pair = tuple[str, str]


@dataclass(frozen=True)
class Page:
    title: str
    blocks: list[list[Piece]]


def pieces_of(block: str, path: str) -> list[Piece]:
    parts = LINK.split(block)
    pieces: list[Piece] = [(TAG.sub("", parts[0]), None)]
    for href, anchor, after in zip(parts[1::3], parts[2::3], parts[3::3]):
        name = unquote(html.unescape(href).partition("#")[0])
        target = posixpath.normpath(posixpath.join(posixpath.dirname(path), name)) if name else path
        pieces += [(TAG.sub("", anchor), target), (TAG.sub("", after), None)]
    return pieces


def count_words(pieces: list[Piece]) -> int:
    return sum(len(text.split()) for text, _ in pieces)


def read_page(source: str, path: str) -> Page:
    title = TITLE.search(source)
    body = NO_PROSE.sub("<p>", source[title.end() :] if title else source)
    blocks = [pieces_of(block, path) for block in BLOCK.split(body) if len(block) > 30]
    prose = [
        pieces
        for pieces in blocks
        if (words := count_words(pieces)) >= MIN_BLOCK_WORDS
        and 2 * count_words(pieces[1::2]) <= words
    ]
    return Page(title[1].strip() if title else "", prose)


def read_site(root: Path) -> dict[str, Page]:
    """By path, in a seeded random order."""
    paths = sorted(str(file.relative_to(root)) for file in root.rglob("*.html") if file.is_file())
    random.Random(SEED).shuffle(paths)
    pages = {path: read_page((root / path).read_text(errors="replace"), path) for path in paths}
    return {
        path: page
        for path, page in pages.items()
        if sum(map(count_words, page.blocks)) >= MIN_PAGE_WORDS
    }


def linked_pairs(pages: dict[str, Page]) -> list[Pair]:
    return sorted(
        {
            (path, target)
            for path, page in pages.items()
            for pieces in page.blocks
            for _, target in pieces
            if target is not None and target != path and target in pages
        }
    )


def tenth_of(pairs: list[Pair]) -> set[Pair]:
    return set(random.Random(SEED).sample(pairs, len(pairs) // 10))


def folders_of(paths: Collection[str]) -> dict[str, str]:
    """The authors' folder of each path, at the first level where no folder has four fifths."""
    parts = {path: path.split("/")[:-1] for path in paths}
    for depth in range(1, 10):
        folders = {path: "/".join(names[:depth]) for path, names in parts.items()}
        if max(Counter(folders.values()).values()) < 0.8 * len(paths):
            break
    return folders


def write_list(names: list[str], folder: Path) -> None:
    starts = range(0, len(names), LIST_LENGTH)
    for number, start in enumerate(starts, 1):
        entries = enumerate(names[start : start + LIST_LENGTH], start + 1)
        items = "".join(f'<li><a href="{name}">{n}</a>' for n, name in entries)
        more = f'<a href="list-{number + 1}.html">Next</a>' if start != starts[-1] else ""
        (folder / (f"list-{number}.html" if start else "index.html")).write_text(
            f"<!DOCTYPE html><title>All pages</title><ul>{items}</ul>{more}"
        )


def write_site(
    pages: dict[str, Page], folder: Path, unlinked: Collection[Pair] = ()
) -> dict[str, str]:
    """Returns the original path of each file name. The `unlinked` pairs become plain text."""
    folder.mkdir(parents=True)
    numbers = random.Random(SEED).sample(range(16**7), len(pages))
    names = {path: f"p{number:07x}.html" for path, number in zip(pages, numbers)}

    def markup(path: str, text: str, target: str | None) -> str:
        is_link = target in names and target != path and (path, target) not in unlinked
        return f'<a href="{names[target]}">{text}</a>' if target and is_link else text

    for path, page in pages.items():
        body = "".join(
            f"<p>{''.join(markup(path, *piece) for piece in pieces)}</p>\n"
            for pieces in page.blocks
        )
        (folder / names[path]).write_text(
            f"<!DOCTYPE html><meta charset=utf-8><title>{page.title}</title>\n{body}"
        )
    write_list([*names.values()], folder)
    return {name: path for path, name in names.items()}
