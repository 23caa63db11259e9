# SPDX-License-Identifier: GPL-2.0
"""The tables that are compiled into perf."""

import json
from collections.abc import Iterable
from pathlib import Path

from tables import TOP, Event, Metric, Tables

PERF_JSON = TOP / "tools/perf-json/arm/marvell"


def measurable(metrics: list[Metric], lacking: set[str]) -> list[Metric]:
    """Those that need none of these events, not even by way of another metric."""
    lost = {metric.name for metric in metrics if lacking & metric.operands()}
    return measurable([m for m in metrics if m.name not in lost], lost) if lost else metrics


def core_json(events: list[Event], pmn_shift: int) -> Iterable[dict[str, str]]:
    for event in events:
        code, listed = event.first_row()
        counters = event.counters()
        where = ", ".join(f"PMN{n}" for n in counters)
        for name in event.names():
            yield {"EventName": name,
                   "ConfigCode": hex(code | sum(1 << pmn_shift + n for n in listed)),
                   "Counter": ",".join(map(str, counters)),
                   "BriefDescription": f"{event.description} ({where})"}


def l2_json(events: list[Event], l2_flag: int) -> Iterable[dict[str, str]]:
    for event in events:
        yield {"EventName": event.name,
               "ConfigCode": hex(event.codes[0] | l2_flag),
               "BriefDescription": f"{event.description} (L2's counters)"}


def mc_json(events: list[Event]) -> Iterable[dict[str, str]]:
    for event in events:
        descriptions = {event.name: event.description}
        if event.as_bytes:
            descriptions[event.as_bytes] = f"{event.name} in MiB"
        for name, description in descriptions.items():
            yield {"EventName": name,
                   "EventCode": hex(event.codes[0]),
                   "Counter": "0,1,2,3",
                   "BriefDescription": f"{description} (MC0-3)",
                   "Unit": "pxa_mc"}


def metrics_json(metrics: list[Metric]) -> Iterable[dict[str, str]]:
    for metric in metrics:
        entry = {"MetricName": metric.name,
                 "MetricGroup": metric.group,
                 "MetricExpr": metric.formula,
                 "BriefDescription": metric.description}
        if metric.unit:
            entry["ScaleUnit"] = "100%" if metric.unit == "%" else "1" + metric.unit
        if ":" in metric.formula:
            # Most kernels refuse :u and :k, and perf gives up if a group's leader is refused.
            entry["MetricConstraint"] = "NO_GROUP_EVENTS"
        yield entry


def perf_files(tables: Tables) -> dict[Path, str]:
    # perf has events of its own for what the kernel counts, and cannot work out the waiting.
    metrics = [m for m in tables.metrics if m.group != "system" and m.name != "waiting"]
    lacking = {e.name for e in tables.mohawk + tables.mc} - {e.name for e in tables.feroceon}
    lists = {"pxa168/core": core_json(tables.mohawk, tables.pmn_shift),
             "pxa168/memory-controller": mc_json(tables.mc),
             "pxa168/metrics": metrics_json(metrics),
             "kirkwood/core": core_json(tables.feroceon, tables.pmn_shift),
             "kirkwood/l2": l2_json(tables.l2, tables.l2_flag),
             "kirkwood/metrics": metrics_json(measurable([m.for_kirkwood() for m in metrics],
                                                         lacking))}
    return {PERF_JSON / f"{name}.json": json.dumps(list(entries), indent=4) + "\n"
            for name, entries in lists.items()}
