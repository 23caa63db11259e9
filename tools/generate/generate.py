#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""Make every file that repeats the version, the driver's events or pxa-stat's metrics."""

import argparse
import itertools
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from perf_json import perf_files
from tables import TOP, Event, Metric, Tables, read_tables

MANUAL = TOP / "Documentation/admin-guide/perf/pxa"
PXA_STAT = TOP / "tools/pxa-stat"
MANUAL_PAGE = PXA_STAT / "pxa-stat.1"
UAPI_HEADER = TOP / "include/uapi/linux/pxa_pmu.h"
CHANGELOG = TOP / "debian/changelog"

# For pxa-stat's margins: the events that cannot happen in every cycle.
MISSES = {"branch_mispredicted", "icache_read_miss", "dcache_read_miss", "dcache_write_miss",
          "itlb_miss", "dtlb_miss", "l2c_read_hit", "l2c_read_miss", "l2c_write_hit",
          "l2c_write_miss"}
DRAM_COMMANDS = {"mc_activate_cmd", "mc_read_cmd", "mc_write_cmd", "mc_data_req"}


def written_part(path: Path) -> str:
    """Of a file whose end is generated: everything up to the end of the line that says so."""
    return str(re.findall(r"(?s).*?Do not edit from here on.*?\n", path.read_text())[0])


def uapi_header(core: list[Event], l2: list[Event], mc: list[Event]) -> str:
    def define(name: str, value: str) -> str:
        return f"#define {name.upper()}" + "\t" * (6 - (len(name) + 8) // 8) + value + "\n"

    def core_value(event: Event) -> str:
        code, counters = event.first_row()
        return f"({code:#x}ULL | PXA_CORE_PMNS({sum(1 << n for n in counters):#x}))"

    version = re.findall(r"\((.*?)\)", CHANGELOG.read_text())[0]
    return "".join([
        written_part(UAPI_HEADER),
        *(define(f"PXA_CORE_{event.name}", core_value(event)) for event in core), "\n",
        *(define(f"PXA_KIRKWOOD_{event.name}", f"({event.codes[0]:#x}ULL | PXA_CORE_L2C)")
          for event in l2), "\n",
        *(define(f"PXA_{event.name}", f"{event.codes[0]:#04x}ULL") for event in mc),
        "\n/* Of the driver and of pxa-stat, from debian/changelog. */\n",
        define("PXA_PMU_VERSION", f'"{version}"'),
        "\n#endif /* _UAPI_LINUX_PXA_PMU_H */\n"])


def event_table(tables: Tables) -> str:
    """The entries of events[] in pxa-stat. Bits 4 and 5 stand for the counters of Kirkwood's L2."""
    def entry(name: str, event: Event, mode: str = "BOTH_MODES") -> str:
        pmu = "PMU_MC" if event in tables.mc else "PMU_CORE"
        counters = ([0, 1, 2, 3] if event in tables.mc else
                    [4, 5] if event in tables.l2 else event.counters())
        mask = sum(1 << n for n in counters)
        kind = ("PER_DRAM_COMMAND" if event.name in DRAM_COMMANDS else
                "PER_MISS" if event.name in MISSES or event in tables.l2 else "PER_CYCLE")
        return f'{{ "{name}", "{event.name}", {pmu}, {mask:#x}, {mode}, {kind} }},\n'

    on_pxa = {word for metric in tables.metrics for word in metric.operands()}
    on_kirkwood = {word for metric in tables.metrics for word in metric.for_kirkwood().operands()}
    cycles = next(event for event in tables.mohawk if event.name == "cpu_cycles")
    return "".join([
        "/* SPDX-License-Identifier: GPL-2.0 */\n",
        "/* From the driver's table and the formulas. Do not edit: make generate */\n",
        *(entry(event.name, event) for event in tables.mohawk + tables.mc if event.name in on_pxa),
        *(entry(event.name, event) for event in tables.l2 if event.name in on_kirkwood),
        entry("cycles:u", cycles, "USER_MODE"), entry("cycles:k", cycles, "KERNEL_MODE")])


def manual_page(metrics: list[Metric]) -> str:
    text = written_part(MANUAL_PAGE)
    for group, members in itertools.groupby(metrics, lambda metric: metric.group):
        text += f".SS {group}\n"
        for metric in members:
            unit = f' " ({metric.unit})"' if metric.unit else ""
            formulas = f'.br\n.I "{metric.formula}"\n'
            if metric.on_kirkwood:
                formulas += f'.br\nOn Kirkwood:\n.I "{metric.on_kirkwood}"\n'
            text += f".TP\n.BR {metric.name}{unit}\n{metric.description}.\n"
            text += formulas.replace("-", r"\-")
    return text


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


def code_table(events: list[Event]) -> str:
    return table(["Name", "Code", "Counts"],
                 ([f"``{event.name}``", hex(event.codes[0]), event.description]
                  for event in events))


def formulas(metric: Metric) -> str:
    other = f"; on Kirkwood ``{metric.on_kirkwood}``" if metric.on_kirkwood else ""
    return f"``{metric.formula}``{other}"


def manual_tables(core: list[Event], feroceon: list[Event], l2: list[Event], mc: list[Event],
                  metrics: list[Metric]) -> dict[str, str]:
    tables = {
        "core": core_table(core, feroceon),
        "l2": code_table(l2),
        "mc": code_table(mc),
        "aliases": table(["Arm's name", "Ours"],
                         ([f"``{alias}``", f"``{event.name}``"]
                          for event in core for alias in event.names()[1:])),
    }
    for group in {metric.group for metric in metrics}:
        tables[group] = table(["Metric", "Unit", "Formula", "Meaning"],
                              ([f"``{m.name}``", m.unit, formulas(m), m.description]
                               for m in metrics if m.group == group))
    return tables


def fill_in(page: Path, tables: dict[str, str]) -> str:
    """Rewrite the table under each '.. make generate: NAME'."""
    return re.sub(r"(\.\. make generate: (\w+)\n\n)(?:\.\. csv-table::\n.*\n\n(?:   .*\n)+)",
                  lambda match: match[1] + tables[match[2]], page.read_text())


def wanted_files() -> dict[Path, str]:
    tables = read_tables()
    files = perf_files(tables)
    files[MANUAL_PAGE] = manual_page(tables.metrics)
    files[UAPI_HEADER] = uapi_header(tables.mohawk, tables.l2, tables.mc)
    files[PXA_STAT / "metrics/events.def"] = event_table(tables)
    filling = manual_tables(tables.mohawk, tables.feroceon, tables.l2, tables.mc, tables.metrics)
    return files | {page: fill_in(page, filling) for page in MANUAL.glob("*.rst")}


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
