# SPDX-License-Identifier: GPL-2.0
# Reads the output of "slowdowns" for one board, prints its table for cost.rst, and judges it.
#
#   -v title=TEXT   the board
#   -v limit=N      the most that "perf record" may add to gzip, as a part of what cpu-clock adds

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

	ratio = gzip["record"] / gzip["cpu-clock"]
	printf "\nOf what cpu-clock adds to gzip, perf record adds %.2f and the floor %.2f. The limit is %s: %s\n\n",
	       ratio, gzip["floor"] / gzip["cpu-clock"], limit, ratio <= limit ? "ok" : "MISSED"
	exit ratio > limit
}
