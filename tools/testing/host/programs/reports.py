# SPDX-License-Identifier: GPL-2.0
"""Reads the reports in ./reports, and keeps the list of what is wrong with them."""

import json
import os
from pathlib import Path

REPORTS = Path("reports")
faults = []


def load(path):
    return json.loads(path.read_text())


def text(name):
    return (REPORTS / name).read_text()


def value(report, metric):
    return report["metrics"][metric]["value"]


def expect(holds, what):
    print(what)
    if not holds:
        faults.append(what)


def within(name, error, limit):
    """For what chance can move. "make soak" gathers these over many seeds."""
    if os.environ.get("SOAK"):
        print(f"soak {name} error {error:.3f} limit {limit}")
    expect(abs(error) <= float(limit), f"  {name} is off by {error:+.1f}, of {limit} allowed")


def marked_line(source, mark):
    lines = (Path(__file__).parent / source).read_text().splitlines()
    number = next(n for n, line in enumerate(lines, 1) if f"/* blame {mark} */" in line)
    return f"{source}:{number}"


def summary(name):
    report = load(REPORTS / name)
    print(name, [(cause["cause"], cause["share"]) for cause in report["causes"]],
          [(function["function"], function["share"]) for function in report["functions"][:2]])
    return report


def first_cause(name):
    first = summary(name)["causes"][0]
    return first["cause"], first["where"][0]["function"] if first["where"] else None


def hottest(name):
    first = summary(name)["functions"][0]
    return first["function"], first["file"]
