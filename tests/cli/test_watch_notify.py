"""Events reach real servers and programs, each from an outbox of its own."""

import base64
import email
import email.header
import email.policy
import html
import json
import re
import socketserver
import ssl
import threading

import pytest

from harness import wait_for
from servers import Reply, in_turn
from watching import EDITED, TENDER, Watched, paragraphs


class Smtp(socketserver.StreamRequestHandler):
    def say(self, *lines):
        self.request.sendall("".join(f"{line}\r\n" for line in lines).encode())

    def handle(self):
        self.say("220 ready")
        while line := self.rfile.readline().decode().strip():
            self.server.commands.append(line)
            if line.startswith("EHLO"):
                self.say("250-hello", "250-STARTTLS", "250 AUTH PLAIN")
            elif line == "STARTTLS":
                self.say("220 go ahead")
                self.request = self.server.tls.wrap_socket(self.request, server_side=True)
                self.rfile = self.request.makefile("rb")
            elif line == "AUTH PLAIN":
                self.say("334 ")
                self.server.account = base64.b64decode(self.rfile.readline())
                self.say("235 welcome")
            elif line == "DATA":
                self.say("354 go ahead")
                raw = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.mails.append(email.message_from_bytes(raw, policy=email.policy.SMTP))
                self.say("554 5.7.1 Spam" if b"casino" in raw else "250 taken")
            elif line.startswith("RCPT"):
                self.say(self.server.refusals.get(line.split("<")[1].split("@")[0], "250 fine"))
            else:
                self.say("250 fine")


@pytest.fixture
def smtp(nginx):
    nginx.certify("localhost")
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Smtp) as server:
        server.commands, server.mails, server.certificate = [], [], nginx.certificate
        server.refusals = {}
        server.handle_error = lambda *failed_handshake: None
        server.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        server.tls.load_cert_chain(nginx.certificate, nginx.folder / "key.pem")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def site(sg, serve):
    return Watched(sg, serve, {"/a": TENDER})


def kinds(message):
    return [event["kind"] for event in json.loads(message)["events"]]


def test_an_undelivered_event_survives_a_restart(sg, serve, site):
    hook = serve({"/": in_turn(Reply(status=500), "thanks")})
    site.configure(f"webhook = {hook.url}\ncommand = tee -a got\nnotify = match-new, match-changed")
    assert "the server answered 500" in sg.run("watch", "watch.ini", "--once").stderr
    assert site.table("status")[0]["undelivered"] == 1
    site.pages["/a"] = EDITED
    site.once()
    site.once()
    for messages in [r.body for r in hook.requests[1:]], (
        sg.folder / "got"
    ).read_text().splitlines():
        assert sum(map(kinds, messages), []) == ["match-new", "match-changed"]
    assert json.loads(hook.requests[0].body)["text"] == "foundry: 1 new match"
    assert site.table("status")[0]["undelivered"] == 0


def test_a_running_watcher_tries_again(sg, serve, site):
    hook = serve({"/": in_turn(Reply(status=302), "thanks")})
    site.configure(f"webhook = {hook.url}")
    with sg.start("watch", "watch.ini") as watcher:
        try:
            wait_for(lambda: len(hook.requests) >= 2)
        finally:
            watcher.terminate()
    assert hook.requests[0].body == hook.requests[1].body


def test_a_hung_command_is_ended_and_text_stays_text(sg, site):
    text = site.pages["/a"] = "grey iron; $(touch made) `touch made` \"'"
    site.configure("command = sleep 60\nnotify-timeout = 1s")
    assert "sleep did not finish within 1 s" in sg.run("watch", "watch.ini", "--once").stderr
    site.configure("command = tee '$HOME # got'  # as it stands")
    assert site.once() == []
    assert json.loads((sg.folder / "$HOME # got").read_text())["events"][0]["text"] == text
    assert not (sg.folder / "made").exists()


def test_mail_goes_over_tls_that_is_verified_if_a_certificate_is_given(sg, site, smtp):
    site.pages["/a"] = "Żeliwo, grey iron&#13;&#10;.&#13;&#10;Bcc: other@example.org"
    site.name = "odlewnia żeliwa"
    settings = (
        "email = anna@example.org, jan@example.org\nsmtp-user = anna:s3cret\n"
        f"smtp = smtp://localhost:{smtp.server_address[1]}"
    )
    site.configure(f"{settings}\nnotify-ca-file = /etc/ssl/certs/ca-certificates.crt")
    assert "certificate" in sg.run("watch", "watch.ini", "--once").stderr
    assert [command.split()[0] for command in smtp.commands] == ["EHLO", "STARTTLS"] * 2

    site.configure(f"{settings}\nnotify-ca-file = {smtp.certificate}")
    assert sg.run("watch", "watch.ini", "--once").stderr == ""
    mail, copy = smtp.mails
    assert mail["Message-ID"] == copy["Message-ID"]
    assert smtp.account.endswith(b"anna\0s3cret")
    assert [c for c in smtp.commands if c.startswith("RCPT")] == [
        "RCPT TO:<anna@example.org>",
        "RCPT TO:<jan@example.org>",
    ]
    assert (mail["Subject"], mail["Bcc"]) == ("odlewnia żeliwa: 1 new match", None)
    assert "Żeliwo, grey iron . Bcc: other@example.org" in mail.get_body().get_content()


def test_a_bad_recipient_or_text_does_not_stop_the_other_mail(sg, site, smtp):
    """The server is on this machine, so its self-signed certificate will do."""

    def send(recipients):
        site.configure(f"email = {recipients}\nsmtp = smtp://127.0.0.1:{smtp.server_address[1]}")
        smtp.commands.clear()
        return sg.run("watch", "watch.ini", "--once").stderr

    smtp.refusals.update(gone="550 5.1.1 No such user", grey="450 4.2.0 Greylisted")
    warnings = send("gone@a.test, grey@a.test, anna@a.test")
    assert re.search("gone@a.test refused 1 event.*No such user", warnings)
    assert re.search("grey@a.test: the events are kept.*Greylisted", warnings)
    assert "STARTTLS" in smtp.commands
    assert len(smtp.mails) == 1
    assert send("gone@a.test, gray@a.test, anna@a.test") == ""
    assert [c for c in smtp.commands if c.startswith("RCPT")] == ["RCPT TO:<gray@a.test>"]

    site.pages["/a"] = paragraphs(TENDER, "Win grey iron at our casino")
    assert "got the link" in send("anna@a.test")
    assert site.server.url + "a" in smtp.mails[-1].get_body().get_content()


def test_large_and_refused_messages_block_nothing(sg, serve, site):
    taken = []

    def receive(request):
        events = json.loads(request.body)["events"]
        if len(request.body) > 6000:
            return Reply(status=413)
        if b"/refused" in request.body:
            return Reply(status=400)
        if b"DROP TABLE" in request.body:
            return Reply(status=403)
        taken.extend(events)
        return "thanks"

    hook = serve(receive)
    lots = [f"Lot {n} is grey iron" for n in range(80)]
    site.pages["/a"] = paragraphs("grey iron " * 900, "grey iron; DROP TABLE", *lots)
    site.pages["/refused"] = "Some grey iron"
    site.links.insert(0, "/refused")
    site.configure(f"webhook = {hook.url}")
    assert "webhook refused 3 events" in sg.run("watch", "watch.ini", "--once").stderr
    assert max(len(request.body) for request in hook.requests) <= 16000
    assert [event["text"] for event in taken] == ["grey iron " * 30 + "…", "…", *lots]
    (status,) = site.table("status")
    assert (status["undelivered"], status["refused"]) == (0, 3)
    assert site.table("events")[-1]["refused"] == "webhook: the server answered 400"


def test_a_wrong_address_keeps_its_events_and_a_rate_limit_is_awaited(sg, serve, site):
    limited = Reply(status=429, headers={"Retry-After": "1"})
    hook = serve({"/old": Reply("invalid_token", 403), "/new": in_turn(limited, "ok")})
    site.configure(f"slack = {hook.url}old")
    assert "answered 403 invalid_token" in sg.run("watch", "watch.ini", "--once").stderr
    site.configure(f"slack = {hook.url}new")
    assert sg.run("watch", "watch.ini", "--once").stderr == ""
    first, second = hook.requests[-2:]
    assert second.time - first.time >= 1
    assert TENDER in json.loads(second.body)["text"]


# Each stand-in checks a request by the service's documentation, and returns what a reader sees.


def slack(request):
    message = json.loads(request.body)
    assert message["mrkdwn"] is False and not message.get("link_names")
    assert len(message["text"]) <= 4000 and not re.search("[<>]", message["text"])
    return message["text"].replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def discord(request):
    message = json.loads(request.body)
    embeds = message["embeds"]
    assert message["allowed_mentions"] == {"parse": []}
    assert len(message["content"]) <= 2000 and len(embeds) <= 10
    assert all(len(e["author"]["name"]) <= 256 and len(e["description"]) <= 4096 for e in embeds)
    assert sum(len(e["author"]["name"] + e["description"]) for e in embeds) <= 6000
    text = "\n".join(embed["description"] for embed in embeds)
    assert not re.search(r"[][*_~`|<>@#]", re.sub(r"\\.|<http[^ >]+>", "", text))
    return re.sub(r"\\(\W|_)", r"\1", text)


def teams(request):
    message = json.loads(request.body)
    (attachment,) = message["attachments"]
    card = attachment["content"]
    assert (message["type"], card["type"]) == ("message", "AdaptiveCard")
    assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
    assert len(request.body.decode().encode("utf-16")) <= 28000 and "msteams" not in card
    assert {element["type"] for element in card["body"]} == {"RichTextBlock", "ActionSet"}
    parts = [part for one in card["body"] for part in one.get("inlines") or one["actions"]]
    return "\n".join(part["text" if part["type"] == "TextRun" else "url"] for part in parts)


def ntfy(request):
    title = str(email.header.make_header(email.header.decode_header(request.headers["Title"])))
    assert title.startswith("żeliwo: ") and request.headers["Click"].endswith("/a")
    assert len(request.body) < 4096 and "markdown" not in str(request.headers).lower()
    return request.body.decode()


def test_chat_services_get_the_text_and_the_link_as_plain_text(sg, serve, site):
    services = {"/slack": slack, "/discord": discord, "/teams": teams, "/ntfy": ntfy}
    hook = serve(dict.fromkeys(services, "ok"))
    hostile = "Grey iron <!channel> <@U1> @everyone *b* `c` [d](https://e.test) <at>f</at> &lt;"
    lots = [f"Lot {n} is żeliwo, or grey iron" for n in range(80)]
    long = "Grey iron " + "ż." * 3000
    site.pages["/a"] = paragraphs(html.escape(hostile), *lots, f"{long} until May")
    site.name = "żeliwo"
    site.configure("\n".join(f"{path[1:]} = {hook.origin}{path}" for path in services))
    site.once()
    site.pages["/a"] = site.pages["/a"].replace("May", "June")
    site.once()
    for path, read in services.items():
        seen = [read(request) for request in hook.requests if request.path == path]
        assert all(site.server.url + "a" in message for message in seen)
        assert [lot for lot in [hostile, *lots] if "".join(seen).count(lot) != 1] == []
        assert re.search("Was: ….* until May\nNow: ….* until June", seen[-1])
