# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash disable=SC2016 # the measured shell expands them
# On the board: real programs, and the ways to measure them. The reports go into ./reports.

mkdir reports
echo 2 >/proc/cpu/alignment

# program NAME SIZE WORD...: runs the words, with that program's command after them.
# A size of 1 takes about 0.11 s on Kirkwood.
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

	# Where its memory lies can change a program's time by more than measuring does.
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

# beside_control NAME COMMAND CONTROL: a default report of 2,000 samples, and plain counts of both commands.
beside_control() {
	eval "report $1.report -r 5 $2"
	eval "report $1.with -M cycles $2"
	eval "report $1.without -M cycles $3"
}

built_for_it() {
	local cause

	for cause in soft_float division; do
		beside_control $cause "./slow $cause" "./without-helpers $cause"
	done
	for cause in alignment page_fault context_switch; do
		beside_control $cause "./slow $cause" "./slow $cause control"
	done
}

lua_loop() {
	echo "lua5.4 -e 'local a, b, c = $1 for i = 1, 300000 do c = a $2 b end'"
}

in_lua() {
	beside_control soft_float "$(lua_loop '1e9 / 7, 1.7' /)" "$(lua_loop '7, 3' '&')"
	# For a divisor of -1, Lua takes the same way up to the helper, but does not call it.
	beside_control division "$(lua_loop '1 << 40, 12345' %)" "$(lua_loop '1 << 40, -1' %)"
}

# tally REGISTER: the model's own count of the cycles in one mode. See control.h.
tally() {
	devmem $((PXA_BOARD_CONTROL + 0x08)) 32 1
	devmem $((PXA_BOARD_CONTROL + $1))
}

# tally_of COMMAND...: its cycles in user mode and in the kernel.
tally_of() {
	local user kernel

	user=$(tally 0x50) kernel=$(tally 0x54)
	"$@"
	echo $(($(tally 0x50) - user & 0xffffffff)) $(($(tally 0x54) - kernel & 0xffffffff))
}

# A trap also pushes Python out of the caches, so its truth is the kernel's cycles that it adds.
in_python() {
	local cause python='python3.11 -S slow.py'

	for cause in alignment page_fault; do
		$python $cause control
		# shellcheck disable=SC2086 # several words
		{ tally_of $python $cause; tally_of $python $cause control; } >reports/$cause.tally
		eval "report $cause.report -r 5 $python $cause"
	done
	beside_control context_switch "$python context_switch" "$python context_switch control"
}

# report NAME ARGUMENT...
report() {
	local name="$1"
	shift

	pxa-stat --json -o "reports/$name" "$@" >/dev/null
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
	report calls -r 5 -M kernel_share ./slow kernel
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
	chmod 777 reports
	echo 2 >/proc/sys/kernel/perf_event_paranoid
	su nobody -c 'pxa-stat --json -o reports/user ./slow soft_float'
}

changing_files() {
	local name

	for name in deleted replaced truncated; do
		cp slow $name
	done
	report deleted sh -c './deleted nothing; rm deleted'
	report replaced sh -c './replaced nothing; cat thumb >replaced'
	report truncated sh -c './truncated nothing; truncate -s 1000 truncated'
	report no_file ./slow no_file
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
	local loop='for i in range(200000): i + 1'

	report python python3.11 -S -c "def run():
		$loop
run()"
	rm -r /usr/lib/debug
	report stripped python3.11 -S -c "$loop"
	pxa-stat python3.11 -S -c "$loop" 2>&1 | grep 'install the debug symbols of /usr/bin/python3.11'
}
