# SPDX-License-Identifier: GPL-2.0
"""The part of judge.py for waits-on-board.sh. The truth is from each program's own clock."""

import json
import re

from reports import REPORTS, expect, load, marked_line, text, value, within


def waiting(name):
    report = load(REPORTS / name)
    found = report["waiting"]
    print(name, found["share"], found["for_cpu"], found["untraced"],
          [(each["function"], each.get("via"), each["share"]) for each in found["where"]])
    return report, found


def waited(name):
    return sum(map(float, text(name + ".waited").split()))


def true_share(name, report):
    return 100 * waited(name) / report["seconds"]


def expect_wait(name, function, via):
    report, found = waiting(name)
    first = found["where"][0]
    expect((first["function"], first["line"], first["via"]) ==
           (function, marked_line("waits.c", function), via), "  the call that waits")
    within(name, first["share"] - true_share(name, report), 5)
    within(name + "_in_all", value(report, "waiting") - true_share(name, report), 5)
    expect(sum(each["share"] for each in found["where"][1:]) < 3, "  and no other")
    return report


def waits():
    for name in "sleep_often", "bystander", "parent":
        report = expect_wait(name, "poll_delay", "clock_nanosleep")
        expect(not report["causes"], "  no cause is a tenth of the time")
    for name in "bursts", "script":
        expect_wait(name, "poll_delay", "clock_nanosleep")
    expect(expect_wait("lock", "take_lock", "flock")["causes"][0]["cause"] == "soft_float",
           "  floating point is a tenth of the time")
    expect_wait("reader", "next_byte", "read")
    expect_wait("writer", "log_line", "write")

    stacks = dict(line.rsplit(" ", 1) for line in text("script.folded").splitlines())
    asleep = sum(int(weight) for stack, weight in stacks.items()
                 if re.fullmatch(r"waits;_start;.*;poll_delay;.*_\[k\];\[waiting\]", stack))
    within("folded", 100 * (asleep / 1e6 / waited("script") - 1), 5)
    expect(re.search(r"went\n  waiting +9\d% #+\n(.*\n)?\nwaiting: .*\n +9\d% from poll_delay ",
                     text("sleep_often.txt")) and "FPU" not in text("sleep_often.txt"),
           "the wait comes first, and floating point is not offered")

    report, found = waiting("user")
    within("user", found["where"][0]["share"] - true_share("user", report), 5)
    expect(found["where"][0]["process"] == "waits" and "be root" in text("user.txt"),
           "  without root, the process and what is lacking")
    expect(re.search(r"(?s)ulimit -l.*\nwaiting, not traced: ", text("no_ring.txt")),
           "  without locked memory, the total and the reason")


def the_cpu():
    for name, truth in ("hog", 100 / 2), ("hogs", 200 / 3):
        found = waiting(name)[1]
        within(name, found["for_cpu"] - truth, 5)
        expect(found["for_cpu"] > 40 and not found["where"],
               "  only for the CPU")
    for name in "ping_pong", "teardown", "teardowns":
        within(name, waiting(name)[1]["share"], 5)
    expect(waiting("stopped")[1]["where"][0]["via"].endswith("signal"), "  a signal stopped it")


def intervals():
    lines, whole = text("intervals.txt").split("\n\n", 1)
    print(lines, whole, sep="\n")
    causes = [re.match(r" +[\d.]+ s  (\w+ \d+%: \S+|.*)", line)[1] for line in lines.splitlines()]
    expect(all(re.match(r"waiting \d+%: poll_delay", each) for each in causes[:4]) and
           all(re.match(r"waiting (9\d|100)%: \[busybox", each) for each in causes[6:9]) and
           re.match(r"soft_float \d+%: work", causes[11]), "each interval has its own cause")
    seconds = float(re.match(r"([\d.]+) s elapsed", whole)[1])
    shares = dict((name, int(share)) for share, name in re.findall(r"(\d+)% from (\S+)", whole))
    within("polls", shares["poll_delay"] - 100 * waited("intervals") / seconds, 5)
    within("sleep", shares["[busybox"] - 100 * 0.5 / seconds, 5)
    for line in text("intervals").splitlines()[1:5]:
        first = json.loads(line)["waiting"]["where"][0]
        expect(first["process"] == "sleep" and first["share"] > 95, "  a wait that spans intervals")


def running_processes():
    expect("--children" in text("master.txt") and
           load(REPORTS / "master")["unwatched_children"] == 2, "an idle master names the option")
    for name, count in ("workers", 2), ("both", 4):
        report, found = waiting(name)
        expect(report["causes"][0]["where"][0]["function"] == "work" and
               report["processes"] == [{"name": "waits", "count": count, "share": 100.0}],
               f"  {report['processes']}")
        # In the first, the other server has half of the CPU.
        within(name, found["for_cpu"] - (100 - 25 * count), 5)
    report, found = waiting("attached")
    expect(found["where"][0]["function"] == "poll_delay" and found["where"][0]["share"] > 85,
           "  among idle threads")


def several_programs():
    for name in "script", "board":
        found = {each["name"]: each for each in load(REPORTS / name)["processes"]}
        print(name, found)
        expect((found["one"]["count"], found["ten"]["count"]) == (1, 10), "  the processes")
    found = {each["name"]: each["share"] for each in load(REPORTS / "script")["processes"]}
    # Starting nine more processes is the second one's work too.
    within("one", found["one"] - 46, 12)
    expect(found["one"] + found["ten"] > 85, "  nearly all the cycles")
    report, found = waiting("board")
    within("idle", found["share"] - 100 * 0.5 / report["seconds"], 5)
    expect(re.search(r"^  ten \(10 processes\) +\d+% #+$", text("script.txt"), re.M), "in the text")


def page_faults():
    first = waiting("faults")[1]["where"][0]
    expect((first["function"], first["line"], first["via"].split()[0]) ==
           ("touch", marked_line("waits.c", "touch"), "page_fault"), "  the access that waits")


def nginx_under_load():
    print(text("nginx.txt"))
    expect("--children" in text("master.txt"), "the master names the option")
    report, found = waiting("nginx")
    board = {each["name"]: each for each in load(REPORTS / "board")["processes"]}
    print(board)
    expect([(each["name"], each["count"]) for each in report["processes"]] == [("nginx", 2)] and
           board["nginx"]["count"] == 2 and "ab" in board, "  two workers")
    within("nginx", 100 - found["share"] - board["nginx"]["share"], 12)
    expect("libz" in report["functions"][0]["file"], "  it compresses")
    first = waiting("idle")[1]["where"][0]
    expect(first["via"].startswith("epoll") and first["share"] > 50, "  an idle worker")


def cycles(name):
    return load(REPORTS / name)["metrics"]["cycles"]


def comparisons():
    equal = [cycles(path.name)["within_spread"] for path in REPORTS.glob("equal*")]
    print(f"{equal.count(False)} of {len(equal)} equal programs were called different")
    within("false_alarms", 100 * equal.count(False) / len(equal) - 5, 6.5)
    print(cycles("slower"), cycles("cold"), cycles("warm"), sep="\n")
    expect(not cycles("slower")["within_spread"], "5% is found with 300 runs")
    within("slower", cycles("slower")["change"] - 5, 3.5)
    expect(cycles("cold")["baseline_outlier"] == 1, "the cold run is named")
    expect(cycles("warm")["change_low"] > 50 and "baseline_outlier" not in cycles("warm"),
           "after a warm-up, twice the work is slower")
