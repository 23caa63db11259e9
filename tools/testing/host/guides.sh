#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Follows the demo, and the pages of the manual that take too long for "make test".

# shellcheck source=tools/testing/host/manual/lib.sh
. "$(dirname "$0")/manual/lib.sh"

the_demo() {
	make -s -C "$TOP" demo >said
	between 10 "$(wc -l <said)" 24
	between 55 "$(figure '^ *dcache:')" 70
	has 'at least: count_shades \(histogram.c:27\)' said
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
	# The widest first: a sample with a broken chain gives a function a second, tiny box.
	grep -o '<title>[^<]*' out/examples/flames.svg | tr -d , | sort -t '(' -k 2 -rn >said
	is_three_to_one "$(figure send_data)" "$(figure send_reply)"
	has '__ret_fast_syscall|__[dp]abt_usr' out/examples/stacks
}

check_the_kernel_and_a_daemon() {
	printed_by '^perf report.*--no-inline'
	between 60 "$(figure clear_user)" 100
	printed_by 'comm,dso'
	between 80 "$(figure 'gzip +busybox')" 100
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
	check_the_kernel_and_a_daemon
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
