"""Prints each target beside the ratio measured in this run. Exits with 1 unless all are met."""

import argparse
import os
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from bench import peers, report
from bench.cases import CASES
from bench.context import Bench
from bench.measure import Failure


def parse_arguments() -> argparse.Namespace:
    cases = "\n".join(f"  {name:15}{case.run.__doc__}" for name, case in CASES.items())
    parser = argparse.ArgumentParser(
        prog="tests/bench/run",
        description=__doc__,
        epilog=f"cases:\n{cases}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("cases", nargs="*", metavar="CASE", help="by default, all but five-million")
    parser.add_argument(
        "--site",
        action="append",
        help="replaces the real sites of a case: python, postgres, jdk, rust, or a Debian package;"
        " may be repeated",
    )
    parser.add_argument(
        "--repeats", type=int, default=3, help="runs to take the median of (default 3)"
    )
    arguments = parser.parse_args()
    for name in arguments.cases:
        if name not in CASES:
            parser.error(f"unknown case '{name}'; choose from {', '.join(CASES)}")
    if arguments.repeats < 1:
        parser.error("--repeats must be at least 1")
    return arguments


def run_case(bench: Bench, name: str, site: str) -> bool:
    """Prints the case's rows as they come, and says whether it met its targets."""
    met = True
    try:
        for row in CASES[name].run(bench, bench.site(site)):
            report.print_row(name, site, row)
            met &= row.verdict != "miss"
    except Failure as failure:
        report.print_failure(name, site, str(failure))
        return False
    return met


def main() -> int:
    arguments = parse_arguments()
    print(f"{len(os.sched_getaffinity(0))} cores, load {os.getloadavg()[0]:.2f}", end="; ")
    print(f"median of {arguments.repeats}; {', '.join(peers.versions())}\n")
    report.print_header()
    with tempfile.TemporaryDirectory(prefix="sitegraph-bench-") as folder, ExitStack() as servers:
        bench = Bench(Path(folder), arguments.repeats, servers)
        met = [
            run_case(bench, name, site)
            for name in arguments.cases or [name for name in CASES if CASES[name].is_default]
            for site in CASES[name].choose_sites(arguments.site)
        ]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
