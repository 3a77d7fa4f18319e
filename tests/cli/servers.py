"""Real web servers on loopback: a scriptable one, nginx, Apache, and other server programs."""

import os
import re
import socket
import socketserver
import struct
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from pathlib import Path

from harness import wait_for


@dataclass
class Reply:
    """`body` may be an iterator of chunks. A header whose value is None is left out.

    The server waits until `when()` is true, and then for `delay` seconds. A test that needs answers
    in some order uses `when`, since a busy machine can outlast any delay.
    """

    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    when: Callable[[], bool] = lambda: True
    delay: float = 0


RESET = Reply(status=0)
NO_ANSWER = Reply(status=0, when=lambda: False)


def redirect(location, status=301):
    return Reply(status=status, headers={"Location": location})


def in_turn(*replies):
    """A route that gives each reply once, and then keeps to the last."""
    left = list(replies)
    return lambda request: left.pop(0) if len(left) > 1 else left[0]


@dataclass
class Request:
    method: str
    path: str
    headers: object
    body: bytes
    time: float


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, self.path, self.headers, body, time.monotonic())
        reply = self.server.reply_to(request)
        if reply.status == 0:
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
        else:
            self.send(reply)

    do_GET = do_HEAD = do_POST = do_OPTIONS = do_DELETE = answer

    def send(self, reply):
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        whole = isinstance(body, bytes)
        framing = {"Content-Length": len(body)} if whole else {"Connection": "close"}
        self.send_response_only(reply.status)
        for name, value in {"Content-Type": "text/html", **framing, **reply.headers}.items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            for chunk in [body] if whole else body:
                self.wfile.write(chunk)


class Server(socketserver.ThreadingTCPServer):
    """`routes` maps paths to texts, Replies or functions of the request, or is such a function."""

    daemon_threads = True
    allow_reuse_address = True
    request_queue_size = 128

    def __init__(self, routes, port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.routes = routes
        self.requests = []
        self.port = self.server_address[1]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + "/"
        self.waiting = self.most_at_once = 0
        self.lock = threading.Lock()
        self.is_stopped = False
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def reply_to(self, request):
        with self.lock:
            self.requests.append(request)
            self.waiting += 1
            self.most_at_once = max(self.most_at_once, self.waiting)
        reply = self.routes if callable(self.routes) else self.routes.get(request.path)
        while callable(reply):
            reply = reply(request)
        if not isinstance(reply, Reply):
            reply = Reply("Not found", 404) if reply is None else Reply(reply)
        while not (self.is_stopped or reply.when()):
            time.sleep(0.005)
        time.sleep(reply.delay)
        with self.lock:
            self.waiting -= 1
        return reply

    @property
    def paths(self):
        """What was asked for, in order, but for robots.txt, the usual sitemap and the addresses
        that are made up to find soft 404s."""
        asides = r"^/robots\.txt$|^/sitemap\.xml$|sitegraphprobe|\b9404\d{5}\b"
        return [r.path for r in self.requests if not re.search(asides, r.path)]

    def handle_error(self, request, client_address):
        """A crawler may hang up at any time."""

    def stop(self):
        self.is_stopped = True
        self.shutdown()
        self.server_close()


class Daemon:
    """A server program, which ends with all its children however the tests end."""

    # Runs the program, and ends the whole process group once the input closes, as it does in stop()
    # and when this process is killed. The trap lets the shell wait until the program has ended.
    SUPERVISOR = 'trap : TERM; { read -r _; kill 0; } <&0 & "$@" </dev/null; kill 0'

    def __init__(self, command, log, env=None):
        self.log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                ["bash", "-c", self.SUPERVISOR, "supervisor", *command],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                env={**os.environ, **(env or {})},
                start_new_session=True,
            )

    def wait_for_output(self, pattern):
        """The first text in the program's output that matches."""

        def search():
            output = self.log.read_text()
            assert self.process.poll() is None, output
            return re.search(pattern, output)

        wait_for(search)
        return search()[0]

    def stop(self):
        self.process.communicate()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self.stop()


PORT_RESERVATIONS = []


def free_port():
    """A port that refuses connections until a server with SO_REUSEADDR listens on it.

    It stays bound while this process lives, so the system gives it to no other test.
    """
    reservation = socket.socket()
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    reservation.bind(("127.0.0.1", 0))
    PORT_RESERVATIONS.append(reservation)
    return reservation.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Nginx:
    def __init__(self, folder):
        self.folder = folder
        self.process = None
        self.port = free_port()
        self.certificate = folder / "certificate.pem"
        folder.mkdir()

    def certify(self, *hosts):
        """The directives for a new self-signed certificate."""
        names = ",".join(f"DNS:{host}" for host in hosts)
        key = self.folder / "key.pem"
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=t"
        files = ["-addext", f"subjectAltName={names}", "-keyout", key, "-out", self.certificate]
        subprocess.run([*command.split(), *files], check=True, capture_output=True)
        return f"ssl_certificate {self.certificate}; ssl_certificate_key {key};"

    def start(self, servers):
        """`servers` are blocks of the configuration, of which one listens on self.port."""
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (self.folder / "nginx.conf").write_text(
            f"""daemon off; master_process off; pid pid; error_log error.log; events {{}}
            http {{
                types {{ text/html html; text/css css; text/xml xml; }}
                {"".join(f"{kind}_temp_path {kind};" for kind in kinds)}
                log_format brief '$connection $server_protocol $status $uri';
                access_log access.log brief;
                {servers}
            }}"""
        )
        command = ["/usr/sbin/nginx", "-p", self.folder, "-c", "nginx.conf"]
        self.process = subprocess.Popen(command)
        wait_for(lambda: is_listening(self.port))

    @property
    def log(self):
        """Connection, protocol, status and path of each request."""
        # nginx logs a request after answering it, but before it turns to another connection.
        with socket.create_connection(("127.0.0.1", self.port)) as connection:
            connection.shutdown(socket.SHUT_WR)
            connection.recv(1)
        return [
            line.split(" ", 3) for line in (self.folder / "access.log").read_text().splitlines()
        ]

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.wait()


class Apache:
    """Serves the folder `root`, with its .htaccess."""

    def __init__(self):
        # Started by root, Apache works as another user, who cannot enter a test's own folder.
        self.temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self.temporary.name)
        self.folder.chmod(0o755)
        self.root = self.folder / "www"
        self.root.mkdir()
        self.daemon = None
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"

    def start(self, directives="", modules=()):
        loads = "\n".join(
            f"LoadModule {name}_module /usr/lib/apache2/modules/mod_{name}.so"
            for name in ("mpm_event", "authz_core", "dir", "mime", "rewrite", *modules)
        )
        (self.folder / "httpd.conf").write_text(
            f"""{loads}
            ServerName 127.0.0.1
            Listen 127.0.0.1:{self.port}
            User nobody
            Group nogroup
            DefaultRuntimeDir .
            PidFile pid
            ErrorLog /dev/stderr
            TypesConfig /dev/null
            AddType text/html html
            DocumentRoot {self.root}
            <Directory {self.root}>
                AllowOverride All
            </Directory>
            {directives}
            """
        )
        command = ["/usr/sbin/apache2", "-d", self.folder, "-f", "httpd.conf", "-DFOREGROUND"]
        self.daemon = Daemon(command, self.folder / "error.log")
        self.daemon.wait_for_output("resuming normal operations")

    def stop(self):
        if self.daemon:
            self.daemon.stop()
        self.temporary.cleanup()
