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

function columns(operation, pmus,  names, count, i) {
	count = split(pmus, names)
	for (i = 1; i <= count; i++)
		printf "%10s", names[i] ~ /^cpu-clock/ && operation == "switch-4" ? "" : \
			       sprintf("%.0f", added(names[i], operation))
}

function compare(label, operation,  ratio) {
	ratio = added("pxa_pmu", operation) / added("peer", operation)
	printf "%-17s", label
	columns(operation, "pxa_pmu peer cpu-clock floor")
	printf "%8.2f %-6s", ratio, verdict(ratio <= 1.02)
	columns(operation, "pxa_pmu.cycles cpu-clock.cycles floor.cycles")
	print ""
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
	printf "%20s%-52s%s\n", "", "Instructions; the limit is 1.02 of the peer's", "   Cycles"
	printf "%27s%10s%10s%10s%8s%17s%10s%10s\n", "pxa_pmu", "peer", "cpu-clock", "floor",
	       "of peer", "pxa_pmu", "cpu-clock", "floor"
	compare("switch, 1 event", "switch-1")
	compare("switch, 4 events", "switch-4")
	compare("read()", "read")
	compare("sample", "sample")
	compare("default sample", "default-sample")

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
