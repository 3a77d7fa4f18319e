"""Events reach real servers and programs, each from an outbox of its own."""

import base64
import email
import email.policy
import json
import socketserver
import ssl
import threading

import pytest

from harness import wait_for
from servers import Reply, in_turn
from watching import EDITED, TENDER, Watched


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
                self.say("250 taken")
            else:
                self.say("250 fine")


@pytest.fixture
def smtp(nginx):
    nginx.certify("localhost")
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Smtp) as server:
        server.commands, server.mails, server.certificate = [], [], nginx.certificate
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


def test_mail_goes_only_over_verified_tls(sg, site, smtp):
    site.pages["/a"] = "Żeliwo, grey iron&#13;&#10;.&#13;&#10;Bcc: other@example.org"
    site.name = "odlewnia żeliwa"
    settings = (
        "email = anna@example.org, jan@example.org\nsmtp-user = anna:s3cret\n"
        f"smtp = smtp://localhost:{smtp.server_address[1]}"
    )
    site.configure(settings)
    assert "certificate" in sg.run("watch", "watch.ini", "--once").stderr
    assert [command.split()[0] for command in smtp.commands] == ["EHLO", "STARTTLS"]

    site.configure(f"{settings}\nnotify-ca-file = {smtp.certificate}")
    assert sg.run("watch", "watch.ini", "--once").stderr == ""
    (mail,) = smtp.mails
    assert smtp.account.endswith(b"anna\0s3cret")
    assert [c for c in smtp.commands if c.startswith("RCPT")] == [
        "RCPT TO:<anna@example.org>",
        "RCPT TO:<jan@example.org>",
    ]
    assert (mail["Subject"], mail["Bcc"]) == ("odlewnia żeliwa: 1 new match", None)
    assert "Żeliwo, grey iron . Bcc: other@example.org" in mail.get_body().get_content()
