#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # the guest expands them
# The emulated board's own interface, and its cache.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

only_the_output_and_the_status() {
	echo payload >'a file'
	exits 7 board --copy 'a file' -- 'cat "a file"; echo "$PWD $(id -u)" >&2
		seq 20000; printf end; sleep 99 & exit 7'
	cmp out <(printf 'payload\n/tmp 0\n'; seq 20000; printf end)
}

fetched_files_arrive_whole() {
	send_program
	exits 0 board --fetch perf.data --fetch '/tmp/a directory/' -- 'mkdir "a directory"
		cp /bin/busybox "a directory/-x"; perf record -q true && perf evlist
		sha256sum perf.data "a directory/-x" >"a directory/sums"'
	same cycles "$(cat out)"
	same PERFILE2 "$(head -c 8 perf.data)"
	same 2 "$(sha256sum -c 'a directory/sums' | grep -c OK)"
}

a_missing_file_is_named() {
	exits 125 board --fetch missing --fetch there -- 'echo text >there'
	has "cannot fetch 'missing': the board has no such file" out
	same text "$(cat there)"
}

several_words_on_another_kernel() {
	board --board kirkwood --kernel debian --no-insmod -- sh -c \
		'printf "<%s>\n" "$@"; uname -r; ls /sys/bus/event_source/devices /usr/local/bin' \
		- "it's" '$HOME' 'a b' >out
	same "<it's> <\$HOME> <a b>" "$(head -n 3 out | paste -sd ' ')"
	has '^6\.1\.' out
	has '^software$' out
	lacks 'pxa_|perf-' out
}

a_script_gets_the_perfs_that_it_names() {
	mkdir directory
	echo 'perf-6.12 version; perf-json version' >directory/script
	exits 0 board --copy directory -- 'sh directory/script'
	same 2 "$(grep -c '^perf version 6\.12' out)"
}

# Input that is typed before the prompt appears would be lost, so this waits for it.
a_shell_without_a_command() {
	touch out
	exits 3 board < <(grep -qa -m 1 'built-in commands' <(tail -f --pid=$BASHPID out)
		echo 'echo $((6 * 7)); stty size; exit 3')
	has '^42' out
	has '^24 80' out
}

a_warning_fails_the_run() {
	exits 125 board -- 'echo "WARNING: made up" >/dev/kmsg'
	has 'Linux version' out
}

a_hang_fails_the_run() {
	exits 125 board --timeout 1 -- 'while :; do :; done'
	has 'the board hung' out
}

files_that_do_not_fit_fail_the_run() {
	truncate -s 40M large
	exits 125 board --memory 128 --copy large -- true
	has 'do not fit its 128 MiB.*, or raise --memory$' out
	lacks 'Linux version' out
	truncate -s 170M large
	exits 125 board --copy large -- true
	has 'do not fit its 512 MiB.*fewer packages$' out
	lacks 'Linux version' out
}

packages_share_their_libraries() {
	exits 0 board --no-caches --memory 128 --package={dash,sed,grep,gzip,mawk,hostname,less,tar} -- \
		'/bin/sed --version; /bin/tar --version'
	has 'GNU sed' out
	has 'GNU tar' out
}

VARIED='head -c 16 /dev/urandom | md5sum; grep stack /proc/self/maps; seq 20000
	perf stat sh -c "gzip -c /etc/passwd | wc -c; usleep 3000" 2>&1; stat -c %y file; cat /proc/uptime'

# The second boot gets a file with another time, and a slow reader that lets the pipe fill.
a_boot_depends_only_on_its_inputs_and_seed() {
	touch -d yesterday file
	board --seed 5 --copy file -- "$VARIED" >first
	touch file
	SEED=5 board --copy file -- "$VARIED" | { head -c 1; sleep 3; cat; } >second
	has ' cycles ' first
	cmp first second
	board --seed 6 -- "${VARIED%%;*}" >other
	[[ $(<other) != "$(head -n 1 first)" ]] || fail "another seed gave the same random bytes"
}

# As ARM's manual for ARMv5 has it: with the check off, a load rotates and a store rounds down.
the_cores_are_no_kinder_than_real_ones() {
	local name

	"${CROSS}gcc" -O1 -marm -static -o armv5 "$TOP/tools/testing/host/armv5.c"
	for name in pxa168 pxa910 'kirkwood --kernel debian'; do
		# shellcheck disable=SC2086 # a board's name may have an option after it
		exits 0 board --no-caches --board $name --copy armv5 -- 'date +%Y; ./armv5
			cat /proc/cpuinfo /proc/cpu/alignment'
		same '2027 vfp=SIGILL jazelle=SIGILL armv6=SIGILL ldr=11443322 ldm=44332211 str=aabbccdd' \
			"$(grep -E '^20|^[a-z0-9]+=' out | xargs)"
		lacks 'vfp|java|tls' <(grep ^Features out)
		has '^User faults:.0 \(ignored\)' out
	done
}

a_panic_ends_the_run() {
	exits 125 board --no-caches -- 'echo 2 >/proc/sys/vm/panic_on_oom
		echo 400000 >/proc/sys/vm/min_free_kbytes; tail /dev/zero'
	has 'Kernel panic' out
	has 'the kernel reported trouble' out
}

undefined_programming_fails_the_run() {
	exits 125 board -- 'devmem 0xb0000f40 32 0x800001f0'
	has 'the emulator failed' out
	exits 125 board --board pxa910 -- 'devmem 0xb0000f50'
	has 'no source shows counters in the memory controller of a pxa910' out
}

bad_options_are_named() {
	exits 2 board --kernel 5.10
	has "no kernel '5.10'; choose from: 6.1" out
	exits 2 board --quirk no-irq
	has "no quirk 'no-irq'" out
	exits 2 board --board pxa910 --quirk no-mc-irq
	has "the pxa910 board has no quirk 'no-mc-irq'" out
	exits 2 board --kernel debian
	has 'add --board kirkwood' out
	exits 2 board --memory 128M
	has 'a number of MiB' out
	exits 2 board --mhz 1.2GHz
	has "from 200 to 2000, not '1.2GHz'" out
	exits 2 board --seed one
	has "a seed is a whole number of up to nine digits, not 'one'" out
	exits 2 board --copy missing
	has "cannot read 'missing'" out
	exits 2 board --fetch a/data --fetch b/data
	has 'under one name' out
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

a_failed_build_ends_the_run() {
	copy_sources "${MODULE_SOURCES[@]}" dts tools
	echo 'not C' >>drivers/perf/pxa/main.c
	exits 2 tools/testing/board/run -- true
	has 'building module failed' out
}

run_cases only_the_output_and_the_status fetched_files_arrive_whole a_missing_file_is_named \
	several_words_on_another_kernel a_script_gets_the_perfs_that_it_names \
	a_shell_without_a_command a_warning_fails_the_run a_hang_fails_the_run a_panic_ends_the_run \
	undefined_programming_fails_the_run bad_options_are_named an_unfinished_build_is_redone \
	a_failed_build_ends_the_run files_that_do_not_fit_fail_the_run packages_share_their_libraries \
	a_boot_depends_only_on_its_inputs_and_seed the_cores_are_no_kinder_than_real_ones
