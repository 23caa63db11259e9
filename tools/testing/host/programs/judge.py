#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Compares the reports in ./reports with their truth, and prints the figures."""

import json
import sys
from pathlib import Path

REPORTS = Path("reports")
faults = []


def load(path):
    return json.loads(path.read_text())


def value(report, metric):
    return report["metrics"][metric]["value"]


def expect(holds, what):
    print(what)
    if not holds:
        faults.append(what)


def excess(report, truth, metric):
    return 100 * (value(report, metric) / value(truth, metric) - 1)


def beside_exact(least_seconds, most_cycles, most_time="inf"):
    held = {}
    for path in sorted(REPORTS.glob("*.[0-9]*")):
        report, exact = load(path), load(path.with_suffix(".exact"))
        cycles, time = (excess(report, exact, metric) for metric in ("cycles", "elapsed"))
        expect(exact["seconds"] >= float(least_seconds) and abs(cycles) <= float(most_cycles) and
               time <= float(most_time),
               f"{path.stem}: {exact['seconds']:.2f} s, cycles {cycles:+.1f}%, time {time:+.1f}%")
        for name, figure in report["metrics"].items():
            holds = abs(figure["value"] - value(exact, name)) <= figure["margin"]
            held.setdefault(name, []).append(holds)
            if not holds:
                print(f"  {name}: {figure['value']} +-{figure['margin']}, "
                      f"but {value(exact, name)}")
    total = sum(held.values(), [])
    expect(sum(total) >= 0.9 * len(total), f"{sum(total)} of {len(total)} margins held")
    # Or one metric could always be wrong. Chance alone hardly ever gives this.
    worst = min(held, key=lambda name: sum(held[name]))
    expect(held[worst].count(False) <= max(2, 0.4 * len(held[worst])),
           f"the worst was {worst}, with {sum(held[worst])} of {len(held[worst])}")


def check_blame(cause, where, source):
    lines = Path(source).read_text().splitlines()
    line = next(n for n, text in enumerate(lines, 1) if f"/* blame {cause} */" in text)
    expect(where["line"] == f"slow.c:{line}" and f" {where['function']}(" in
           next(text for text in reversed(lines[:line]) if text.startswith("static")),
           f"  from {where['function']} at {where['line']}")


def true_share(path):
    if path.with_suffix(".tally").exists():
        user, kernel, _, anyway = map(int, path.with_suffix(".tally").read_text().split())
        return 100 * (kernel - anyway) / (user + kernel)
    slow, control = (load(path.with_suffix(kind)) for kind in (".with", ".without"))
    return -excess(control, slow, "cycles")


def beside_control(source=None):
    for path in sorted(REPORTS.glob("*.report")):
        first, truth = load(path)["causes"][0], true_share(path)
        # No counter tells which of the misses a program would have had anyway.
        points = 15 if path.stem == "context_switch" else 5
        expect(first["cause"] == path.stem and abs(first["share"] - truth) <= points,
               f"{path.stem} is {truth:.1f}%; "
               f"found {first['cause']} {first['share']}% +-{first['margin']}")
        if source:
            check_blame(path.stem, first["where"][0], source)


def summary(name):
    report = load(REPORTS / name)
    print(name, [(cause["cause"], cause["share"]) for cause in report["causes"]],
          report["functions"][:1])
    return report


def first_cause(name):
    first = summary(name)["causes"][0]
    return first["cause"], first["where"][0]["function"] if first["where"] else None


def hottest(name):
    first = summary(name)["functions"][0]
    return first["function"], first["file"]


def hard_cases():
    for repeat in "123":
        expect(first_cause("brief" + repeat)[0] == "tlb", "  10 ms are enough")
    expect(not summary("nothing")["causes"] and hottest("nothing")[0] == "spin", "  no cause")
    expect(first_cause("stripped") == ("soft_float", None), "  known without names")
    for name in "thumb", "child", "board":
        expect(first_cause(name) == ("division", "bucket"), "  the caller")
    expect(len(summary("factor")["causes"]) == 1, "  a helper's branches are not the program's")
    expect(first_cause("user") == ("soft_float", "smooth"), "  without root")
    expect(first_cause("rival")[0] == "dcache" and
           summary("rival")["shut_out"] == ["tlb", "icache"], "  beside pinned events")


def changing_files():
    for name in "deleted", "replaced", "truncated":
        expect(hottest(name) == (None, f"/tmp/{name}"), "  no name")
    expect(hottest("no_file") == (None, None), "  no file")


def system_calls(source):
    user, kernel = map(int, (REPORTS / "tally").read_text().split())
    truth, found = 100 * kernel / (user + kernel), value(load(REPORTS / "calls"), "kernel_share")
    expect(abs(found - truth) <= 4, f"the kernel had {truth:.1f}%; found {found:.1f}%")
    first = summary("calls")["causes"][0]
    expect(first["cause"] == "kernel" and abs(first["share"] - truth) <= 5, "  as a cause")
    check_blame("kernel", first["where"][0], source)


def servers():
    for name in "idle", "churn1", "churn2", "churn3":
        expect(first_cause(name) == ("division", "bucket"), "  attached")


def debug_symbols():
    report, before = summary("python"), summary("stripped")
    expect(all(function["function"] for function in report["functions"]) and
           report["functions"][0]["function"] == "_PyEval_EvalFrameDefault", "  named")
    expect(not before["causes"] or before["causes"][0]["cause"] not in ("soft_float", "division"),
           "  no helpers are imagined")


assert list(REPORTS.iterdir())
globals()[sys.argv[1]](*sys.argv[2:])
sys.exit("\n".join(["Wrong:"] + faults) if faults else 0)
