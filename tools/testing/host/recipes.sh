#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Follows the manual's pages on the board. Those that take longer are in guides.sh.

# shellcheck source=tools/testing/host/manual/lib.sh
. "$(dirname "$0")/manual/lib.sh"

# By its source, histogram.c reads this many pixels, and each from another cache line.
PIXELS=$((10 * 1024 * 768))

page() {
	follow "$1"
}

the_tutorial() {
	local line

	follow tutorial.rst

	printed_by '^pxa-stat --html'
	between 55 "$(figure '^dcache:')" 70
	between 0.07 "$(figure IPC 4)" 0.1
	has '"count_shades"' out/examples/histogram.html
	line=$(grep -nF 'shades[frame' out/examples/histogram.c | cut -d: -f 1)
	has " (5[2-9]|6[0-9])% or more in count_shades \(histogram.c:$line\)" said
	printed_by "^$(grep -m 1 -o 'perf record.*' said)\$"
	printed_by '^perf report'
	between 95 "$(figure count_shades)" 100
	near "$(figure 'Event count')" $PIXELS 10
	printed_by '^perf annotate'
	between 90 "$(figure ldrb)" 100
	has "histogram.c:$line " "$MANUAL/tutorial.rst"

	printed_by 'before.csv ./histogram'
	grep black said >answer
	printed_by --baseline
	has "^$(<answer)\$" said
	near "$(calc "$(figure ^cycles 3) / $(figure ^cycles)")" 10 15
	near "$(calc "$(figure ^elapsed 3) / $(figure ^elapsed)")" 10 15
	near "$(figure ^instructions)" "$(figure ^instructions 3)" 20
	between 12 "$(figure ^dcache_read_stall)" 22
}

the_readme_shows_the_tutorials_report() {
	sed -n '/board# pxa-stat/,/^[^ ]/s/^  *//p' "$TOP/README.md" >report
	has '^dcache:' report
	same '' "$(sed 's/^ *//' "$MANUAL/tutorial.rst" | grep -vxFf - report)"
}

code_is_quoted_from_the_examples() {
	sed -n '/^\.\. code-block:: c$/,/^[^\t]/s/^\t//p' "$MANUAL"/{tutorial,programs}.rst >quoted
	has . quoted
	same '' "$(sed 's/^\t//' "$TOP"/tools/examples/*.c | grep -vxFf - quoted)"
}

# The region reads 1 MiB a byte at a time, in a loop of four instructions.
a_program_measures_itself() {
	follow programs.rst
	printed_by '-- ./region'
	near "$(figure ^sum 3)" $((4 << 20)) 1
	between 32000 "$(figure ^sum 4)" 33500
}

# Prints each row of the table as "EVENTS ATTRIBUTES,BY DEFAULT,WITH ESTIMATES".
clients() {
	awk -F ', ' '/:header: Client/ { inside = 1; next } /^[^ ]/ { inside = 0 }
		inside && NF { print $(NF - 3) " " $(NF - 2) "," $(NF - 1) "," $NF }' "$MANUAL/programs.rst"
}

clients_get_what_the_table_says() {
	clients >table
	has EOPNOTSUPP,estimates table
	"${CROSS}gcc" -O2 -Wall -Werror -o client "$TOP/tools/testing/host/manual/client.c"
	# shellcheck disable=SC2016 # for the board's shell
	board --no-caches --copy client --copy table -- '
		answer() { echo "$1" >/sys/module/pxa_pmu/parameters/estimate_modes; ./client $words; }
		while IFS=, read -r words _; do echo "$words,$(answer 0),$(answer 1)"; done <table' >answers
	diff table answers
}

mapfile -t pages < <(cd "$MANUAL" && grep -l 'board# ' -- *.rst |
	grep -vxE '(index|tutorial|programs|howto|getting-perf)\.rst')
run_cases the_tutorial the_readme_shows_the_tutorials_report code_is_quoted_from_the_examples \
	a_program_measures_itself clients_get_what_the_table_says "${pages[@]/#/page }"
