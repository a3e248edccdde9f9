"""The benchmark: the real process against the stand-in for Discord. docs/performance.md has its method."""

import argparse
import asyncio
import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.benchmark import ambushes, commands, load, neighbours, rescues, volleys

PARTS = ("morrow", "twilight", "ambushes", "volleys", "load", "neighbours", "rescues")


def verdict(met):
    return "met" if met else "MISSED"


async def run_commands(folder, rules):
    all_met = True
    for work, seconds, ratio, unit, limit in await commands.measure(folder, rules):
        judged = f"limit {limit}×, {verdict(ratio <= limit)}" if limit else ""
        all_met &= not limit or ratio <= limit
        print(f"  {work:34}{seconds * 1000:8.2f} ms {ratio:6.2f}× {unit:13}{judged}")
    return all_met


async def run_load(folder):
    late, behind, peak, busy = await load.measure(folder)
    p99, megabytes = late[int(0.99 * len(late))], peak / 10**6
    print(f"  {len(late):,} reports from {load.CLOCKS} clocks on {load.SERVERS:,} servers")
    print(f"  lateness: median {late[len(late) // 2]:.3f} s, worst {late[-1]:.3f} s")
    print(f"  99th percentile {p99:.3f} s: limit 1 s, {verdict(p99 < 1)}")
    print(f"  boards behind their round: median {behind[len(behind) // 2]:.1f} s, worst {behind[-1]:.1f} s")
    print(f"  processor: {busy:.0%} of one core")
    print(f"  peak resident {megabytes:.0f} MB: limit 300 MB, {verdict(megabytes < 300)}")
    return p99 < 1 and megabytes < 300


async def run_neighbours(folder):
    all_met = True
    for title, median, worst, slowest, refused in await neighbours.measure(folder):
        met = worst <= neighbours.WORST_REPLY and slowest <= neighbours.ANSWER_WITHIN
        all_met &= met
        print(
            f"  {title:24}neighbour {median * 1000:5.1f} ms, at worst {worst * 1000:5.1f} ms; "
            f"the load's slowest answer {slowest:4.1f} s, {refused} refused: "
            f"limits {neighbours.WORST_REPLY * 1000:.0f} ms and {neighbours.ANSWER_WITHIN} s, {verdict(met)}"
        )
    return all_met


async def run_rescues(_folder):
    all_met = True
    for rules in ("morrow", "twilight"):
        advised, drilled = rescues.measure(rules)
        all_met &= advised >= drilled
        saved = f"{rescues.hopeless(rules)} cannot be saved, the advice saves {advised}, the drill {drilled}"
        print(f"  {rules:9} of {len(rescues.SEEDS) * rescues.THROWS}: {saved}, {verdict(advised >= drilled)}")
    return all_met


async def run_ambushes(folder):
    all_met = True
    for rules in ("morrow", "twilight"):
        replies, floor = await ambushes.measure(folder / rules, rules)
        print(f"  {rules}: {len(replies):,} replies, the slowest {replies[-1] * 1000:.0f} ms")
        for title, share, limit in (("median", 0.5, 20), ("95th percentile", 0.95, 100)):
            seconds = replies[int(share * len(replies))]
            all_met &= (met := seconds / floor <= limit)
            judged = f"limit {limit}×, {verdict(met)}"
            print(f"    {title:16}{seconds * 1000:6.1f} ms, {seconds / floor:5.1f}× the floor: {judged}")
    return all_met


async def run_volleys(folder):
    all_met = True
    for rules in ("morrow", "twilight"):
        median, slow, floor = await volleys.measure(folder / rules, rules)
        all_met &= (met := median / floor <= volleys.LIMIT)
        print(
            f"  {rules:9}Foes attack by six {median * 1000:6.1f} ms, {median / floor:5.1f}× the floor: "
            f"limit {volleys.LIMIT}×, {verdict(met)}; 95th percentile {slow / floor:.1f}×"
        )
    return all_met


RUNS = {
    "ambushes": run_ambushes,
    "volleys": run_volleys,
    "load": run_load,
    "neighbours": run_neighbours,
    "rescues": run_rescues,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS)
    only, all_met = parser.parse_args().only, True
    for part in [only] if only else PARTS:
        print(part, flush=True)
        with tempfile.TemporaryDirectory() as folder:
            run = RUNS.get(part, partial(run_commands, rules=part))
            all_met &= asyncio.run(run(Path(folder)))
    return int(not all_met)


if __name__ == "__main__":
    sys.exit(main())
