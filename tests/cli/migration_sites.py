"""Small sites of distinct prose, for the tests of diff and whatif."""

import http.client
import random

from harness import path_of


def prose(seed, words=60):
    chance = random.Random(seed)
    return " ".join("".join(chance.choices("aeioubdklmnprst", k=6)) for _ in range(words))


def article(name, *links, text=None, head="", frame="{}"):
    anchors = "".join(f'<a href="{link}"></a>' for link in links)
    body = frame.format(f"<p>{text or prose(name)}</p>{anchors}")
    return f"<!doctype html><title>{name}</title>{head}<body>{body}"


def site_of(**links):
    """Routes for a site with a page /NAME for each keyword, of which `home` is the root."""
    return {
        "/"
        if name == "home"
        else f"/{name}": article(
            name, *("/" if link == "home" else f"/{link}" for link in targets.split())
        )
        for name, targets in links.items()
    }


def changes(rows, *kinds):
    """(change, old path, new path) of the rows of these kinds, or of all."""
    return {
        (row["change"], *(row[key] and path_of(row[key]) for key in ("old_url", "new_url")))
        for row in rows
        if not kinds or row["change"] in kinds
    }


def ask(port, path):
    """The status of a request, and the path that it is redirected to."""
    connection = http.client.HTTPConnection("127.0.0.1", port)
    connection.request("GET", path)
    response = connection.getresponse()
    connection.close()
    location = response.getheader("Location")
    return response.status, location and path_of(location)


def start_with_rules(server, rules, place):
    """Starts a server that answers 404 where no rule fires."""
    if place == "nginx":
        server.start(
            f"server {{ listen 127.0.0.1:{server.port}; {rules} location / {{ return 404; }} }}"
        )
    elif place == ".htaccess":
        (server.root / ".htaccess").write_text(rules)
        server.start()
    else:
        server.start(f"<VirtualHost *>\n{rules}\n</VirtualHost>")
