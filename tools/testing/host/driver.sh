#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# What can be shown about the driver without running it.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

placement_is_exact() {
	mkdir linux
	printf '%s\n' '#include <stdbool.h>' 'typedef unsigned char u8;' >linux/types.h
	printf '%s\n' '#define BIT(n) (1U << (n))' '#define GENMASK(h, l) (BIT((h) + 1) - BIT(l))' \
		>linux/bits.h
	printf '%s\n' 'typedef unsigned long long u64;' 'typedef int irqreturn_t, irq_handler_t;' \
		'#define IRQ_HANDLED 1' '#define __printf(format, first)' >linux/interrupt.h
	gcc -O1 -Wall -Werror -fsanitize=undefined -fno-sanitize-recover -I. -o every-placement \
		"$TOP/tools/testing/host/every-placement.c" "$TOP/drivers/perf/pxa/common/placement.c"
	exits 0 ./every-placement
	between 1e6 "$(cat out)" 1e7
}

built_module() {
	local kdir

	kdir=$(board_kernel 6.12 plain)
	module "$kdir"
}

# The files that may allocate memory never run on a task switch or in an interrupt.
only_open_and_probe_allocate() {
	local built

	built=$(built_module)
	cd "$built" || exit
	same 'common/sysfs.o core/open.o core/sampler.o' "$(xargs "${CROSS}nm" -Au <parts |
		grep -E 'alloc|asprintf|dup' | sed 's|drivers/perf/pxa/||; s|:.*||' | sort -u | xargs)"
}

# tsort fails on a loop. Each pair is an object and one whose symbols it uses.
calls_go_one_way() {
	local built

	built=$(built_module)
	(cd "$built" && xargs "${CROSS}nm" -Ag <parts) | sed 's|drivers/perf/pxa/||; s|:[0-9a-f ]* \(.\) | \1 |' |
		awk '$2 == "U" { uses[$1, $3]; next } { home[$3] = $1 }
		END { for (use in uses) if (split(use, part, SUBSEP) && part[2] in home) print part[1], home[part[2]] }' >calls
	has '^core/pmu.o core/counter.o$' calls
	tsort calls >/dev/null
	lacks '^common/[^ ]* (core|mc)/|^core/[^ ]* mc/|^mc/[^ ]* core/' calls
}

# The kernel drains the write buffer before its wait-for-interrupt instruction. Nobody has tried
# that instruction without the drain, so the driver must not contain it.
never_waits_for_an_interrupt() {
	local built

	built=$(built_module)
	"${CROSS}objdump" -d "$built/pxa_pmu.ko" >code
	has 'mcr.15, 0, .*, cr15, cr12' code
	lacks 'mcr.15, 0, .*, cr7, cr0, \{4\}|wfi' code
}

# "make mutants" is seldom run, so check here that its edits still match the code.
every_mutant_still_applies() {
	DRY_RUN=1 exits 0 "$TOP/tools/testing/mutants/run"
	has '^ok ' out
}

run_cases calls_go_one_way placement_is_exact only_open_and_probe_allocate \
	never_waits_for_an_interrupt every_mutant_still_applies
