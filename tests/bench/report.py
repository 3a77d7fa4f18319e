"""The rows of the result, their verdicts, and how they are printed."""

from dataclasses import astuple, dataclass
from typing import Literal

LINE = "{:11} {:11} {:34} {:>11} {:>11} {:>7} {:>10}  {:7}  {}"


@dataclass(frozen=True)
class Row:
    what: str
    ours: str = ""
    peer: str = ""
    ratio: str = ""
    target: str = ""
    verdict: Literal["pass", "miss", "info"] = "info"
    note: str = ""


def at_least(what: str, ours: str, peer: str, ratio: float, target: float | None) -> Row:
    """Without a target, the row is for information."""
    if target is None:
        return Row(what, ours, peer, f"{ratio:.2f}x")
    verdict: Literal["pass", "miss"] = "pass" if ratio >= target else "miss"
    return Row(what, ours, peer, f"{ratio:.2f}x", f">= {target:g}x", verdict)


def faster(peer_name: str, ours: float, peer: float, target: float | None) -> Row:
    return at_least(f"time: {peer_name}", f"{ours:.3f} s", f"{peer:.3f} s", peer / ours, target)


def memory(ours: float, peer: float, limit: float | None) -> Row:
    cells = ("peak resident memory", f"{ours:.0f} MB", f"{peer:.0f} MB", f"{peer / ours:.2f}x")
    if limit is None:
        return Row(*cells)
    return Row(*cells, f"<= {limit:g} MB", "pass" if ours <= limit else "miss")


def at_most(what: str, ours: float, limit: float | None, unit: str, note: str = "") -> Row:
    if limit is None:
        return Row(what, f"{ours:.2f}{unit}")
    verdict: Literal["pass", "miss"] = "pass" if ours <= limit else "miss"
    return Row(what, f"{ours:.2f}{unit}", "", "", f"<= {limit:g}{unit}", verdict, note)


def score(what: str, ours: float, target: float, note: str = "") -> Row:
    verdict: Literal["pass", "miss"] = "pass" if ours >= target else "miss"
    return Row(what, f"{ours:.3f}", "", "", f">= {target:g}", verdict, note)


def equal(what: str, ours: str, reference: str) -> Row:
    return Row(what, ours, reference, "", "equal", "pass" if ours == reference else "miss")


def print_cells(*cells: str) -> None:
    print(LINE.format(*cells).rstrip(), flush=True)


def print_header() -> None:
    print_cells("case", "site", "what", "sitegraph", "peer", "ratio", "target", "verdict", "")


def print_row(case: str, site: str, row: Row) -> None:
    print_cells(case, site, *astuple(row))


def print_failure(case: str, site: str, cause: str) -> None:
    print(f"{case:11} {site:11} failed: {cause}", flush=True)
