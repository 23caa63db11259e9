# SPDX-License-Identifier: GPL-2.0
"""The driver's events and pxa-stat's metrics, as the compiler reads them."""

import json
import re
import subprocess
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]


@dataclass
class Event:
    name: str
    description: str
    codes: list[int]
    disputed: int
    arm_alias: str
    as_bytes: str

    def names(self) -> list[str]:
        return [name for name in (self.name, self.arm_alias) if name]

    def is_disputed_on(self, counter: int) -> bool:
        return bool(self.disputed & 1 << counter)

    def counters(self) -> list[int]:
        """Where the driver may put a core event that is asked for by name."""
        return [n for n, code in enumerate(self.codes) if code and not self.is_disputed_on(n)]

    def first_row(self) -> tuple[int, list[int]]:
        """A core event's first code and counters in Marvell's list, as sysfs has them."""
        first = next(code for code in self.codes if code)
        return first, [n for n, code in enumerate(self.codes) if code == first]


@dataclass
class Metric:
    group: str
    name: str
    unit: str
    formula: str
    description: str
    on_kirkwood: str

    def operands(self) -> set[str]:
        return set(re.findall(r"\w+", self.formula))

    def for_kirkwood(self) -> "Metric":
        return replace(self, formula=self.on_kirkwood or self.formula)


@dataclass
class Tables:
    mohawk: list[Event]
    feroceon: list[Event]
    l2: list[Event]
    mc: list[Event]
    metrics: list[Metric]
    pmn_shift: int
    l2_flag: int


def read_tables() -> Tables:
    with tempfile.TemporaryDirectory() as directory:
        program = Path(directory, "tables")
        subprocess.run(["gcc", "-Wall", "-Werror", "-Iinclude/uapi", "-Idrivers/perf/pxa",
                        "-Itools/pxa-stat", "-o", program, "tools/generate/tables.c"],
                       cwd=TOP, check=True)
        lists = json.loads(subprocess.check_output([program]))
    mohawk, feroceon, l2, mc = ([Event(*fields) for fields in lists[key]]
                                for key in ("mohawk", "feroceon", "l2", "mc"))
    return Tables(mohawk, feroceon, l2, mc, [Metric(*fields) for fields in lists["metrics"]],
                  lists["pmn_shift"], lists["l2_flag"])
