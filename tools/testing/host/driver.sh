#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What can be shown about the driver without running it.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

the_scheduler_is_exact() {
	mkdir linux
	echo 'typedef unsigned char u8;' >linux/types.h
	printf '%s\n' '#define BIT(n) (1U << (n))' '#define GENMASK(h, l) (BIT((h) + 1) - BIT(l))' \
		>linux/bits.h
	gcc -O1 -Wall -Werror -fsanitize=undefined -fno-sanitize-recover -I. -o every-placement \
		"$TOP/tools/testing/host/every-placement.c" "$TOP/drivers/perf/pxa/common/placement.c"
	exits 0 ./every-placement
	between 1e7 "$(cat out)" 1e8
}

built_module() {
	local kdir

	kdir=$(board_kernel 6.12 plain)
	module "$kdir"
}

the_module_is_small() {
	local built

	built=$(built_module)
	between 1 "$("${CROSS}size" "$built/pxa_pmu.ko" | awk 'NR == 2 { print $4 }')" 32767
}

# Neither of the two runs on a switch or in an interrupt.
only_open_and_probe_allocate() {
	local built

	built=$(built_module)
	cd "$built" || exit
	same 'common/sysfs.o core/event.o' "$(xargs "${CROSS}nm" -Au <parts | grep -E 'alloc|asprintf|dup' |
		sed 's|drivers/perf/pxa/||; s|:.*||' | sort -u | xargs)"
}

run_cases the_scheduler_is_exact the_module_is_small only_open_and_probe_allocate
