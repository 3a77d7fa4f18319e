"""Workers on a real Redis, and the merging of their shards."""

import random
import subprocess
import threading
import time
from contextlib import contextmanager

import pytest

from harness import Store, page, wait_for
from servers import Reply, free_port, is_listening, redirect


class Redis:
    def __init__(self, *options, port_option="--port"):
        self.port = free_port()
        self.url = f"redis://:pw@127.0.0.1:{self.port}/2"
        self.options = [*map(str, options), port_option, str(self.port)]
        self.start()

    def start(self):
        usual = ["--bind", "127.0.0.1", "--requirepass", "pw", "--save", ""]
        self.process = subprocess.Popen(
            ["redis-server", *usual, *self.options], stdout=subprocess.DEVNULL
        )
        wait_for(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()

    def ask(self, *words, database=2):
        client = f"redis-cli -p {self.port} --no-auth-warning -a pw -n {database}".split()
        command = [*client, *map(str, words)]
        return subprocess.run(command, capture_output=True, check=True, text=True).stdout


class Job:
    def __init__(self, sg, redis):
        self.sg, self.redis, self.processes = sg, redis, []

    def words(self, place, *words):
        worker = ["--redis", self.redis.url, "--job", "j", "--worker", place]
        return ["crawl", *worker, "-o", f"shard-{place.split('/')[0]}.h5", *words]

    def start(self, place, *words):
        self.processes.append(self.sg.start(*self.words(place, *words)))
        return self.processes[-1]

    def start_all(self, count, *words):
        return [self.start(f"{k}/{count}", *words) for k in range(count, 0, -1)]

    def count_running(self):
        return len(self.redis.ask("KEYS", "sitegraph:j:lease:*").split())

    def finish(self, workers, *options):
        for worker in workers:
            _, message = worker.communicate(timeout=60)
            assert worker.returncode == 0, message
        shards = [f"shard-{k + 1}.h5" for k in range(len(workers))]
        return self.sg.table("merge", *shards, "-o", "merged.h5", *options)[0]

    def equals_single_crawl(self, *words):
        self.sg.run("crawl", *words, "-o", "single.h5")
        queries = [["pages", "--nodes", "all"], ["links"]]
        return all(
            self.sg.table(*q, "merged.h5") == self.sg.table(*q, "single.h5") for q in queries
        )


@pytest.fixture
def start_redis():
    servers = []

    def start(*options, **more):
        servers.append(Redis(*options, **more))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def job(sg, start_redis):
    running = Job(sg, start_redis())
    yield running
    for process in running.processes:
        process.kill()
        process.communicate()


def web(count=120):
    rng = random.Random(count)
    paths = ["/"] + [f"/p{i}" for i in range(1, count)]
    links = {
        path: [*paths[2 * i + 1 : 2 * i + 3], *rng.sample(paths, 2)] for i, path in enumerate(paths)
    }
    pages = {path: page(*links[path], "/old", "/gone") for path in paths}
    return pages | {"/old": redirect("/p7")}


@contextmanager
def held_midway(server):
    """Within the block, the crawl cannot finish: the server holds back all but its first answers.

    Gives a function that waits until the crawl has come so far.
    """
    routes, released = server.routes, threading.Event()

    def answer(request):
        if len(server.paths) > 30:
            released.wait()
        return routes.get(request.path)

    server.routes = answer
    try:
        yield lambda: wait_for(lambda: len(server.paths) > 30)
    finally:
        released.set()


@pytest.mark.parametrize("dead_links", [0, 1])
@pytest.mark.parametrize("options", [[], ["--max-depth", 3]])
def test_exchange_fetches_each_url_once_and_gives_the_single_graph(job, serve, options, dead_links):
    server = serve({**web(), "/alone": page("/"), "/gone": None if dead_links else page("/")})
    server.routes["/sitemap.xml"] = server.url + "alone"
    summary = job.finish(job.start_all(4, server.url, *options))
    # A worker that ends soon after a dead link requests one page again, to rule out an outage.
    assert len(server.paths) - len(set(server.paths)) <= dead_links
    assert summary["overlap"] == 0 and summary["communication"] > 0.5
    assert (summary["coverage"] == 1) == summary["complete"] == (not options)
    assert job.equals_single_crawl(server.url, *options)
    assert Store(job.sg, "shard-1.h5").figures["complete"] is False
    assert b":pw@" not in (job.sg.folder / "merged.h5").read_bytes()


def test_firewall_loses_pages_and_crossover_repeats_them(job, serve):
    server = serve(web())
    job.sg.crawl(server)
    firewall = job.finish(
        job.start_all(2, server.url, "--mode", "firewall"), "--reference", "site.h5"
    )
    assert firewall["overlap"] == firewall["communication"] == 0
    assert firewall["coverage"] == firewall["pages"] / 120 < 1 and not firewall["complete"]
    crossover = job.finish(job.start_all(2, server.url, "--mode", "crossover"))
    assert (crossover["overlap"], crossover["coverage"], crossover["communication"]) == (1, 1, 0)


def test_many_sites_are_shared_out_by_host(job, serve):
    servers = [serve(web(10)) for _ in range(6)]
    urls = [server.url for server in servers]
    servers[0].routes["/p9"] = page(urls[1] + "p1")
    assert job.finish(job.start_all(3, *urls))["coverage"] == 1
    assert all([r.path for r in s.requests].count("/robots.txt") == 1 for s in servers)
    assert job.equals_single_crawl(*urls)


def test_all_workers_follow_the_start_to_its_twin(job, serve):
    routes = web(30)

    def site(request):
        is_twin = request.headers["Host"] != host
        return routes.get(request.path) if is_twin else redirect(f"http://www.{host}{request.path}")

    server = serve(site)
    host = f"s.test:{server.port}"
    words = [
        f"http://{host}/",
        "--rate=0",
        *(f"--resolve={w}{host}:127.0.0.1" for w in ("", "www.")),
    ]
    assert job.finish(job.start_all(3, *words))["complete"]
    assert job.equals_single_crawl(*words)


def test_a_rate_limit_holds_for_all_workers_together(job, serve):
    server = serve(web(40))
    began = time.monotonic()
    job.finish(job.start_all(4, server.url, "--rate", 40))
    assert (len(server.requests) - 1) / (server.requests[-1].time - began) <= 40


@pytest.mark.parametrize("mishap", ["killed worker", "cut connections", "restarted server"])
def test_no_page_is_lost(job, serve, mishap):
    server = serve(web())
    words = [server.url, "--concurrency", 2]
    with held_midway(server) as wait_for_crawl:
        workers = job.start_all(3, *words)
        wait_for(lambda: job.count_running() == 3)
        wait_for_crawl()
        if mishap == "killed worker":
            workers[0].kill()
            workers[0].wait()
            workers[0] = job.start("3/3", *words, "--resume")
        elif mishap == "cut connections":
            assert int(job.redis.ask("CLIENT", "KILL", "TYPE", "normal")) >= 3
        else:
            job.redis.stop()
            job.redis.start()
    summary = job.finish(workers)
    assert (summary["overlap"], summary["coverage"]) == (0, 1)
    assert job.equals_single_crawl(server.url)


def test_a_missing_shard_makes_the_merge_incomplete(job, serve):
    server = serve(web())
    job.finish(job.start_all(3, server.url))
    result = job.sg.run("merge", "shard-1.h5", "shard-3.h5", "-o", "merged.h5")
    assert "shard 2/3 is missing" in result.stderr
    assert "shard 2/3" in Store(job.sg, "merged.h5").figures["incomplete_reason"]
    assert "second shard" in job.sg.fails("merge", "shard-1.h5", "shard-1.h5", "-o", "x.h5")
    job.sg.crawl(server)
    (job.sg.folder / "shard-3.h5.journal").touch()
    assert "earlier run" in job.sg.fails("merge", "shard-3.h5", "-o", "x.h5")
    assert "not shards of one job" in job.sg.fails("merge", "shard-1.h5", "site.h5", "-o", "x.h5")


def test_workers_that_disagree_are_turned_away(job, serve):
    url = serve(web()).url
    first = job.start("1/2", url)
    wait_for(lambda: job.count_running() == 1)
    assert "K/2" in job.sg.fails(*job.words("2/3", url))
    assert "--drop-query" in job.sg.fails(*job.words("2/2", url, "--drop-query"))
    assert "already running" in job.sg.fails(*job.words("1/2", url, "-o", "other.h5"))
    assert job.finish([first, job.start("2/2", url)])["complete"]


def test_a_worker_gives_up_in_time_and_keeps_its_pages(job, serve):
    server = serve(web())
    with held_midway(server) as wait_for_crawl:
        # Each is as patient with the other's start as with Redis, so this cannot be much shorter.
        workers = job.start_all(2, server.url, "--patience", 3, "--concurrency", 1)
        wait_for_crawl()
        job.redis.stop()
    for worker in workers:
        assert "Redis" in worker.communicate(timeout=60)[1] and worker.returncode == 1
    assert Store(job.sg, "shard-1.partial.h5").pages
    assert "cannot reach Redis" in job.sg.fails(*job.words("1/2", server.url, "--resume"))

    job.redis.start()
    alone = job.sg.run(*job.words("1/2", server.url, "--resume", "--patience", 0.2), status=1)
    assert "worker 2/2 of job j is not running" in alone.stderr
    assert job.finish(job.start_all(2, server.url, "--resume"))["complete"]


def test_a_start_that_fails_ends_every_worker(job, serve):
    server = serve({"/": Reply(status=404, when=lambda: job.count_running() == 2)})
    for worker in job.start_all(2, server.url):
        assert "404" in worker.communicate(timeout=60)[1] and worker.returncode == 1


def test_ordinary_stores_merge_too(sg, serve):
    second = serve({"/": page()})
    sg.crawl(serve({"/": page(second.url)}), store="a.h5")
    sg.crawl(second, store="b.h5")
    sg.run("merge", "a.h5", "b.h5", "b.h5", "-o", "both.h5")
    figures = Store(sg, "both.h5").figures
    assert (figures["nodes"], figures["edges"], figures["complete"]) == (2, 1, True)


def test_the_keys_of_a_job_that_is_broken_off_expire(job, serve):
    server = serve(web())
    with held_midway(server) as wait_for_crawl:
        worker = job.start("1/2", server.url, "--mode", "crossover")
        wait_for_crawl()
        worker.kill()
    keys = job.redis.ask("KEYS", "sitegraph:j:*").split()
    assert len(keys) == 4 and all(0 < int(job.redis.ask("TTL", key)) <= 86400 for key in keys)


def test_a_user_needs_only_the_keys_under_sitegraph(job, serve):
    job.redis.ask(*"ACL SETUSER crawler on >secret ~sitegraph:* +@all -@dangerous".split())
    job.redis.url = job.redis.url.replace(":pw@", "crawler:secret@")
    server = serve(web(10))
    assert job.finish(job.start_all(2, server.url, "--rate", 200))["complete"]
    assert job.redis.ask("ACL", "LOG").split() == []


def test_redis_over_tls(job, serve, nginx, start_redis):
    nginx.certify("localhost")
    files = ["--tls-cert-file", nginx.certificate, "--tls-key-file", nginx.folder / "key.pem"]
    options = [*files, "--port", 0, "--tls-ca-cert-file", nginx.certificate]
    port = start_redis(*options, "--tls-auth-clients", "no", port_option="--tls-port").port
    demanding = start_redis(*options, port_option="--tls-port").port
    server = serve(web())
    trust = ["--ca-file", nginx.certificate]
    for job.redis.url, options, cause in [
        (f"rediss://:pw@localhost:{port}", [], "--ca-file names a certificate"),
        (f"rediss://:pw@127.0.0.1:{port}", trust, "subject name"),
        (f"redis://:pw@localhost:{port}", trust, "write rediss://"),
        (f"rediss://:pw@localhost:{demanding}", trust, "tls-auth-clients"),
    ]:
        assert cause in job.sg.fails(*job.words("1/2", server.url, *options))
    job.redis.url = f"rediss://:pw@localhost:{port}/1"
    assert job.finish(job.start_all(2, server.url, *trust))["complete"]
    assert job.equals_single_crawl(server.url)


def test_a_cluster_is_entered_by_any_node(job, serve, start_redis):
    buses = [free_port(), free_port()]
    options = ["--cluster-enabled", "yes", "--dir", job.sg.folder]
    entry, holder = (
        start_redis(*options, "--cluster-port", bus, "--cluster-config-file", bus) for bus in buses
    )
    holder.ask("CLUSTER", "ADDSLOTSRANGE", 0, 16383, database=0)
    entry.ask("CLUSTER", "MEET", "127.0.0.1", holder.port, buses[1], database=0)
    for node in (entry, holder):
        wait_for(lambda: "cluster_state:ok" in node.ask("CLUSTER", "INFO", database=0))
    job.redis.url = entry.url.removesuffix("/2")
    server = serve(web(30))
    assert job.finish(job.start_all(2, server.url, "--rate", 500))["complete"]
    assert job.equals_single_crawl(server.url)
    keys = holder.ask("KEYS", "*", database=0).split()
    assert len({holder.ask("CLUSTER", "KEYSLOT", key, database=0) for key in keys}) == 1


@pytest.mark.slow
def test_workers_leave_out_the_same_copies_and_tools(job, wordpress):
    job.finish(job.start_all(3, wordpress.url, *wordpress.crawl_options))
    assert sum("replytocom" in path for path in wordpress.requests) <= 40
    job.sg.crawl(wordpress, store="single.h5")
    for query in ["pages", "--nodes", "all", "--columns", "url,kind,original"], ["pages"]:
        assert job.sg.table(*query, "merged.h5") == job.sg.table(*query, "single.h5")
