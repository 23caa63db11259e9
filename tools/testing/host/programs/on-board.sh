# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # the measured shell expands them
# On the board: real programs, and the ways to measure them. The reports go into ./reports.

mkdir reports

# repairing COMMAND...: runs the command with alignment fixups on. They are off by default.
repairing() {
	echo 2 >/proc/cpu/alignment
	"$@"
	echo 0 >/proc/cpu/alignment
}

# program NAME SIZE WORD...: runs the words, followed by the command line of the named workload. A
# size of 1 takes about 0.11 s on Kirkwood.
program() {
	local name="$1" size="$2"
	shift 2

	case $name in
	zstd)
		for _ in $(seq "$size"); do head -c 250000 /usr/bin/perf; done >input
		"$@" zstd -q -c --single-thread --zstd=wlog=17 input ;;
	openssl)
		head -c $((size * 1200000)) /dev/zero >input
		"$@" openssl dgst -sha512 input ;;
	sqlite3)
		"$@" sqlite3 :memory: "create table t as with recursive n(i) as
			(select 1 union all select i + 1 from n where i < $((size * 3400)))
			select i, hex(i * 2654435761 % 100003) h from n;
			create index by_h on t(h); select count(distinct h) from t;" ;;
	lua)
		"$@" lua5.4 -e "for round = 1, $size do local t = {}
			for i = 1, 9500 do t[i] = tostring(i * 7919 & 4095) end table.sort(t) end" ;;
	python)
		"$@" python3.11 -S -c "for r in range(2 * $size - 1): sorted({str(i): i for i in range(12000)})" ;;
	script)
		"$@" dash -c 'for i in $(seq "$0"); do seq 2000 | sed s/1/$i/ | sort | grep -c 2; done' \
			$((size * 4)) ;;
	forks)
		"$@" sh -c 'for i in $(seq "$0"); do /bin/true; done' $((size * 100)) ;;
	*)
		"$@" ./slow "$name" ;;
	esac >/dev/null
}

# beside_exact SIZE REPEATS NAME...: default reports, and --exact for the same metrics.
beside_exact() {
	local size="$1" repeats="$2" name metrics repeat
	shift 2

	# A program's memory layout can change its time by more than measuring does.
	echo 0 >/proc/sys/kernel/randomize_va_space
	pxa-stat --csv -o metrics true 2>/dev/null
	metrics=$(sed 1d metrics | cut -d, -f 2 | xargs)
	for name; do
		[ "$name" != python ] || program python 1 env
		program "$name" "$size" pxa-stat --json -o "reports/$name.exact" --exact -M "$metrics"
		for repeat in $(seq "$repeats"); do
			program "$name" "$size" pxa-stat --json -o "reports/$name.$repeat"
		done
	done
}

# sampled NAME COMMAND: $reports default reports, or three. Each has about 1,200 samples.
sampled() {
	local repeat

	for repeat in $(seq "${reports:-3}"); do
		eval "report $1.report$repeat -r 8 $2"
	done
}

# beside_control NAME COMMAND CONTROL: default reports of the command, and plain cycle counts of it
# and of a control that lacks the cause.
beside_control() {
	sampled "$1" "$2"
	eval "report $1.with -M cycles $2"
	eval "report $1.without -M cycles $3"
}

built_for_it() {
	local cause

	for cause in soft_float division; do
		beside_control $cause "./slow $cause" "./without-helpers $cause"
	done
	# The share of alignment varies most, and that of page_fault reads low by half of its limit.
	reports=9 repairing beside_control alignment './slow alignment' './slow alignment control'
	reports=9 beside_tally page_fault ./slow
	beside_control context_switch './slow context_switch' './slow context_switch control'
}

lua_loop() {
	echo "lua5.4 -e 'local a, b, c = $1 for i = 1, 300000 do c = a $2 b end'"
}

in_lua() {
	beside_control soft_float "$(lua_loop '1e9 / 7, 1.7' /)" "$(lua_loop '7, 3' '&')"
	# With a divisor of -1, Lua runs the same code up to the helper, but does not call it.
	beside_control division "$(lua_loop '1 << 40, 12345' %)" "$(lua_loop '1 << 40, -1' %)"
}

# tally REGISTER: the model's own count of the cycles in one mode. See control.h.
tally() {
	devmem $((PXA_BOARD_CONTROL + 0x08)) 32 1
	devmem $((PXA_BOARD_CONTROL + $1))
}

tally_around() {
	local user kernel

	user=$(tally 0x50) kernel=$(tally 0x54)
	"$@"
	echo $(($(tally 0x50) - user & 0xffffffff)) $(($(tally 0x54) - kernel & 0xffffffff))
}

# tally_of COMMAND...: its cycles in user mode and in the kernel, less those of reading the tally.
tally_of() {
	echo "$(tally_around "$@") $(tally_around :)" | awk '{ print $1 - $3, $2 - $4 }'
}

# beside_tally CAUSE PROGRAM...: default reports, and the model's tally with and without the cause.
# A trap also evicts the program from the caches, so only the added kernel cycles are its truth.
beside_tally() {
	local cause="$1"
	shift

	"$@" "$cause" control
	{ tally_of "$@" "$cause"; tally_of "$@" "$cause" control; } >"reports/$cause.tally"
	sampled "$cause" "$* $cause"
}

in_python() {
	local python='python3.11 -S slow.py context_switch'

	repairing beside_tally alignment python3.11 -S slow.py
	beside_tally page_fault python3.11 -S slow.py
	beside_control context_switch "$python" "$python control"
}

# report NAME ARGUMENT...
report() {
	local name="$1"
	shift

	pxa-stat --json -o "reports/$name" "$@" >/dev/null
}

# Debian's kernel lets other users measure nothing until its setting is lowered to mainline's.
as_nobody() {
	chmod 777 reports
	echo 2 >/proc/sys/kernel/perf_event_paranoid
	su nobody -c "$*"
}

# start WORKLOAD: in the background, and waits until it is ready.
start() {
	mkfifo ready
	./slow "$1" >ready &
	cat ready
	rm ready
}

system_calls() {
	tally_of ./slow kernel >reports/tally
	sampled calls '-M kernel_share ./slow kernel'
}

hard_cases() {
	local repeat

	for repeat in 1 2 3; do
		report brief$repeat ./slow brief
	done
	report nothing ./slow nothing
	report stripped ./stripped soft_float
	report thumb ./thumb division
	report factor factor 999999999989
	report child sh -c './slow division; true'
	report board -a ./slow division
	perf stat -a -e cycles:D,instructions:D -o /dev/null -- \
		pxa-stat --json -o reports/rival ./slow children
	as_nobody pxa-stat --json -o reports/user ./slow soft_float
}

servers() {
	local name

	start idle
	report idle -p $! sleep 1
	kill $!
	start churn
	for name in 1 2 3; do
		report churn$name -p $! sleep 0.3
	done
	kill $!
}

debug_symbols() {
	local loop='for i in range(200000): i + 1' kib

	report python python3.11 -S -c "def run():
		$loop
run()"
	echo "ulimit -Sv unlimited; python3.11 -S -c '$loop'" >unlimited
	for kib in 8000 32000 60000 64000 68000 72000 80000; do
		(ulimit -Sv $kib; report "within$kib" sh unlimited)
	done
	rm -r /usr/lib/debug
	report stripped python3.11 -S -c "$loop"
	pxa-stat python3.11 -S -c "$loop" 2>&1 | grep 'install the debug symbols of /usr/bin/python3.11'
}
