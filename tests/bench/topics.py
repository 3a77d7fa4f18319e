"""Topics for the focused crawl, and the pages that are relevant to each, judged without sitegraph.

A topic is a word of five letters or more. A page is relevant if its text has that very word three
times. A topic qualifies if 50 to 300 pages are relevant, and nine in ten of them lie two clicks or
more from the start. The topics with an even checksum are for tuning; the others are held out.
"""

import html
import random
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

SEED = 8

UNSEEN = re.compile(r"<(script|style)\b.*?</\1>|<!--.*?-->|<wbr>", re.S)
TAG = re.compile(r"<[^>]*>")
WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Topic:
    word: str
    paths: frozenset[str]


def path_of(url: str) -> str:
    return unquote(urlsplit(url).path)


def frequent_words(file: Path) -> list[str]:
    text = html.unescape(TAG.sub(" ", UNSEEN.sub("", file.read_text(errors="replace"))))
    counts = Counter(WORD.findall(text.lower()))
    return [word for word, n in counts.items() if n >= 3 and len(word) >= 5 and word.isalpha()]


def held_out(root: Path, depths: dict[str, int]) -> list[Topic]:
    """In a seeded random order. `depths` has the path of each page."""
    pages = defaultdict(set)
    for path in depths:
        file = root / path[1:]
        for word in frequent_words(file / "index.html" if file.is_dir() else file):
            pages[word].add(path)
    topics = [
        Topic(word, frozenset(paths))
        for word, paths in sorted(pages.items())
        if zlib.crc32(word.encode()) % 2 == 1
        and 50 <= len(paths) <= 300
        and sum(depths[path] >= 2 for path in paths) >= 0.9 * len(paths)
    ]
    random.Random(SEED).shuffle(topics)
    return topics
