"""The text of the wiki: 150 articles on five topics, and a main page."""

import random
from dataclasses import dataclass
from xml.sax.saxutils import escape

TOPICS = ["Birds", "Rivers", "Minerals", "Trees", "Stars"]
NAMES = """Alder Basil Cedar Dune Ember Fern Garnet Heath Iris Jade Kite Lark Moss Nova Opal Pine
    Quill Reed Sage Tarn Umber Vale Wren Xeno Yew Zinc Ash Brook Clay Dale""".split()
WORDS = """is found near the northern coast and was first described in early surveys of region
    where it remains common rare large small bright dark known for its shape colour age origin with
    many several few records""".split()

TOPIC_BY_TITLE = {f"{name} {topic[:-1].lower()}": topic for topic in TOPICS for name in NAMES}
FEATURED = [title for title in TOPIC_BY_TITLE if title.split()[0] in NAMES[:2]]
MAIN_PAGE = "Welcome.\n" + "".join(f"* [[{title}]]\n" for title in FEATURED)


@dataclass
class Article:
    title: str
    targets: list
    text: str


def paragraph(generator, targets):
    sentence = " ".join(generator.choices(WORDS, k=50)).capitalize()
    return f"{sentence}. " + " and ".join(f"[[{target}]]" for target in targets) + "\n"


def articles():
    """Each links to four on its own topic and one on another; some also to a page not written."""
    generator = random.Random(3)
    for number, (title, topic) in enumerate(TOPIC_BY_TITLE.items()):
        related = [t for t in TOPIC_BY_TITLE if TOPIC_BY_TITLE[t] == topic and t != title]
        unrelated = [t for t in TOPIC_BY_TITLE if TOPIC_BY_TITLE[t] != topic]
        targets = [*generator.sample(related, 4), generator.choice(unrelated)]
        parts = [
            paragraph(generator, targets[:1]),
            "== Description ==\n",
            paragraph(generator, targets[1:3]),
            "== History ==\n",
            paragraph(generator, targets[3:]),
            f"[[Wanted {number}]]\n" if number % 15 == 0 else "",
            f"[[Category:{topic}]]\n",
        ]
        yield Article(title, targets, "".join(parts))


def true_links():
    """The titles of the source and the target of each link that the text makes."""
    among_articles = {(a.title, target) for a in articles() for target in a.targets}
    return among_articles | {("Main Page", title) for title in FEATURED}


def revision(month, text):
    return (
        f"<revision><timestamp>2024-{month:02}-01T00:00:00Z</timestamp>"
        "<contributor><username>Admin</username></contributor>"
        f"<model>wikitext</model><format>text/x-wiki</format><text>{escape(text)}</text></revision>"
    )


def xml_dump():
    """Two revisions of each article, so that it has a history and a diff."""
    pages = "".join(
        f"<page><title>{article.title}</title><ns>0</ns>"
        f"{revision(1, article.text + 'Draft.')}{revision(2, article.text)}</page>"
        for article in articles()
    )
    namespace = "http://www.mediawiki.org/xml/export-0.11/"
    return f'<mediawiki xmlns="{namespace}" version="0.11" xml:lang="en">{pages}</mediawiki>'
