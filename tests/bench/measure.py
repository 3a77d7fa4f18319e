"""Runs a command, and takes its wall time, processor time and peak memory."""

import os
import shlex
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Callable

# One run that long is steady enough, and is not repeated.
LONG_RUN_SECONDS = 30

MEMORY_SAMPLE_SECONDS = 0.1


class Failure(Exception):
    """A case could not be measured."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float = 0
    output: str = ""
    cpu_seconds: float = 0


def run(*command: object, statuses: tuple[int, ...] = (0,)) -> Run:
    words = [str(word) for word in command]
    # A proxy would be asked for loopback addresses too.
    environment = {k: v for k, v in os.environ.items() if not k.lower().endswith("_proxy")}
    # GNU time reports the memory, because a child of ours would start from our own peak.
    with tempfile.NamedTemporaryFile("r") as usage, tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.run(
            ["/usr/bin/time", "--quiet", "--format=%M %U %S", "--output", usage.name, *words],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.PIPE,
            env=environment,
            text=True,
        )
        seconds = time.perf_counter() - start
        if process.returncode not in statuses:
            cause = process.stderr.strip().rpartition("\n")[2]
            raise Failure(f"{shlex.join(words)} ended with {process.returncode}: {cause}")
        output.seek(0)
        kibibytes, user, system = map(float, usage.read().split())
        return Run(seconds, kibibytes * 1024 / 1e6, output.read(), user + system)


def repeat(repeats: int, work: Callable[[], Run], long_run: float = LONG_RUN_SECONDS) -> Run:
    """The median times, the highest memory and the last output."""
    runs = [work()]
    while len(runs) < repeats and runs[0].seconds < long_run:
        runs.append(work())
    return Run(
        median(r.seconds for r in runs),
        max(r.megabytes for r in runs),
        runs[-1].output,
        median(r.cpu_seconds for r in runs),
    )


def read_about(process: int, pattern: str) -> list[str]:
    """The lines of some files in /proc; none once the process has ended."""
    try:
        files = Path(f"/proc/{process}").glob(pattern)
        return [line for file in files for line in file.read_text().splitlines()]
    except OSError:
        return []


def children_of(process: int) -> set[int]:
    return {int(word) for line in read_about(process, "task/*/children") for word in line.split()}


def megabytes_of_tree(process: int) -> float:
    """The proportional set size, which counts once the memory that processes share."""
    sizes = (line.split() for line in read_about(process, "smaps_rollup"))
    kibibytes = sum(int(words[1]) for words in sizes if words[0] == "Pss:")
    return kibibytes * 1024 / 1e6 + sum(map(megabytes_of_tree, children_of(process)))


def memory_of_all_processes(work: Callable[[], Run]) -> float:
    """The peak, in megabytes, of the processes that `work` starts and of their descendants."""
    servers = children_of(os.getpid())
    peak = 0.0
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(work)
        while wait([job], MEMORY_SAMPLE_SECONDS).not_done:
            peak = max(peak, sum(map(megabytes_of_tree, children_of(os.getpid()) - servers)))
        job.result()
    if not peak:
        raise Failure("/proc does not show the memory of child processes")
    return peak
