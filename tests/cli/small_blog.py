"""A blog with flat addresses whose software is no real one, and what tests ask of such sites."""

import random

from harness import page, path_of

TOPICS = ["Pumps", "Valves", "Pipes"]
AUTHORS = ["Ann", "Bob", "Cyd", "Dee"]


def link(path, text):
    return f'<a href="{path}">{text}</a> '


def prose(generator):
    return "<p>" + " ".join(f"w{generator.randrange(5000)}" for _ in range(40)) + "</p>"


def column_of(sg, name, store="site.h5", *options):
    rows = sg.table("pages", store, "--columns", f"url,{name}", *options)
    return {path_of(row["url"]): row[name] for row in rows}


def roles_of(sg, store="site.h5"):
    return column_of(sg, "role", store)


class Blog:
    """36 posts, listed in full and four to a page: all together, by topic and by author.

    Each post links to its topic, its author and an earlier post on its topic. Every page has a
    menu of the topics, in no element that marks it as one.
    """

    def __init__(self, topics="/category/{}/", authors="/author/{}/"):
        generator = random.Random(1)
        self.topic_of = {f"/post-{n}/": TOPICS[n % 3] for n in range(36)}
        self.titles = {path: f"Story {path.strip('/')}" for path in self.topic_of}
        self.texts = {path: prose(generator) for path in self.topic_of}
        addresses = {name: topics.format(name.lower()) for name in TOPICS}
        addresses |= {name: authors.format(name.lower()) for name in AUTHORS}
        self.menu = link("/", "Home") + link("/blog/", "Blog")
        self.menu += "".join(link(addresses[name], name) for name in TOPICS)
        self.routes = {"/": page(title="Acme", body=self.menu)}
        posts = list(self.topic_of)
        for n, path in enumerate(posts):
            terms = "".join(link(addresses[name], name) for name in (AUTHORS[n % 4], TOPICS[n % 3]))
            body = self.menu + self.texts[path] + terms + link(posts[n - 3], f"see {n}")
            self.routes[path] = page(title=self.titles[path], body=body)
        self.add_listing("/blog/", "Blog", posts)
        for names in (TOPICS, AUTHORS):
            for n, name in enumerate(names):
                self.add_listing(addresses[name], name, posts[n :: len(names)])

    def add_listing(self, path, name, posts):
        paths = [path, *(f"{path}page/{n + 1}/" for n in range(1, (len(posts) + 3) // 4))]
        for n, at in enumerate(paths):
            items = posts[4 * n : 4 * n + 4]
            body = "".join(f"<h2>{link(p, self.titles[p])}</h2>{self.texts[p]}" for p in items)
            body += "".join(link(later, "Older") for later in paths[n + 1 : n + 2])
            self.routes[at] = page(title=f"{name} | Acme", body=self.menu + body)
