"""Web servers on loopback: nginx for speed, a slow one for latency, and one that needs no files."""

import asyncio
import socket
import subprocess
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

from bench.measure import Failure, run

# Workers run as root only if we do; as nobody they could not read a home folder.
NGINX_CONFIGURATION = """
user root; daemon off; worker_processes 1; pid nginx.pid;
events {{ worker_connections 1024; }}
http {{
    include /etc/nginx/mime.types;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    log_format served '$status $sent_http_content_type $request_uri';
    access_log access.log served;
    sendfile on; keepalive_requests 1000000; log_not_found off;
    server {{
        listen 127.0.0.1:{port} backlog=1024;
        root "{root}";
        location = /robots.txt {{ return 404; }}
        {locations}
    }}
}}
"""


@dataclass(frozen=True)
class Nginx:
    url: str
    access_log: Path

    def forget_requests(self) -> None:
        self.access_log.write_text("")

    def pages_served(self) -> int:
        lines = set(self.access_log.read_text().splitlines())
        return sum(line.startswith("200 text/html ") for line in lines)


def listen() -> socket.socket:
    return socket.create_server(("127.0.0.1", 0), backlog=1024)


def start_url(port: int) -> str:
    return f"http://127.0.0.1:{port}/index.html"


@contextmanager
def nginx(root: Path, scratch: Path, locations: str = "") -> Iterator[Nginx]:
    with listen() as probe:
        port = probe.getsockname()[1]
    configuration = NGINX_CONFIGURATION.format(port=port, root=root, locations=locations)
    (scratch / "nginx.conf").write_text(configuration)
    command = ["nginx", "-p", str(scratch), "-c", "nginx.conf", "-e", "error.log"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            # nginx writes this file once it listens.
            while not (scratch / "nginx.pid").exists():
                if process.poll() is not None:
                    raise Failure(f"nginx did not start: {process.communicate()[1].strip()}")
                time.sleep(0.01)
            yield Nginx(start_url(port), scratch / "access.log")
        finally:
            process.terminate()


@contextmanager
def generated_site(pages: int, scratch: Path) -> Iterator[str]:
    """Builds and starts site_server.c. Yields its URL."""
    program = scratch / "site_server"
    run("cc", "-O2", "-pthread", "-o", program, Path(__file__).with_name("site_server.c"))
    with listen() as listener:
        with subprocess.Popen([str(program), str(pages)], stdin=listener.fileno()) as process:
            try:
                yield start_url(listener.getsockname()[1])
            finally:
                process.terminate()


def response(status: str, body: bytes) -> bytes:
    head = f"HTTP/1.1 {status}\r\nContent-Type: text/html\r\nContent-Length: {len(body)}\r\n\r\n"
    return head.encode() + body


@contextmanager
def slow_server(root: Path, latency: float) -> Iterator[str]:
    """Serves a flat folder from memory, each answer `latency` seconds late. Yields its URL."""
    pages = {f"/{file.name}": response("200 OK", file.read_bytes()) for file in root.iterdir()}
    missing = response("404 Not Found", b"")
    stop = threading.Event()

    async def converse(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            while True:
                path = (await reader.readuntil(b"\r\n\r\n")).split()[1].decode()
                await asyncio.sleep(latency)
                writer.write(pages.get(path, missing))
        except (asyncio.IncompleteReadError, ConnectionError):
            writer.close()

    async def serve(listener: socket.socket) -> None:
        async with await asyncio.start_server(converse, sock=listener):
            await asyncio.to_thread(stop.wait)

    listener = listen()
    thread = threading.Thread(target=asyncio.run, args=[serve(listener)])
    thread.start()
    try:
        yield start_url(listener.getsockname()[1])
    finally:
        stop.set()
        thread.join()


@contextmanager
def redis() -> Iterator[str]:
    """Yields its URL."""
    with listen() as probe:
        port = probe.getsockname()[1]
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            if not any("Ready to accept" in line for line in process.stdout or []):
                raise Failure("redis-server did not start")
            yield f"redis://127.0.0.1:{port}"
        finally:
            process.terminate()
