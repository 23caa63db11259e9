# SPDX-License-Identifier: GPL-2.0
"""The part of judge.py for stacks-on-board.sh. The truth is in how each program is built."""

import json
import re
from pathlib import Path

from reports import (REPORTS, expect, first_cause, hottest, load, marked_line, summary, text,
                     value, within)

HELPERS = ["soft_float", "division"]


def cause(name, wanted):
    return next(each for each in summary(name)["causes"] if each["cause"] == wanted)


def site(entry):
    return entry["function"], entry["line"], entry.get("via")


def marked(function, via=None, source="blame.c"):
    return function, marked_line(source, re.split(r"::|\.", function)[-1]), via


def expect_only_site(name, wanted, *arguments):
    found = cause(name, wanted)
    first = found["where"][0]
    expect(site(first) == marked(*arguments) and first["share"] >= 0.85 * found["share"] > 50,
           f"  all from {site(first)}")


def expect_system_calls(name):
    sites = {site(entry) for entry in cause(name, "kernel")["where"]}
    expect(sites >= {marked("check_config", "statx"), marked("log_lines", "write"),
                     marked("timestamps", "clock_gettime64")}, f"  from {sites}")


def call_sites():
    expect_only_site("norm", "soft_float", "norm")
    expect(cause("norm", "soft_float")["where"][0]["callers"][0]["function"] == "run_norm",
           "  and its caller")
    expect_only_site("libm", "soft_float", "rotate", "sin")
    expect_system_calls("syscalls")
    for stall in "tlb", "dcache":
        expect([entry["function"] for entry in cause("mixed", stall)["where"]] in (["lookup"], []),
               f"  {stall} is named beside the helpers")
    expect(cause("mixed", "tlb")["where"], "  and has a function")

    memcpy = summary("copies")["functions"][0]
    frames, audio = memcpy["callers"][:2]
    expect((memcpy["function"], site(frames), audio["function"]) ==
           ("memcpy", marked("copy_frames"), "copy_audio"), "  its callers")
    within("copy_frames", 100 * frames["share"] / (frames["share"] + audio["share"]) - 75, 8)

    kernel = cause("signals", "kernel")
    expect(kernel["share"] > 80 and "signal" in kernel["advice"] and
           site(kernel["where"][0])[::2] == ("trap_often", "signal"), "  signals, not page faults")

    switches = cause("converse", "context_switch")
    own = sum(entry["share"] for entry in switches["where"] if entry["function"] == "converse")
    expect(own >= 0.85 * switches["share"], f"  {own:.0f}% from its own stack, not the other's")


def advice():
    expect_only_site("div64", "division", "to_millis")
    expect("64-bit" in cause("div64", "division")["advice"], "  a constant does not help")
    expect_only_site("bigread", "kernel", "run_bigread", "read")
    expect("less data" in cause("bigread", "kernel")["advice"], "  the reads are large already")
    expect("thread" not in cause("threads", "context_switch")["advice"], "  it has threads")
    expect(text("unaligned.txt").startswith("Results may be wrong") and
           summary("unaligned")["alignment_mode"] == "ignored", "  wrong data comes first")
    expect(site(cause("repaired", "alignment")["where"][0]) == marked("field") and
           summary("repaired")["alignment_mode"] == "fixup", "  the access that traps")
    expect_system_calls("static")
    expect_only_site("static_libm", "soft_float", "rotate", "sin")
    expect(re.search(r"% memcpy\n +called by copy_frames \(", text("copies.txt")),
           "the callers are in the text")
    expect(re.search(r"Hottest.*\n.*% \w+ \[k\]\n", text("bigread.txt")), "the kernel is marked")


def names_in(name):
    return [function["function"] for function in summary(name)["functions"]]


def odd_code():
    expect(hottest("segment")[0] == "far_away", "  a second segment")
    expect(hottest("assembler")[0] == "unsized", "  no size")
    for name in "plt", "plt-stripped":
        expect("abs@plt" in names_in(name), "  a stub")
    expect("__kuser_cmpxchg" in names_in("atomics"), "  a user helper")
    in_libc = [each for each in summary("format_numbers")["functions"] if "libc" in each["file"]]
    blamed = [caller for each in in_libc for caller in each["callers"]
              if site(caller)[::2] == ("format_numbers", "snprintf")]
    expect(sum(each["share"] for each in blamed) > 0.85 * sum(each["share"] for each in in_libc),
           "  out of the C library")
    expect(hottest("unmapped") == (None, None), "  not the library that was there")
    expect_unknown("unmapped")
    expect(hottest("jit")[0] == "generated_loop", "  from the perf map")
    for name in "integer", "integer-stripped":
        report = summary(name)
        expect(not report["causes"] and not set(HELPERS) & set(report["unmeasured"]) and
               not any("aeabi" in (each or "") for each in names_in(name)), "  no helper ran")
    expect("__aeabi_uidiv" in names_in("thumb"), "  the name that the compiler calls")
    Path("address").write_text(cause("stripped", "division")["where"][0]["address"])


def expect_unknown(name):
    report = summary(name)
    expect(report["unidentified"] > 70 and set(HELPERS) <= set(report["unmeasured"]) and
           not report["functions"][0]["function"], "  unknown, and said to be")


def expect_floats(*names):
    for name in names:
        expect(first_cause(name) == ("soft_float", "floats") and
               load(REPORTS / name)["unidentified"] < 5, "  the file that ran")


def changing_files():
    expect_floats("leader", "deleted", "replaced", "unlinks", "chmods", "users", "chroot", "reused")
    expect_unknown("rewritten")
    expect_unknown("truncated")
    # It is overwritten before pxa-stat has opened it.
    swapped = [each for each in summary("swapped")["functions"] if each["file"] == "/tmp/swapped"]
    expect([(each["function"], each.get("address")) for each in swapped] == [(None, None)],
           "  not the file that has its inode now")
    expect(first_cause("fifo") == ("soft_float", None), "  no hang")


def containers():
    expect_floats("lower", "upper", "namespace")


def out_of_sight():
    expect("setuid" in text("setuid.txt") and not re.search("waiting|stands", text("setuid.txt")),
           "a setuid command did not sleep")
    for name in "setuid", "setuid_child", "setuid_brief", "setuid_counted":
        expect(summary(name)["setuid"] and "soft_float" in summary(name)["unmeasured"],
               "  unmeasured")
    expect(json.loads(text("setuid_intervals").splitlines()[1])["waiting"]["share"] is None,
           "  nor does it in an interval")
    expect_floats("setuid_board", "pinned")
    expect("setuid" not in summary("setuid_board"), "  -a sees it")
    expect(cause("pinned", "soft_float")["share"] > 50, "  with all its time")
    hidden = summary("hidden")
    expect(hidden["unidentified"] > 10 and "page_fault" in hidden["unmeasured"] and
           hidden["causes"][0]["cause"] == "kernel", "  the kernel has no names")
    chip = load(REPORTS / "no_tree")["chip"]
    expect((chip == "kirkwood") == (text("core") == "feroceon\n"), f"with no device tree: {chip}")


def languages():
    correlate = "audio::Mixer<double>::correlate"
    expect_only_site("rust", "division", "divide::bucket", None, "divide.rs")
    expect_only_site("go", "soft_float", "main.smooth", None, "floats.go")
    expect_only_site("clang", "soft_float", "rotate", "sin")
    for name in "g++", "clang++":
        expect_only_site(name, "soft_float", correlate, None, "mixer.cc")
    expect(f"% from {correlate} (mixer.cc:" in text("g++.txt"), "the name is whole in the text")
    own = next(each for each in summary("thumb++")["functions"] if each["function"] == correlate)
    expect(own["callers"][0]["function"] == "main", "  .ARM.exidx leads out of Thumb code")
    for name in "rust-stripped", "go-stripped":
        expect(set(HELPERS) <= set(summary(name)["unmeasured"]), "  may be hidden")
    expect("stripped code" in text("rust-stripped.txt") and
           "Nothing stands out" not in text("rust-stripped.txt"), "no all-clear")


def suggested_commands():
    for name, function in [("kernel", "check_config|log_lines|timestamps"), ("user", "norm"),
                           ("page_fault", "first_touch"), ("context_switch", "hand_over")]:
        chains = re.findall(r"^(\d+) (.*)", text(name + ".chains"), re.M)
        right = sum(int(weight) for weight, chain in chains
                    if re.search(f"main;(.*;)?({function})", chain))
        share = 100 * right / sum(int(weight) for weight, _ in chains)
        expect(share > 90, f"{name}: {share:.0f}% of the chains lead from main to {function}")


def bounds():
    for name in "mappings", "processes":
        kilobytes = int(text(name + ".memory").split()[1])
        expect(kilobytes < 16000, f"{name}: {kilobytes} KB")
    expect_floats("mappings", "tmpfs")
    expect(cause("processes", "soft_float")["where"][0]["function"] == "floats", "  in a child")
    expect(hottest("uneven")[0] == "huge", "  a large function")
    within("huge", load(REPORTS / "uneven")["functions"][0]["share"] - 70, 5)
    expect(10 < summary("few")["unidentified"] < 95, "  only some of the names are lost")


def margins():
    alone, cycles = value(load(REPORTS / "remap.alone"), "cycles"), summary("remap")["metrics"]
    error = cycles["cycles"]["value"] - alone
    expect(error <= cycles["cycles"]["margin"],
           f"records add {error} cycles, and the margin is {cycles['cycles']['margin']}")
    slow, control = (value(load(REPORTS / name), "cycles") for name in ("with", "without"))
    truth = 100 * (1 - control / slow)
    found = [load(path)["causes"][0] for path in REPORTS.glob("share*")]
    missed = sum(abs(each["share"] - truth) > each["margin"] for each in found)
    # If one margin in twenty misses, seven misses happen in one run of 30,000. The soak shows the
    # rate itself.
    within("sampled_margins_missed", missed, 6)
