#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # the guest expands them
# The emulated board's own interface, and its cache.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

only_the_output_and_the_status() {
	echo payload >'a file'
	exits 7 board --copy 'a file' -- 'cat "a file"; echo "$PWD $(id -u)" >&2; sleep 99 & exit 7'
	same $'payload\n/tmp 0' "$(cat out)"
}

perf_record_writes_its_file() {
	exits 0 board -- 'perf record -q true && perf evlist'
	has '^cycles$' out
	lacks PERFILE out
}

long_output_arrives_whole() {
	exits 0 board -- 'seq 100000; printf end'
	cmp out <(seq 100000; printf end)
}

several_words_stay_words() {
	exits 0 board -- printf '<%s>' "it's" '$HOME' 'a b'
	same "<it's><\$HOME><a b>" "$(cat out)"
}

kernel_and_insmod_options() {
	exits 0 board --kernel 6.1 --no-insmod -- 'uname -r; ls /sys/bus/event_source/devices'
	has '^6\.1\.' out
	lacks pxa out
}

a_shell_without_a_command() {
	exits 3 board < <(sleep 15; echo 'echo $((6 * 7)); exit 3')
	has '^42' out
}

a_warning_fails_the_run() {
	exits 125 board -- 'echo "WARNING: made up" >/dev/kmsg'
	has 'Linux version' out
}

a_hang_fails_the_run() {
	exits 125 board --timeout 8 -- 'while :; do :; done'
	has 'the board hung' out
}

a_panic_ends_the_run() {
	exits 125 board --no-caches -- 'echo 2 >/proc/sys/vm/panic_on_oom; tail /dev/zero'
	has 'Kernel panic' out
	has 'the kernel reported trouble' out
}

undefined_programming_fails_the_run() {
	exits 125 board -- 'devmem 0xb0000f40 32 0x800001f0'
	has 'the emulator failed' out
}

bad_options_are_named() {
	exits 2 board --kernel 5.10
	has "no kernel '5.10'; choose from: 6.1" out
	exits 2 board --quirk no-irq
	has "no quirk 'no-irq'" out
	exits 2 board --copy missing
	has "cannot read 'missing'" out
	exits 2 board true
	has 'a command goes after --' out
}

recipe() {
	echo run >>"$1/runs"
	touch "part-$(wc -l <"$1/runs")"
	[[ -e $1/works ]]
}

an_unfinished_build_is_redone() {
	local dir

	CACHE=$PWD/cache
	exits 2 eval '(cached thing inputs recipe "$PWD")'
	touch works
	dir=$(cached thing inputs recipe "$PWD")
	same part-2 "$(ls "$dir")"
	same "$dir" "$(cached thing inputs recipe "$PWD")"
	same 2 "$(wc -l <runs)"
	[[ $dir != "$(cached thing 'other inputs' recipe "$PWD")" ]]
}

run_cases only_the_output_and_the_status perf_record_writes_its_file long_output_arrives_whole \
	several_words_stay_words kernel_and_insmod_options \
	a_shell_without_a_command a_warning_fails_the_run a_hang_fails_the_run a_panic_ends_the_run \
	undefined_programming_fails_the_run bad_options_are_named an_unfinished_build_is_redone
