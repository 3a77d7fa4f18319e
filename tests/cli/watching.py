"""A watched site that a test can edit, and its monitor."""

import datetime
import zlib

from harness import page, path_of
from servers import Reply

TENDER = "The foundry invites bids for grey iron until 5 May."
EDITED = "The foundry invites bids for grey iron until 19 May."
OTHER = "Nobody expected that iron, grey as it is, would sell so well in Spain."
FOOTER = "Ask our office about grey iron on 555 0100."
TODAY = datetime.date.today()


def paragraphs(*texts):
    return "".join(f"<p>{text}</p>" for text in texts)


def tender_table(closing_dates):
    rows = "".join(f"<tr><td>{name}<td>{date}" for name, date in closing_dates.items())
    return f"<table><tr><th>Tender<th>Closing date{rows}</table>"


def day(from_today):
    return str(TODAY + datetime.timedelta(days=from_today))


class Watched:
    """`pages` maps paths to bodies or Replies. The front page links to `links`."""

    def __init__(self, sg, serve, pages):
        self.sg, self.pages = sg, {"/": "", **pages}
        self.name = "foundry"
        self.links = list(pages)
        self.footer = "Made in Sheffield"
        self.server = serve(self.reply)
        self.set_patterns("iron: grey iron")
        self.configure()

    def reply(self, request):
        body = self.pages.get(request.path)
        if not isinstance(body, str):
            return body(request) if callable(body) else body
        links = "".join(f'<a href="{path}"></a>' for path in self.links if request.path == "/")
        html = page(title=request.path, body=f"{body}{links}<footer>{self.footer}</footer>")
        tag = f'"{zlib.crc32(html.encode())}"'
        if request.headers["If-None-Match"] == tag:
            return Reply(status=304)
        return Reply(html, headers={"ETag": tag, "Content-Type": "text/html; charset=utf-8"})

    def write(self, name, text):
        (self.sg.folder / "new").write_text(text)
        (self.sg.folder / "new").replace(self.sg.folder / name)

    def set_patterns(self, *lines):
        self.write("patterns.txt", "\n".join(lines))

    def configure(self, monitor="", site=""):
        self.write(
            "watch.ini",
            f"[monitor]\npatterns = patterns.txt\n{monitor}\n"
            f"[site {self.name}]\nurl = {self.server.url}\n{site}\n",
        )

    def table(self, option, *more):
        return self.sg.table("watch", "watch.ini", f"--{option}", *more)

    def once(self):
        """The kind and path of each event, sorted. Their rows are kept in `events`."""
        self.events = self.table("once")
        return sorted(f"{event['kind']} {path_of(event['url'])}" for event in self.events)

    def event(self, kind):
        (event,) = (event for event in self.events if event["kind"] == kind)
        return event
