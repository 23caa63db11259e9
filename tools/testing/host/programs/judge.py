#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Compares the reports in ./reports with their truth, and prints the figures."""

import sys
from statistics import mean

import judge_stacks
import judge_waits
from reports import (REPORTS, expect, faults, first_cause, hottest, load, marked_line, summary,
                     value, within)

# The functions that slow.c marks.
TO_BLAME = {"soft_float": "smooth", "division": "bucket", "alignment": "field",
            "page_fault": "first_touch", "context_switch": "hand_over", "kernel": "ask_kernel"}


def excess(report, truth, metric):
    return 100 * (value(report, metric) / value(truth, metric) - 1)


def beside_exact(least_seconds, most_cycles, most_time=None):
    held = {}
    for path in sorted(REPORTS.glob("*.[0-9]*")):
        report, exact = load(path), load(path.with_suffix(".exact"))
        cycles, time = (excess(report, exact, metric) for metric in ("cycles", "elapsed"))
        expect(exact["seconds"] >= float(least_seconds),
               f"{path.stem}: {exact['seconds']:.2f} s, time {time:+.1f}%")
        within(f"{path.stem}_cycles", cycles, most_cycles)
        if most_time:
            within(f"{path.stem}_time", time, most_time)
        for name, figure in report["metrics"].items():
            holds = abs(figure["value"] - value(exact, name)) <= figure["margin"]
            held.setdefault(name, []).append(holds)
            if not holds:
                print(f"  {name}: {figure['value']} +-{figure['margin']}, "
                      f"but {value(exact, name)}")
    total = sum(held.values(), [])
    print(f"{sum(total)} of {len(total)} margins held")
    within("margins_missed", 100 * total.count(False) / len(total), 10)
    # Check each metric too, or one could always be wrong. Chance almost never fails this.
    worst = min(held, key=lambda name: sum(held[name]))
    expect(held[worst].count(False) <= max(2, 0.4 * len(held[worst])),
           f"the worst was {worst}, with {sum(held[worst])} of {len(held[worst])}")


def check_blame(cause, where):
    expect((where["function"], where["line"]) == (TO_BLAME[cause], marked_line("slow.c", cause)),
           f"  from {where['function']} at {where['line']}")


def true_share(path):
    if path.with_suffix(".tally").exists():
        user, kernel, _, anyway = map(int, path.with_suffix(".tally").read_text().split())
        return 100 * (kernel - anyway) / (user + kernel)
    slow, control = (load(path.with_suffix(kind)) for kind in (".with", ".without"))
    return -excess(control, slow, "cycles")


def beside_control(source=None):
    for path in sorted(REPORTS.glob("*.report1")):
        firsts = [load(each)["causes"][0] for each in REPORTS.glob(path.stem + ".report*")]
        truth, found = true_share(path), mean(first["share"] for first in firsts)
        expect(all(first["cause"] == path.stem for first in firsts),
               f"{path.stem} is {truth:.1f}%; found {firsts[0]['cause']} {found:.1f}%")
        # context_switch gets a wider limit: no counter shows which misses the switches caused.
        within(path.stem, found - truth, 15 if path.stem == "context_switch" else 5)
        if source:
            check_blame(path.stem, firsts[0]["where"][0])


def hard_cases():
    for repeat in "123":
        expect(first_cause("brief" + repeat)[0] == "tlb", "  10 ms are enough")
    expect(not summary("nothing")["causes"] and hottest("nothing")[0] == "spin", "  no cause")
    expect(first_cause("stripped") == ("soft_float", None), "  known without names")
    for name in "thumb", "child", "board":
        expect(first_cause(name) == ("division", "bucket"), "  the caller")
    first, *others = summary("factor")["causes"]
    expect(first["cause"] == "division" and
           all("the helpers" in other["advice"] and not other["where"] for other in others),
           "  a helper's branches are not the program's")
    expect(first_cause("user") == ("soft_float", "smooth"), "  without root")
    expect(first_cause("rival")[0] == "dcache" and
           summary("rival")["shut_out"] == ["tlb", "icache"], "  beside pinned events")


def system_calls():
    user, kernel = map(int, (REPORTS / "tally").read_text().split())
    truth = 100 * kernel / (user + kernel)
    reports = [load(path) for path in REPORTS.glob("calls.report*")]
    firsts = [report["causes"][0] for report in reports]
    expect(all(first["cause"] == "kernel" for first in firsts), f"the kernel had {truth:.1f}%")
    within("kernel_share", mean(value(report, "kernel_share") for report in reports) - truth, 4)
    within("kernel", mean(first["share"] for first in firsts) - truth, 5)
    check_blame("kernel", firsts[0]["where"][0])


def servers():
    for name in "idle", "churn1", "churn2", "churn3":
        expect(first_cause(name) == ("division", "bucket"), "  attached")


def debug_symbols():
    report, before = summary("python"), summary("stripped")
    expect(all(function["function"] for function in report["functions"]) and
           report["functions"][0]["function"] == "_PyEval_EvalFrameDefault", "  named")
    expect(not before["causes"] or before["causes"][0]["cause"] not in ("soft_float", "division"),
           "  no helpers are imagined")
    for path in REPORTS.glob("within*"):
        expect(summary(path.name)["functions"], "  a report, however little memory there is")


assert list(REPORTS.iterdir())
(vars(judge_stacks) | vars(judge_waits) | globals())[sys.argv[1]](*sys.argv[2:])
sys.exit("\n".join(["Wrong:"] + faults) if faults else 0)
