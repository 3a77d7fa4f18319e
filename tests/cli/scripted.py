"""Pages with scripts, for the tests of rendering."""

import json

from harness import page, path_of
from servers import Reply

PROSE = "The foundry pours grey iron in sand moulds, and machines each casting in house. " * 4


def script(code, **reply):
    return Reply(code, headers={"Content-Type": "text/javascript"}, **reply)


def data(value, **reply):
    return Reply(json.dumps(value), headers={"Content-Type": "application/json"}, **reply)


# `show(text, ...links)` fills the page.
SHOW = """const anchors = (links) => links.map((to) => `<a href="${to}">${to}</a> `).join("");
const show = (text, ...links) => { root.innerHTML = `<p>${text}</p>` + anchors(links); };"""


def shell(code, title="App"):
    """An application's empty page."""
    return page(title=title, body=f'<div id="root"></div><script>{SHOW}{code}</script>')


def article(name, *links, code=None):
    """A page that the server has rendered, with a script if there is `code`."""
    scripts = "" if code is None else f'<div id="root"></div><script>{SHOW}{code}</script>'
    return page(*links, title=name, body=f"<h1>{name}</h1><p>{name} {PROSE}</p>{scripts}")


def column(store, name):
    rows = store.sg.table("pages", store.path, "--columns", f"url,{name}")
    return {path_of(row["url"]): row[name] for row in rows}


def rendered(store):
    return {path for path, is_rendered in column(store, "rendered").items() if is_rendered}
