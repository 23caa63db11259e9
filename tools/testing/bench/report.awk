# SPDX-License-Identifier: GPL-2.0
# Reads the output of "measure", one file for each PMU, and judges it.

{
	cost[FILENAME, $1] = $2
	cp15[FILENAME, $1] = $3
	mmio[FILENAME, $1] = $4
}

# For a switch, what the events add to it.
function added(pmu, operation) {
	if (!cost[pmu, operation]) {
		print "no figure for " operation " with " pmu
		exit 1
	}
	return cost[pmu, operation] - (operation ~ /^switch/ ? cost[pmu, "switch-0"] : 0)
}

function verdict(holds) {
	missed += !holds
	return holds ? "ok" : "MISSED"
}

function compare(label, operation, rival, limit,  ours) {
	ours = added("pxa_pmu", operation)
	printf "%-17s %7.0f %5.0f %9s %5.0f %9.2f  %.2f x %-9s %s\n", label, ours,
	       added("peer", operation),
	       operation == "switch-4" ? "" : sprintf("%.0f", added("cpu-clock", operation)),
	       added("floor", operation), ours / added("peer", operation), limit, rival,
	       verdict(ours <= limit * added(rival, operation))
}

function accesses(label, operation) {
	printf "%-17s %7.0f %5.0f\n", label, cp15["pxa_pmu", operation], mmio["pxa_pmu", operation]
}

function idle(label, operation,  more) {
	more = cost["pxa_pmu", operation] - cost["cpu-clock", operation]
	printf "Loaded with no event, it adds %d to a %s: %s\n", more, label, verdict(more < 1)
}

function share(operation) {
	return cost["pxa_pmu", operation] - cost["four-counters", operation]
}

END {
	print "Instructions      pxa_pmu  peer cpu-clock floor   of peer  limit"
	compare("switch, 1 event", "switch-1", "peer", 0.94)
	compare("switch, 4 events", "switch-4", "peer", 0.87)
	compare("read()", "read", "cpu-clock", 1)
	compare("sample", "sample", "peer", 0.88)
	compare("default sample", "default-sample", "cpu-clock", 0.78)

	print "\nAccesses             CP15  MMIO"
	accesses("switch, 1 event", "switch-1")
	accesses("switch, 4 events", "switch-4")
	accesses("read()", "read")
	accesses("sample", "sample")
	accesses("default sample", "default-sample")
	accesses("MC read()", "mc-read")
	accesses("MC start and stop", "mc-start-stop")

	print ""
	printf "A switch takes at most 4 CP15 accesses for each event: %s\n",
	       verdict(cp15["pxa_pmu", "switch-1"] < 4.1 && cp15["pxa_pmu", "switch-4"] < 16.1)
	printf "Taking turns each millisecond slows the work by %.2f%%\n", cost["pxa_pmu", "turns"] / 1e4
	printf "Estimating :u and :k slows it by %.2f%%: %s\n", cost["pxa_pmu", "estimate"] / 1e4,
	       verdict(cost["pxa_pmu", "estimate"] < 2e4)
	idle("switch", "switch-0")
	idle("system call", "system-call")
	printf "Its share of a switch is %.0f with 100 events and %.0f with 1000: %s\n",
	       share("switch-100"), share("switch-1000"),
	       verdict(share("switch-1000") < 1.05 * share("switch-100"))
	printf "Text and data take %d bytes: %s\n", cost["pxa_pmu", "size"],
	       verdict(cost["pxa_pmu", "size"] < 32768)
	printf "The board boots and runs \"true\" in %.1f s of this host's time: %s\n",
	       cost["host", "boot"], verdict(cost["host", "boot"] < 10)
	exit missed > 0
}
