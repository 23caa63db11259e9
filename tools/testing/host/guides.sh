#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Follows the demo, and the pages of the manual that take too long for "make test".

# shellcheck source=tools/testing/host/manual/lib.sh
. "$(dirname "$0")/manual/lib.sh"

the_demo() {
	make -s -C "$TOP" demo >said
	between 10 "$(wc -l <said)" 30
	has out/histogram.html said
	has '"count_shades"' "$TOP/out/histogram.html"
	between 55 "$(figure '^ *dcache:')" 70
	has 'or more in count_shades \(histogram.c:27\)' said
	between 95 "$(figure '] count_shades')" 100
	between 85 "$(figure '^ *cycles' 4)" 95
	between 85 "$(figure '^ *elapsed' 4)" 95
}

# is_three_to_one A B: packets.c checks 1500 bytes for one caller and 500 for the other.
# It gives only some 130 samples; perf.sh has the close check.
is_three_to_one() {
	between 1.5 "$(calc "$1 / $2")" 9
}

check_call_graphs() {
	printed_by 'perf report.*--no-children'
	is_three_to_one "$(figure send_data)" "$(figure send_reply)"
	printed_by srcline
	has "packets.c:$(grep -n 'sum \* 31' tools/examples/packets.c | cut -d: -f 1)\b" said
}

# The script divides once and takes one remainder in each round.
check_a_stripped_program() {
	printed_by max-stack 2
	between 25 "$(figure ddiv)" 60
	between 10 "$(figure udivmod)" 40
}

check_the_pc() {
	printed_by 'perf report.*--symfs'
	is_three_to_one "$(figure send_data)" "$(figure send_reply)"
	printed_by 'perf annotate'
	has 'ldrb' said
	has 'sum = sum \* 31' said
}

check_the_kernel() {
	printed_by '^perf report.*--no-inline'
	between 60 "$(figure clear_user)" 100
}

# poller.c sleeps for 50 times 20 ms.
check_the_waiting_program() {
	printed_by 'pxa-stat ./poller'
	between -5 "$(calc "$(figure 'from let_it_settle') - 100 / $(figure elapsed)")" 5
	lacks FPU said
}

# Each other boot must give the same verdicts: ./packets is now the slower one.
check_the_gate() {
	local seed check

	check="echo 0 >/proc/sys/kernel/randomize_va_space
		pxa-stat --baseline base.csv --limit cycles=+0.5"
	mkdir gate
	cd gate || return
	"${CROSS}gcc" -O2 -g -o same "$TOP/tools/examples/packets.c"
	for seed in $((${SEED:-1} + 1)) $((${SEED:-1} + 2)); do
		exits 3 board --seed $seed --copy same --copy=../out/examples/{packets,base.csv} \
			-- "$check ./same && $check ./packets"
		has 'is within' out
		has 'is past' out
	done
	cd ..
}

check_the_dram() {
	local size

	printed_by dram_read,dram_write
	between 0 "$(figure ^dram_read)" 5
	printed_by '^perf stat.*l2c_bus_read'
	size=$(figure mc_read_bytes)
	between 3 "$size" 30
	near "$(calc "$(figure l2c_bus_read) / 32768")" "$size" 5
	printed_by '^perf report.*--sort comm '
	between 70 "$(figure md5sum)" 100
}

check_without_root() {
	local whole

	printed_by '^su nobody' 2
	whole=$(figure ' instructions ')
	printed_by '^su nobody' 3
	between 1 "$(figure ' instructions:u')" "$whole"
}

the_howto_guides() {
	ln -s "$TOP/Makefile" .
	follow howto.rst
	check_call_graphs
	check_a_stripped_program
	check_the_pc
	check_the_kernel
	check_the_waiting_program
	check_the_gate
	check_the_dram
	check_without_root
}

getting_perf() {
	ln -s "$TOP/Makefile" .
	follow getting-perf.rst
	printed_by '-M ipc'
	between 0.05 "$(figure '# .* ipc' 2)" 1
}

run_cases the_demo the_howto_guides getting_perf
