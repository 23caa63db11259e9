#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # the measured shell expands them
# pxa-stat's own logic, under the sanitizers, with a fake in place of the driver.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

HERE=tools/testing/host/pxa-stat
MARVELL=tools/testing/selftests/pxa_pmu/lib/marvell
SOURCES=("${PXA_STAT_SOURCES[@]}" tools/testing/board/control.h "$MARVELL".{h,c})
mapfile -t -O ${#SOURCES[@]} SOURCES < <(project_files -path "./$HERE/*.[ch]")

compile_sanitized() {
	local flags=(-g '-fsanitize=address,undefined,float-cast-overflow' -fno-sanitize-recover=all
		-Wall -Werror -D_GNU_SOURCE -DHAVE_LIB{DW,IBERTY} '-DSYSTEM_CALLS=CALL(__NR_read)'
		-Iinclude/uapi -Itools/{pxa-stat,unwind}) libraries=(-ldw -lelf -liberty -lm) name

	copy_sources "${SOURCES[@]}"
	rm tools/pxa-stat/{kernel.c,symbols/libgcc.c}
	gcc "${flags[@]}" -c tools/pxa-stat/{,*/}*.c tools/unwind/*.c $HERE/fake-*.c $MARVELL.c
	gcc "${flags[@]}" -o pxa-stat ./*.o "${libraries[@]}"
	rm main.o
	for name in {baseline,change,plan,maps}-properties an-hour; do
		gcc "${flags[@]}" -o "$name" "$HERE/$name.c" ./*.o "${libraries[@]}"
	done
}

# fake KEY NUMBER...: see fake-kernel.c.
fake() {
	printf '%s %s\n' "$@" >>board
}

# A program with a million cycles in each millisecond, and no stalls.
fake_calm_program() {
	fake mmu_read_latency 0 icache_read_latency 0 dcache_read_latency 0 \
		dcache_write_latency 0 branch_mispredicted 0 wb_full 0 switches 0
}

# A command that lasts for as many slices as its argument says.
for_slices=(sh -c 'touch slices; last=$(($(wc -l <slices) + $0))
	until [ "$(wc -l <slices)" -ge $last ]; do sleep 0.01; done')

# column METRIC [NUMBER]: from the CSV in ./out.
column() {
	awk -F, -v name="$1" -v field="${2:-3}" '$2 == name { print $field }' out
}

# json EXPRESSION: of r, the last object in ./out. Every line must be strict JSON.
json() {
	python3 -Sc 'import json, sys
r = [json.loads(line, parse_constant=sys.exit) for line in open("out", encoding="utf-8")][-1]
print(eval(sys.argv[1]), end="")' "$1"
}

wait_until() {
	local tries=0

	until "$@"; do
		((tries++ < 3000)) || fail "never true: $*"
		sleep 0.01
	done
}

# refused STATUS PATTERN OPTION...
refused() {
	exits "$1" pxa-stat "${@:3}" touch ran
	has "$2" out
	[[ ! -e ran ]] || fail "the command ran"
}

# Each run takes the next of these rates of cycles.
fake_runs() {
	printf 'cpu_cycles %s\n' "$@" >rates
}
next_rate=(sh -c 'head -n 1 rates >>board; sed -i 1d rates')

# shellcheck source=tools/testing/host/pxa-stat/figures.sh
. "$TOP/$HERE/figures.sh"
# shellcheck source=tools/testing/host/pxa-stat/report.sh
. "$TOP/$HERE/report.sh"
# shellcheck source=tools/testing/host/pxa-stat/names.sh
. "$TOP/$HERE/names.sh"
# shellcheck source=tools/testing/host/pxa-stat/command.sh
. "$TOP/$HERE/command.sh"
# shellcheck source=tools/testing/host/pxa-stat/baseline.sh
. "$TOP/$HERE/baseline.sh"
# shellcheck source=tools/testing/host/pxa-stat/stacks.sh
. "$TOP/$HERE/stacks.sh"
# shellcheck source=tools/testing/host/pxa-stat/usage.sh
. "$TOP/$HERE/usage.sh"

need_packages libiberty-dev
built=$(cached pxa-stat-sanitized "$(digest "${SOURCES[@]}")" compile_sanitized)
PATH=$built:$PATH
# Give the sanitizers an exit status that no case expects. Their default is 1.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

run_cases "${CASES[@]}"
