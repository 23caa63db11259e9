# SPDX-License-Identifier: GPL-2.0
# Reads the output of "slowdowns" for the board named by -v title=TEXT, and prints its table for
# cost.rst.

{
	gzip[$1] = $2
	if ($1 == "unmeasured")
		cells[$1] = sprintf("%.0f ms, %.0f ms, %.0f ms", $2, $3, $4)
	else
		cells[$1] = sprintf(NF > 2 ? "%.1f%%, %.0f%%, %.0f%%" : "%.1f%%, ,", $2, $3, $4)
}

function row(label, name) {
	print "   " label ", " cells[name]
}

END {
	print ".. csv-table::\n   :header: \"" title "\", gzip, Shell loop, Ping-pong\n"
	row("unmeasured", "unmeasured")
	row("``perf stat``", "stat")
	row("multiplexing", "multiplexing")
	row("``perf record``", "record")
	row("``perf record`` on the floor driver", "floor")
	row("``perf record -e cpu-clock``", "cpu-clock")
	row("estimates", "estimates")
	row("``pxa-stat``", "pxa-stat")
	row("``pxa-stat`` without the metric ``waiting``", "no-waiting")

	printf "\nOf what cpu-clock adds to gzip, perf record adds %.2f and the floor %.2f.\n\n",
	       gzip["record"] / gzip["cpu-clock"], gzip["floor"] / gzip["cpu-clock"]
}
