# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # the measured shell expands them
# On the board, after on-board.sh: what pxa-stat makes of call stacks. judge_stacks.py judges it.

# in_text NAME ARGUMENT...
in_text() {
	local name="$1"
	shift

	pxa-stat -o "reports/$name.txt" "$@" >/dev/null
}

call_sites() {
	local name

	report norm ./blame-small norm
	for name in mixed syscalls libm signals; do
		report $name ./blame $name
	done
	report copies -r 4 ./blame copies
	mkfifo there back
	cat <there >back &
	report converse sh -c './odd converse >there <back'
}

advice() {
	local name

	for name in div64 bigread threads unaligned; do
		report $name ./blame $name
	done
	in_text unaligned ./blame unaligned
	repairing report repaired ./blame unaligned
	report static ./blame-static syscalls
	report static_libm ./blame-static libm
	in_text copies ./blame copies
	in_text bigread ./blame bigread
}

odd_code() {
	local name

	for name in segment assembler plt atomics unmapped; do
		report $name ./odd $name
	done
	# One run has only 55 samples, too few to show how seldom the unwinder stops early.
	report format_numbers -r 16 ./odd format_numbers
	report integer ./integer
	report integer-stripped ./integer-stripped
	report stripped ./blame-stripped div64
	report thumb ./thumb division
	report plt-stripped ./odd-stripped plt
	report jit ./blame jit
}

# changing NAME 'SHELL COMMAND': copies ./odd to NAME. The command runs the copy, and changes it.
changing() {
	cp odd "$1"
	report "$1" sh -c "$2"
}

changing_files() {
	report leader ./blame leader
	changing deleted './deleted computes; rm deleted; sleep 0.3'
	changing replaced './replaced computes; cp integer new; mv new replaced'
	changing unlinks './unlinks unlinks'
	changing chmods './chmods chmods'
	changing rewritten './rewritten computes; cp -p integer rewritten'
	changing truncated './truncated computes; truncate -s 1000 truncated'
	changing swapped './swapped computes 200000; cp -p blame swapped'
	changing reused './reused computes 1000; cat blame >reused; ./reused leader'
	as_nobody 'cp odd mine; pxa-stat --json -o reports/users ./mine unlinks'

	# Outside the new root, another program has the same path.
	mkdir -p root/tmp
	cp blame-static root/tmp/integer
	report chroot chroot root /tmp/integer leader

	cp odd-stripped waits
	mkfifo waits.debug
	report fifo ./waits computes
}

containers() {
	mkdir lower upper work merged private
	cp odd lower
	[ ! -e overlay.ko ] || insmod overlay.ko
	mount -t tmpfs none upper
	mkdir upper/files upper/work
	mount -t overlay -o lowerdir=lower,upperdir=upper/files,workdir=upper/work none merged
	report lower merged/odd computes
	cp odd merged/copy
	report upper merged/copy computes
	cp integer private/odd
	report namespace unshare -m sh -c 'mount -t tmpfs none private; cp odd private
		private/odd computes'
}

out_of_sight() {
	cp odd setuid
	chown nobody setuid
	chmod u+s setuid
	in_text setuid ./setuid computes
	report setuid ./setuid computes
	report setuid_child sh -c './odd segment; ./setuid computes'
	report setuid_brief ./setuid computes 1
	report setuid_counted -M ipc ./setuid computes
	report setuid_intervals -I 50 ./setuid computes
	report setuid_board -a ./setuid computes

	# These four events need all four counters.
	report pinned -a perf stat -o /dev/null \
		-e inst_retired:D,icache_read_miss:D,branch_mispredicted:D,wb_full:D \
		./odd computes 4000000

	echo 2 >/proc/sys/kernel/kptr_restrict
	report hidden ./slow page_fault
	echo 0 >/proc/sys/kernel/kptr_restrict

	mount -t tmpfs none /sys/firmware
	report no_tree -M ipc true
	cat /sys/bus/event_source/devices/pxa_core/caps/pmu_name >reports/core
}

languages() {
	local name

	for name in rust go g++ thumb++ clang++ rust-stripped go-stripped; do
		report $name languages/$name
	done
	report clang languages/clang libm
	in_text rust-stripped languages/rust-stripped
	in_text g++ languages/g++
}

# follow NAME WHO PERF COMMAND...: pastes the command that the report suggests.
follow() {
	local name="$1" who="$2" perf="$3"
	shift 3

	$who "pxa-stat --json -o reports/$name $*"
	sed "s/^[^]]*\"next\": \"perf\([^\"]*\)\".*/$perf\1/" "reports/$name" >pasted
	rm -f perf.data
	$who 'sh pasted'
	$perf report -f --stdio --no-children --no-inline --sort comm -g folded,0,caller,period \
		>"reports/$name.chains"
}

suggested_commands() {
	follow kernel eval "$1" ./blame syscalls
	follow page_fault eval "$1" ./slow page_fault
	follow context_switch eval "$1" ./slow context_switch
	follow user as_nobody "$1" ./blame norm
}

# with_memory NAME COMMAND...: also notes pxa-stat's own memory at the end of the run.
with_memory() {
	local name="$1"
	shift

	report "$name" sh -c '"$@"; grep VmHWM /proc/$PPID/status >reports/$0.memory' "$name" "$@"
}

bounds() {
	with_memory mappings ./odd many_mappings 30000
	with_memory processes ./odd many_processes 3000
	report uneven ./odd uneven 6000

	# Five deleted copies would fill this file system, if pxa-stat kept them open.
	mkdir small
	mount -t tmpfs -o size=10m none small
	report tmpfs sh -ec 'for i in $(seq 12); do
		cp odd small/$i; small/$i computes 1200000; rm small/$i; done'

	echo 'for i in $(seq 20); do cp slow $i; ./$i nothing; done' >copies
	# Run as nobody, because pxa-stat would raise the limit if it were root.
	as_nobody 'ulimit -n 24; pxa-stat --json -o reports/few sh copies'
}

margins() {
	local repeat

	report remap.alone -M cycles ./blame remap
	report remap ./blame remap
	report with -M cycles ./slow soft_float
	report without -M cycles ./without-helpers soft_float
	for repeat in $(seq 20); do
		report "share$repeat" ./slow soft_float
	done
}
