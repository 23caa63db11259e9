#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # for the board's shell
# Debian's own clients of perf_event_open(), as programs.rst describes them.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

declare -A HZ=([pxa168]=800e6 [kirkwood]=1200e6) KERNEL=([pxa168]=6.12 [kirkwood]=debian)
BUSY='while :; do cat /bin/busybox; done | gzip >/dev/null &'

# with_and_without_estimates CHIP PACKAGE COMMAND: the output goes into ./0 and ./1.
with_and_without_estimates() {
	board --board "$1" --kernel "${KERNEL[$1]}" --package "$2" --fetch={0,1} -- "for on in 0 1; do
		echo \$on >/sys/module/pxa_pmu/parameters/estimate_modes; { $3; } >\$on 2>&1; done; :"
}

# stress-ng's events are multiplexed. The loop runs one instruction a cycle.
stress_ng() {
	local file seconds event

	with_and_without_estimates "$1" stress-ng 'stress-ng --nop 1 --nop-ops 5000 --perf'
	for file in 0 1; do
		seconds=$(awk '/Task Clock/ { print $4 / 1e9 }' $file)
		for event in 'CPU Cycles' '[0-9] Instructions'; do
			near "$(awk "/$event/ { print \$4 }" $file)" "$(calc "$seconds * ${HZ[$1]}")" 10
		done
		has 'Cache LL Read Miss' $file
	done
}

# The last field has the cycles of one busy second.
atop() {
	local file

	with_and_without_estimates "$1" atop "$BUSY atop -PCPU 1 2; kill \$!"
	for file in 0 1; do
		near "$(awk '/^CPU/ { cycles = $NF } END { print cycles }' $file)" "${HZ[$1]}" 3
	done
}

tiptop() {
	with_and_without_estimates "$1" tiptop \
		"$BUSY tiptop -b -n 3 -d 0.3; pxa-stat -M ipc -p \$! sleep 0.3; kill \$!"
	has 'Operation not supported' 0
	near "$(awk '/ gzip$/ { ipc = $7 } END { print ipc }' 1)" "$(awk '/^ipc/ { print $2 }' 1)" 25
}

need_board
run_cases {stress_ng,atop,tiptop}\ {pxa168,kirkwood}
