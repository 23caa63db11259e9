#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Make every file that repeats the driver's events or pxa-stat's metrics."""

import argparse
import itertools
import json
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
MANUAL = TOP / "Documentation/admin-guide/perf/pxa"
PERF_JSON = TOP / "tools/perf-json/arm/marvell"
PXA_STAT = TOP / "tools/pxa-stat"
MANUAL_PAGE = PXA_STAT / "pxa-stat.1"
UAPI_HEADER = TOP / "include/uapi/linux/pxa_pmu.h"

Metric = dict[str, str]


@dataclass
class Event:
    name: str
    description: str
    codes: list[int]
    options: dict[str, str]

    def names(self) -> list[str]:
        return [self.name] + [self.options[key] for key in ("arm_alias",) if key in self.options]

    def is_disputed_on(self, counter: int) -> bool:
        return self.options.get("disputed") == f"BIT({counter})"

    def counters(self) -> list[int]:
        """Where the driver may put a core event that is asked for by name."""
        return [n for n, code in enumerate(self.codes) if code and not self.is_disputed_on(n)]

    def first_row(self) -> tuple[int, list[int]]:
        """A core event's first code and counters in Marvell's list, as sysfs has them."""
        first = next(code for code in self.codes if code)
        return first, [n for n, code in enumerate(self.codes) if code == first]


def read_events(macro: str) -> list[Event]:
    source = (TOP / "drivers/perf/pxa" / macro.lower() / "events.c").read_text()
    entries = re.findall(rf"\t/\* (.*) \*/\n\t{macro}\(((?s:.*?))\),\n", source)
    if len(entries) != source.count(f"\n\t{macro}("):
        sys.exit(f"events.c: each {macro}() needs a one-line description above it")
    events = []
    for description, arguments in entries:
        name, *rest = (argument.strip() for argument in arguments.split(","))
        codes = [int(word, 0) for word in rest if not word.startswith(".")]
        options = dict(re.findall(r'\.(\w+) = "?([^",]+)', arguments))
        events.append(Event(name, description, codes, options))
    return events


def events_of(core: str, events: list[Event]) -> list[Event]:
    """Those that one kind of core has. Both kinds that are described have the newer codes."""
    return [event for event in events if event.options.get("only", core) in (core, "NEWER_CODES")]


def measurable(metrics: list[Metric], lacking: set[str]) -> list[Metric]:
    """Those that need none of these events, not even by way of another metric."""
    lost = {m["metric"] for m in metrics if lacking & set(re.findall(r"\w+", m["formula"]))}
    return measurable([m for m in metrics if m["metric"] not in lost], lost) if lost else metrics


def read_metrics() -> list[Metric]:
    source = (PXA_STAT / "metrics.c").read_text()
    entries = re.findall(r'\tMETRIC\((\w+), (\w+), "(.*?)",\s+"(.*?)",\s+"(.*?)"[,)]', source)
    if len(entries) != source.count("\n\tMETRIC("):
        sys.exit("metrics.c: each METRIC() needs its three texts, each in one piece")
    return [dict(zip(("group", "metric", "unit", "formula", "description"), entry))
            for entry in entries]


def core_config(event: Event) -> int:
    shift = int(re.findall(r"#define PXA_CORE_PMN_SHIFT\s+(\d+)", UAPI_HEADER.read_text())[0])
    code, counters = event.first_row()
    return code | sum(1 << shift + n for n in counters)


def written_part(path: Path) -> str:
    """Of a file whose end is generated: everything up to the end of the line that says so."""
    return str(re.findall(r"(?s).*?Do not edit from here on.*?\n", path.read_text())[0])


def uapi_header(core: list[Event], mc: list[Event]) -> str:
    def define(name: str, value: str) -> str:
        return f"#define {name.upper()}" + "\t" * (6 - (len(name) + 8) // 8) + value + "\n"

    def core_value(event: Event) -> str:
        code, counters = event.first_row()
        return f"({code:#x}ULL | PXA_CORE_PMNS({sum(1 << n for n in counters):#x}))"

    return "".join([
        written_part(UAPI_HEADER),
        *(define(f"PXA_CORE_{event.name}", core_value(event)) for event in core), "\n",
        *(define(f"PXA_{event.name}", f"{event.codes[0]:#04x}ULL") for event in mc),
        "\n#endif /* _UAPI_LINUX_PXA_PMU_H */\n"])


def event_table(core: list[Event], mc: list[Event], metrics: list[Metric]) -> str:
    """The entries of events[] in pxa-stat. Those of one mode come last, so lead no group."""
    def entry(name: str, event: Event, mode: str = "BOTH_MODES") -> str:
        pmu, counters = ("PMU_MC", [0, 1, 2, 3]) if event in mc else ("PMU_CORE", event.counters())
        mask = sum(1 << n for n in counters)
        return f'{{ "{name}", "{event.name}", {pmu}, {mask:#x}, {mode} }},\n'

    used = {word for metric in metrics for word in re.findall(r"\w+", metric["formula"])}
    cycles = next(event for event in core if event.name == "cpu_cycles")
    return "".join([
        "/* SPDX-License-Identifier: GPL-2.0 */\n",
        "/* From the driver's table and the formulas. Do not edit: make generate */\n",
        *(entry(event.name, event) for event in core + mc if event.name in used),
        entry("cycles:u", cycles, "USER_MODE"), entry("cycles:k", cycles, "KERNEL_MODE")])


def manual_page(metrics: list[Metric]) -> str:
    text = written_part(MANUAL_PAGE)
    for group, members in itertools.groupby(metrics, lambda metric: metric["group"]):
        text += f".SS {group}\n"
        for metric in members:
            unit = f' " ({metric["unit"]})"' if metric["unit"] else ""
            formula = metric["formula"].replace("-", r"\-")
            text += f".TP\n.BR {metric['metric']}{unit}\n{metric['description']}.\n"
            text += f'.br\n.I "{formula}"\n'
    return text


def core_json(events: list[Event]) -> Iterable[dict[str, str]]:
    for event in events:
        counters = event.counters()
        where = ", ".join(f"PMN{n}" for n in counters)
        for name in event.names():
            yield {"EventName": name,
                   "ConfigCode": hex(core_config(event)),
                   "Counter": ",".join(map(str, counters)),
                   "BriefDescription": f"{event.description} ({where})"}


def mc_json(events: list[Event]) -> Iterable[dict[str, str]]:
    for event in events:
        descriptions = {event.name: event.description}
        if "as_bytes" in event.options:
            descriptions[event.options["as_bytes"]] = f"{event.name} in MiB"
        for name, description in descriptions.items():
            yield {"EventName": name,
                   "EventCode": hex(event.codes[0]),
                   "Counter": "0,1,2,3",
                   "BriefDescription": f"{description} (MC0-3)",
                   "Unit": "pxa_mc"}


def metrics_json(metrics: list[Metric]) -> Iterable[dict[str, str]]:
    for metric in metrics:
        entry = {"MetricName": metric["metric"],
                 "MetricGroup": metric["group"],
                 "MetricExpr": metric["formula"],
                 "BriefDescription": metric["description"]}
        if metric["unit"]:
            entry["ScaleUnit"] = "100%" if metric["unit"] == "%" else "1" + metric["unit"]
        if ":" in metric["formula"]:
            # Most kernels refuse :u and :k, and perf gives up if a group's leader is refused.
            entry["MetricConstraint"] = "NO_GROUP_EVENTS"
        yield entry


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(cells: Sequence[str]) -> str:
        return ", ".join(f'"{cell}"' if "," in cell else cell for cell in cells).rstrip()

    body = "".join(f"   {line(row)}\n" for row in rows)
    return f".. csv-table::\n   :header: {line(header)}\n\n{body}"


def core_table(events: list[Event], feroceon: list[Event]) -> str:
    def cell(event: Event, n: int) -> str:
        code = hex(event.codes[n]) if event.codes[n] else ""
        return f"({code})" if event.is_disputed_on(n) else code

    on_kirkwood = {event.name: "yes" for event in feroceon}
    return table(["Name", "Counts", "PMN0", "PMN1", "PMN2", "PMN3", "Kirkwood"],
                 ([f"``{event.name}``", event.description, *(cell(event, n) for n in range(4)),
                   on_kirkwood.get(event.name, "no")] for event in events))


def manual_tables(core: list[Event], feroceon: list[Event], mc: list[Event],
                  metrics: list[Metric]) -> dict[str, str]:
    tables = {
        "core": core_table(core, feroceon),
        "mc": table(["Name", "Code", "Counts"],
                    ([f"``{event.name}``", hex(event.codes[0]), event.description]
                     for event in mc)),
        "aliases": table(["Arm's name", "Ours"],
                         ([f"``{alias}``", f"``{event.name}``"]
                          for event in core for alias in event.names()[1:])),
    }
    for group in {metric["group"] for metric in metrics}:
        tables[group] = table(["Metric", "Unit", "Formula", "Meaning"],
                              ([f"``{m['metric']}``", m["unit"], f"``{m['formula']}``",
                                m["description"]] for m in metrics if m["group"] == group))
    return tables


def fill_in(page: Path, tables: dict[str, str]) -> str:
    """Rewrite the table under each '.. make generate: NAME'."""
    return re.sub(r"(\.\. make generate: (\w+)\n\n)(?:\.\. csv-table::\n.*\n\n(?:   .*\n)+)",
                  lambda match: match[1] + tables[match[2]], page.read_text())


def wanted_files() -> dict[Path, str]:
    listed, mc, metrics = read_events("CORE"), read_events("MC"), read_metrics()
    core, feroceon = events_of("PXA_MOHAWK", listed), events_of("PXA_FEROCEON", listed)
    lacking = {event.name for event in core + mc} - {event.name for event in feroceon}
    lists = {"pxa168/core": core_json(core), "pxa168/memory-controller": mc_json(mc),
             "pxa168/metrics": metrics_json(metrics), "kirkwood/core": core_json(feroceon),
             "kirkwood/metrics": metrics_json(measurable(metrics, lacking))}
    files = {PERF_JSON / f"{name}.json": json.dumps(list(entries), indent=4) + "\n"
             for name, entries in lists.items()}
    files[MANUAL_PAGE] = manual_page(metrics)
    files[UAPI_HEADER] = uapi_header(core, mc)
    files[PXA_STAT / "event-table.h"] = event_table(core, mc, metrics)
    tables = manual_tables(core, feroceon, mc, metrics)
    return files | {page: fill_in(page, tables) for page in MANUAL.glob("*.rst")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is out of date")
    check = parser.parse_args().check

    for path, text in wanted_files().items():
        if path.exists() and path.read_text() == text:
            continue
        if check:
            sys.exit(f"{path.relative_to(TOP)} is out of date; run 'make generate'")
        path.write_text(text)


if __name__ == "__main__":
    main()
