#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-2.0
"""follow.py PAGE: does what a page of the manual tells its reader to, in this directory.

A command follows the prompt "pc$ " or "board# ". The lines under it are its output, and
each must appear in what it really prints, numbers and spacing aside. A "run" with no
command opens a shell on the board, up to "exit". Other "board# " commands get a board
with a file named "data". Each command and its output are left in steps/NUMBER.
"""

import re
import shlex
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

DEFAULT_BOOT = shlex.quote(str(Path(__file__).resolve().parents[2] / "board/run"))
DEFAULT_FILES = "head -c 200000 /bin/busybox >data"
MARK = "--- step "
# Without the driver, perf prints these and still succeeds.
SILENT_FAILURE = re.compile(r"<not (supported|counted)>|cpu-clock")


@dataclass
class Step:
    on_board: bool
    command: str
    shown: list[str] = field(default_factory=list)


def read_steps(page: str) -> list[Step]:
    steps: list[Step] = []
    indent = None
    for line in re.sub(r"\\\n +", "", page).splitlines():
        if prompt := re.fullmatch(r"( +)(pc\$|board#) (.*)", line):
            indent = prompt[1]
            steps.append(Step(prompt[2] == "board#", prompt[3]))
        elif line.strip() in ("", "..."):
            continue
        elif indent and line.startswith(indent):
            steps[-1].shown.append(line)
        else:
            indent = None
    return steps


def opens_a_shell(step: Step) -> bool:
    return not step.on_board and "board/run" in step.command and " -- " not in step.command


def script_of(steps: list[Step]) -> str:
    """One shell script for the PC, in which each visit to the board is a "run" with a command."""
    on_pc: list[str] = []
    on_board = ["set -e", DEFAULT_FILES]
    boot = DEFAULT_BOOT

    for number, step in enumerate(steps):
        lines = on_board if step.on_board else on_pc
        lines.append(f"echo '{MARK}{number}'")
        if opens_a_shell(step):
            boot, on_board = step.command, ["set -e"]
        elif not step.command.startswith("sudo apt-get install "):  # the caller has done that
            lines.append(step.command)
        if step.on_board and (step.command == "exit" or step is steps[-1]):
            on_pc.append(boot + " -- " + shlex.quote("\n".join(on_board)))
            boot, on_board = DEFAULT_BOOT, ["set -e", DEFAULT_FILES]
    return "\n".join(on_pc)


def shape(line: str) -> str:
    """What is left of a line without its numbers, signs, addresses, bars and spacing."""
    line = re.sub(r"#+$|[-+](?=\d)", "", line)
    line = re.sub(r"\b[0-9a-f]*\d[0-9a-f]*\b(\.\d+)?( [kMG]\b|K)?|\d+K?", "0", line)
    return "".join(line.split())


def complaints(step: Step, output: str) -> list[str]:
    shapes = {shape(line) for line in output.splitlines()}
    found = [f"does not print '{line.strip()}'" for line in step.shown if shape(line) not in shapes]
    if SILENT_FAILURE.search(output) and not SILENT_FAILURE.search("".join(step.shown)):
        found.append("did not get its events from the driver")
    return [f"'{step.command}' {complaint}" for complaint in found]


def main() -> None:
    steps = read_steps(Path(sys.argv[1]).read_text())
    result = subprocess.run(["bash", "-ec", script_of(steps)], stdout=subprocess.PIPE,
                            stderr=subprocess.STDOUT, text=True, errors="replace")
    print(result.stdout)
    outputs = re.split(rf"{MARK}\d+\n", result.stdout)[1:]
    if result.returncode or not steps or len(outputs) != len(steps):
        sys.exit(f"stopped after {len(outputs)} of {len(steps)} steps: status {result.returncode}")

    found = []
    Path("steps").mkdir()
    for number, (step, output) in enumerate(zip(steps, outputs)):
        Path(f"steps/{number:03}").write_text(f"{step.command}\n{output}")
        found += complaints(step, output)
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
