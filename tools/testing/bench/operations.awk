# SPDX-License-Identifier: GPL-2.0
# Reads the output of "measure", one file for each PMU, prints cost.rst's table of single
# operations, and judges it.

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

function both_units(pmu, operation) {
	if (pmu == "cpu-clock" && operation == "switch-4")
		return ""
	return sprintf("%.0f (%s)", added(pmu, operation),
		       0 + sprintf("%.2g", added(pmu ".cycles", operation)))
}

function compare(label, operation,  ratio) {
	ratio = added("pxa_pmu", operation) / added("peer", operation)
	printf "   %s, %s, %.0f, %s, %s\n", label ~ /,/ ? "\"" label "\"" : label,
	       both_units("pxa_pmu", operation), added("peer", operation),
	       both_units("cpu-clock", operation), both_units("floor", operation)
	verdicts = verdicts sprintf("%-17s %.2f %s\n", label, ratio, ratio <= 1.02 ? "ok" : "MISSED")
	missed += ratio > 1.02
}

function accesses(label, operation) {
	printf "%-17s %7.0f %5.0f\n", label, cp15["pxa_pmu", operation], mmio["pxa_pmu", operation]
}

function idle(operation) {
	return cost["pxa_pmu", operation] - cost["cpu-clock", operation]
}

function share(operation, suffix) {
	return cost["pxa_pmu" suffix, operation] - cost["four-counters" suffix, operation]
}

END {
	print ".. csv-table::\n   :header: Operation, pxa_pmu, Peer, cpu-clock, Floor\n"
	compare("switch, 1 event", "switch-1")
	compare("switch, 4 events", "switch-4")
	compare("read()", "read")
	compare("sample", "sample")
	compare("default sample", "default-sample")
	printf "\nInstructions as a part of the peer's, with a limit of 1.02:\n%s", verdicts

	print "\nAccesses             CP15  MMIO"
	accesses("switch, 1 event", "switch-1")
	accesses("switch, 4 events", "switch-4")
	accesses("read()", "read")
	accesses("sample", "sample")
	accesses("default sample", "default-sample")
	accesses("MC read()", "mc-read")
	accesses("MC start and stop", "mc-start-stop")

	printf "\nLoaded with no event, it adds %d instructions to a switch and %d to a system call.\n",
	       idle("switch-0"), idle("system-call")
	for (events = 100; events <= 1000; events *= 10)
		printf "With %d events, its share of a switch is %.0f instructions and %.0f cycles.\n",
		       events, share("switch-" events), share("switch-" events, ".cycles")
	exit missed > 0
}
