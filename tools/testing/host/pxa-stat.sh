#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # the measured shell expands them
# pxa-stat's own logic, under the sanitizers, with a fake in place of the driver.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

HERE=tools/testing/host/pxa-stat
SOURCES=("${PXA_STAT_SOURCES[@]}" "$HERE" tools/testing/board/control.h
	tools/testing/selftests/pxa_pmu/lib/marvell.{h,c})

compile_sanitized() {
	local flags=(-g '-fsanitize=address,undefined,float-cast-overflow' -fno-sanitize-recover=all
		-Wall -Werror -D_GNU_SOURCE -Iinclude/uapi -Itools/pxa-stat) name

	copy_sources "${SOURCES[@]}"
	rm tools/pxa-stat/kernel.c
	gcc "${flags[@]}" -c tools/pxa-stat/*.c $HERE/fake-kernel.c "${SOURCES[-1]}"
	gcc "${flags[@]}" -o pxa-stat ./*.o
	rm main.o
	for name in baseline-properties plan-properties; do
		gcc "${flags[@]}" -o $name $HERE/$name.c ./*.o
	done
}

# fake KEY NUMBER...: see fake-kernel.c.
fake() {
	printf '%s %s\n' "$@" >>board
}

# A million cycles in each millisecond, none of them lost.
fake_calm_program() {
	fake mmu_read_latency 0 icache_read_latency 0 dcache_read_latency 0 \
		dcache_write_latency 0 branch_mispredicted 0 wb_full 0 cycles:k 0
}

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

every_formula() {
	local mode name value

	fake cpu_cycles 4000 inst_retired 2000 icache_read_miss 10 dcache_read_miss 100 \
		dcache_write_miss 20 itlb_miss 4 dtlb_miss 6 icache_read_latency 200 \
		dcache_read_latency 1200 dcache_write_latency 80 icache_read_beat 40 \
		dcache_read_beat 400 dcache_write_beat 10 wb_write_latency 70 wb_write_beat 35 \
		mmu_read_latency 90 mmu_read_beat 10 branch_retired 500 branch_mispredicted 35 \
		hold_issue 1600 hold_ldm_stm 440 rob_full 480 a1_stall 520 wb_full 560 \
		cycles:u 3000 cycles:k 1000 data_read_access 800 l2c_read_hit 90 l2c_read_miss 30 \
		l2c_write_hit 7 l2c_write_miss 2 mc_clock 10000 mc_idle 6000 mc_busy_no_data 1000 \
		mc_trfc_wait 150 mc_data_req 200 mc_activate_cmd 30 mc_read_cmd 16384 \
		mc_write_cmd 4096 ms 2000
	printf '%s,%s\n' >expected metric value ipc 0.5000 cycles 8000000 instructions 4000000 \
		icache_mpki 5.0000 dcache_mpki 60.0000 itlb_mpki 2.0000 dtlb_mpki 3.0000 \
		icache_penalty 400000 dcache_read_penalty 2400000 dcache_write_penalty 160000 \
		icache_wait 5.0000 dcache_read_wait 3.0000 dcache_write_wait 8.0000 wb_wait 2.0000 \
		mmu_wait 9.0000 branch_miss_rate 7.0000 branch_stall 4.3750 tlb_stall 2.2500 \
		icache_stall 5.0000 dcache_read_stall 30.0000 dcache_write_stall 2.0000 \
		issue_stall 40.0000 ldm_stm_stall 11.0000 rob_stall 12.0000 alu_stall 13.0000 \
		wb_stall 14.0000 user_share 75.0000 kernel_share 25.0000 reads_from_l1 87.5000 \
		reads_from_l2 9.3750 reads_from_dram 3.1250 l2d_cache 258000 l2d_cache_rd 240000 \
		l2d_cache_wr 18000 dram_read 125.0000 dram_write 31.2500 dram_utilisation 40.0000 \
		dram_efficiency 75.0000 dram_row_hit_rate 85.0000 dram_refresh_share 1.5000
	for mode in --csv --exact; do
		exits 0 pxa-stat --csv $mode true
		cut -d, -f 2,3 out | grep -v ^elapsed, | diff expected -
	done
	same 'counted 100' "$(cut -d, -f 5 out | uniq | xargs)"
	sed 1d expected | while IFS=, read -r name value; do
		exits 0 pxa-stat --csv -M "$name" true
		same "$value" "$(column "$name")"
	done
	exits 0 pxa-stat --csv -M elapsed sleep 0.05
	between 0.05 "$(column elapsed)" 600
}

no_division_by_zero() {
	fake cpu_cycles 0 no_burst 1
	exits 0 pxa-stat true
	has '^ipc +n/a' out
	has '^dram_read +n/a' out
	lacks '\<(nan|inf)\>|Nothing stands out' out
	exits 0 pxa-stat --json true
	same None "$(json 'r["metrics"]["ipc"]["value"]')"
}

# Ten of the metrics each need PMN1 for an event of their own, so ten sets are the least.
sets_are_packed() {
	exits 0 pxa-stat --exact sh -c 'echo >>runs'
	same 11 "$(wc -l <runs)"
	same cycles:u\ cycles:k "$(grep : groups)"
	rm runs
	exits 0 pxa-stat --exact -r 2 -M ipc,icache_mpki,DRAM_READ sh -c 'echo >>runs'
	same 2 "$(wc -l <runs)"
}

# longest_wait PATTERN: the most turns from one set in ./groups that has it to the next.
longest_wait() {
	cat groups groups | awk -v pattern="$1" '
		$0 ~ pattern { if (last && NR - last > most) most = NR - last; last = NR }
		END { print most }'
}

# So that neither can keep missing a phase of 5 ms.
the_ipc_and_the_causes_have_most_turns() {
	local event

	exits 0 pxa-stat --csv -M basic,source,cache true
	between 1 "$(longest_wait 'cpu_cycles inst_retired')" 3
	for event in cycles:k mmu_read_latency icache_read_latency dcache_{read,write}_latency \
		branch_mispredicted wb_full; do
		between 1 "$(longest_wait "cpu_cycles.*$event")" 10
	done
	between 45 "$(column ipc 5)" 60
	between 5 "$(column wb_wait 5)" 10
}

any_choice_of_metrics_has_a_good_plan() {
	same 500 "$(plan-properties 1 500)"
}

causes_are_ranked() {
	fake_calm_program
	fake dcache_read_latency 150000 dcache_write_latency 50000 branch_mispredicted 60000 \
		mmu_read_latency 100000 icache_read_latency 99000
	exits 0 pxa-stat true 'a b'
	same 'branch: 30.0% (estimated) dcache: 20.0% (measured) tlb: 10.0% (measured)' \
		"$(awk '/% of the cycles/ { print $1, $2, $NF }' out | xargs)"
	has "^  perf record -e dcache_read_miss -- true 'a b'$" out
	has '^[0-9.]+ s elapsed, 1.00 G cycles, 1.00 G instructions, IPC 1.00$' <(sed -n 2p out)
	lacks 'Nothing stands out' out

	fake ms 1700
	exits 0 pxa-stat --json -a true
	same "[1, 'pxa168', ['format', 'chip', 'seconds', 'metrics', 'causes']]" \
		"$(json '[r["format"], r["chip"], list(r)]')"
	same "{'cause': 'dcache', 'share': 20.0, 'next': 'perf record -e dcache_read_miss -a -- true'}" \
		"$(json 'r["causes"][1]')"
	same "{'value': 1.0, 'unit': '', 'counted': 47.06}" "$(json 'r["metrics"]["ipc"]')"
}

nothing_stands_out() {
	fake_calm_program
	exits 0 pxa-stat true
	has 'the program is bound by its own instructions' out
	has '^  perf record -e cycles -- true$' out
	# Not from a part of the evidence, and not of a program that hardly ran.
	exits 0 pxa-stat -M ipc,tlb_stall true
	lacks 'bound by' out
	fake ms 50
	exits 0 pxa-stat sleep 0.12
	has 'It ran for only' out
	lacks 'the program is bound' out
}

a_short_run_is_not_diagnosed() {
	fake ms 5
	exits 0 pxa-stat true
	has 'Use --exact' out
	has '^wb_wait +n/a' out
	lacks 'of the cycles,|bound by' out
	exits 0 pxa-stat --json true
	same 'True []' "$(json 'str(r["too_short"]) + " " + str(r["causes"])')"
	exits 0 pxa-stat --csv -o report true
	has 'use --exact' out

	fake ms 1
	exits 0 pxa-stat --exact true
	has '^dcache: ' out
	has 'kernel_share +n/a' out
	has 'too little CPU time' out
	fake ms 50
	exits 0 pxa-stat true
	lacks 'too short|no turn|too little' out
}

other_doubts_are_named() {
	fake_calm_program
	fake turn_ms 100
	exits 0 pxa-stat true
	has 'did not all get their turns' out
	lacks '.{81}' out

	fake turn_ms 1
	exits 0 pxa-stat sh -c 'echo tasks 100 >>board'
	lacks 'Rough figures' out
	exits 0 pxa-stat sh -c 'echo tasks 1100 >>board'
	has 'copying the events to new tasks' out
	has 'Use --exact' out
	lacks '.{81}' out
	exits 0 pxa-stat --exact sh -c 'echo tasks 99000 >>board'
	lacks 'Rough figures' out
}

eighty_columns() {
	local options

	exits 0 pxa-stat --csv -r 2 -o before true
	fake ms 36000000
	for options in '' '-r 2' '-r 2 --baseline before' --list --help; do
		# shellcheck disable=SC2086 # several words
		exits 0 pxa-stat $options true "$(printf "it's long %.0s" {1..20})" {1..50}
		lacks '.{81}| $' out
	done
}

the_next_command_keeps_every_argument() {
	local words=('a b' '' "it's" '$(touch hacked)' '`touch hacked`' '*' '~' '!x' '#' "\\" '"' -M
		$'two\nlines\n' $'\t\e[2J\r' 'Grüße ✓' $'\xff\xc3' $'\xed\xa0\x80' $'\xc2\x9b'
		"$(printf "x'%.0s" {1..90})" "$(printf 'y%.0s' {1..200})" "$(printf 'z %.0s' {1..90})")
	local script

	fake_calm_program
	fake wb_full 500000
	printf '%s\0' record -e wb_full -- true "${words[@]}" >expected
	exits 0 pxa-stat --json true "${words[@]}"
	json 'r["causes"][0]["next"]' >from-json
	exits 0 pxa-stat true "${words[@]}"
	sed -n '/^  perf record/,/^$/p' out >from-text
	lacks $'[\t\e\r]|.{81}' from-text
	for script in from-json from-text; do
		dash -c 'perf() { printf "%s\0" "$@"; }; . "./$0"' $script | cmp expected -
	done
	[[ ! -e hacked ]]
}

# What the command can see of how it was started.
cat_surroundings='grep -E "^Sig(Blk|Ign)" /proc/self/status; ls /proc/self/fd; ulimit -n
	env | grep -v ^_=; printf "<%s>" "$0" "$@"; cat; echo nine >&9; exit 42'

# started_by [COMMAND...]
started_by() {
	ulimit -Sn 200
	echo input | env --ignore-signal=HUP,CHLD --block-signal=USR1 LC_ALL=de_DE.UTF-8 "$@" \
		dash -c "$cat_surroundings" 'a b' '' '$(x)' -M 9>&1 2>&- || echo "status $?"
	env --ignore-signal=HUP,CHLD --block-signal=USR1 "$@" grep -E '^Sig(Blk|Ign)' /proc/self/status
}

the_command_is_untouched() {
	started_by >expected
	started_by pxa-stat -M ipc -o report >seen
	diff expected seen
	has '^status 42' seen
	has '^ipc ' report
}

statuses_are_a_shell_s() {
	mkdir bin
	echo 'exit 7' >bin/true
	exits 126 pxa-stat bin/true
	has 'bin/true: Permission denied' out
	chmod +x bin/true
	PATH=$PWD/bin:$PATH exits 7 pxa-stat -M ipc true
	exits 137 pxa-stat -M ipc -I 100 -- sh -c 'kill -KILL $$'
	exits 127 pxa-stat --csv no-such-program
	same 'pxa-stat: no-such-program: command not found' "$(cat out)"
}

# signal_while_running SIGNAL STATUS OPTION...
signal_while_running() {
	local status=0

	rm -f started
	env --default-signal pxa-stat -M ipc "${@:3}" sh -c 'touch started; exec sleep 600' 2>out &
	wait_until test -e started
	kill -"$1" $!
	wait $! || status=$?
	same "$2" "$status"
	has '^ipc +1.00' out
}

signals_end_the_command_and_still_report() {
	signal_while_running TERM 143
	signal_while_running HUP 129
	signal_while_running INT 130 -r 5
	has 'stopped after 1 of 5 runs' out
	same 'groups out started' "$(echo *)"
}

without_a_command() {
	local target

	pxa-stat -a -I 10 --csv -M ipc -o out &
	wait_until grep -qs ipc out
	kill -INT $!
	wait $!

	sleep 600 &
	target=$!
	rm out
	pxa-stat -p $target -I 10 --json -o out &
	wait_until test -s out
	kill $target
	wait $!
	same "perf record -e branch_mispredicted -p $target" "$(json 'r["causes"][0]["next"]')"
	wait $target || true
	refused 125 "there is no process $target" -p $target
}

# The fake counts the same before each read, so a total in place of a difference would show.
intervals() {
	pxa-stat --csv -I 10 -M cycles,dram_read -o out sh -c \
		'until [ "$(wc -l <out)" -ge 7 ]; do sleep 0.01; done'
	same time,group,metric,value,unit,counted "$(grep time out)"
	same 'cycles,1000000000 dram_read,7629.3945' "$(sed 1d out | cut -d, -f 3,4 | sort -u | xargs)"
	grep cycles out | cut -d, -f 1 | sort -nc
	exits 0 pxa-stat -I 10 -M ipc,wb_wait sleep 0.05
	has '^at [0-9.]+ s$' out
	same 1 "$(grep -c '^\* multiplexed' out)"
}

# Each run takes the next of these rates of cycles.
fake_runs() {
	printf 'cpu_cycles %s\n' "$@" >rates
}
next_rate=(sh -c 'head -n 1 rates >>board; sed -i 1d rates')

mean_and_spread() {
	fake_runs 2 4 4 4 5 5 7 9
	exits 0 pxa-stat -r 8 --csv -M cycles "${next_rate[@]}"
	same $'group,metric,value,unit,counted,stddev\nbasic,cycles,5000,cycles,100,2138' "$(cat out)"
	exits 0 pxa-stat -r 1 --csv -M cycles true
	same n/a "$(column cycles 6)"
}

unlike_runs_are_not_mixed() {
	exits 3 pxa-stat -r 5 --csv -M cycles sh -c '[ ! -e board ] || { echo cpu_cycles 1 >board; exit 3; }; touch board'
	has 'run 2 ended with status 3, but the runs before it with 0' out
	same 1000000000 "$(column cycles)"
	exits 1 pxa-stat -r 3 --json -M cycles false
	same 3 "$(json 'r["runs"]')"

	exits 0 pxa-stat --exact -M ipc,wb_wait sh -c '[ ! -e once ] || echo ms 400 >board; touch once'
	has 'the runs did different work: they used from 0.400 to 1.000 s' out
}

every_run_reads_the_whole_input() {
	printf 'skipped\nread\n' >input
	{ read -r; pxa-stat -r 3 -M ipc -o report cat; } <input >seen
	same 'read read read' "$(xargs <seen)"
}

progress_is_for_terminals() {
	exits 0 script -qec 'pxa-stat --exact -M ipc,wb_wait true' /dev/null
	has 'run 2 of 2' out
	exits 0 pxa-stat --exact -M ipc,wb_wait true
	lacks 'run 2' out
}

# on_a_terminal ROWS OPTION...
on_a_terminal() {
	exits 0 script -qec "stty rows $1; pxa-stat ${*:2} true" /dev/null
}

the_answer_stays_on_the_screen() {
	local rows

	fake_calm_program
	fake dcache_read_latency 500000
	for rows in 24 0; do
		on_a_terminal $rows
		tail -n 23 out >screen
		has 'elapsed, .* IPC' screen
		has '^dcache: 50' screen
		has '^  perf record -e dcache_read_miss -- true' screen
	done
	on_a_terminal 50
	same 1 "$(grep -c ^dcache: out)"
	on_a_terminal 24 -o report
	same 1 "$(grep -c ^dcache: report)"
}

rough_tools_are_named() {
	exits 0 pxa-stat true
	has 'can be far off' out
	lacks 'from a timer' out
	has 'perf record -e dcache_read_miss' out
	fake timer 1
	exits 0 pxa-stat --exact true
	has 'samples from a timer' out
	same '' "$(grep 'perf record' out | grep -v -- '-e cycles')"
	lacks 'can be far off|.{81}' out
}

changes_from_the_baseline() {
	fake_runs 90 100 110
	pxa-stat -r 3 --csv -M cycles,ipc -o before "${next_rate[@]}"
	fake cpu_cycles 115
	exits 0 pxa-stat --baseline before -M cycles,instructions true
	has '^cycles +115000 +cycles +100000 +\+15.0% =$' out
	has '^instructions .* n/a +n/a$' out
	fake cpu_cycles 75
	exits 0 pxa-stat --baseline before -M cycles true
	has '^cycles +75000 +cycles +100000 +-25.0%$' out

	exits 0 pxa-stat --baseline before --csv -M cycles true
	same basic,cycles,75000,cycles,100,100000,-25.00,no "$(tail -n 1 out)"
	mv out single
	exits 0 pxa-stat --baseline single --json -M cycles true
	same '[75000, 0.0, None]' "$(json '[r["metrics"]["cycles"][k] for k in ("baseline", "change", "within_spread")]')"
}

# These files are what the first release, a shell script, wrote on the emulated board.
released_reports_are_baselines() {
	local name

	for name in whole short unprivileged; do
		exits 0 pxa-stat --csv --baseline "$TOP/$HERE/released/$name.csv" true
		grep -Ev '^(pxa-stat|group)' "$TOP/$HERE/released/$name.csv" | cut -d, -f 2,3 >expected
		between 30 "$(wc -l <expected)" 36
		same '' "$(cut -d, -f 2,6 out | grep -vxFf - expected)"
	done
	refused 2 'intervals.csv: line [0-9]+: .* save a report without -I' \
		--baseline "$TOP/$HERE/released/intervals.csv"
}

the_baseline_reader() {
	same 2000 "$(baseline-properties "${SEED:-1}" 2000)"
}

bad_baselines_are_refused() {
	printf 'group,metric,value,unit,counted\r\n\r\nbasic,ipc,0.5,,100\r\ngzip: \e[2Jdata\r\n' >mixed
	refused 2 '^pxa-stat: mixed: line 4: expected 5 fields' --baseline mixed
	head -n 3 mixed >good
	iconv -t UTF-16 good >wide
	refused 2 'line 1: .*UTF-16' --baseline wide
	tr , ';' <good >semicolons
	refused 2 "line 1: expected the header 'group,metric" --baseline semicolons
	refused 2 'line 1: expected the header' --baseline /dev/null
	refused 2 'cannot read absent' --baseline absent
	refused 2 'has none of the metrics' --baseline good -M dram

	ln -s good link
	refused 2 'would overwrite the baseline' --baseline good -o link
	head -n 3 mixed | cmp - good
}

a_lost_report_is_an_error() {
	local status=0

	exits 125 pxa-stat -o /dev/full true
	has 'cannot write /dev/full: No space left' out
	refused 125 'cannot write no/folder' -o no/folder
	exits 125 sh -c 'pxa-stat true 2>/dev/full'
	exits 125 sh -c 'pxa-stat true 2>&-'
	exits 125 sh -c 'pxa-stat --list >/dev/full'
	pxa-stat -a -I 10 -o /dev/stdout 2>out | true || status=$?
	same 125 "$status"
	has 'Broken pipe' out
}

o_loses_nothing() {
	seq 1000 >report
	exits 127 pxa-stat -o report no-such-program
	same 1000 "$(wc -l <report)"
	exits 0 pxa-stat -o report --csv -M ipc true
	same 2 "$(wc -l <report)"
	same '' "$(cat out)"
	exits 0 pxa-stat -o /dev/stdout --csv -M ipc echo first
	same 'first group basic' "$(cut -d, -f 1 out | xargs)"
}

mistakes_are_named() {
	refused 2 "no group 'drams'; choose from: basic source cache dram" -M basic,drams
	refused 2 "whole milliseconds, 10 or more, not '1s'" -I 1s
	refused 2 'whole milliseconds' -I9
	refused 2 'number of runs' -r 0
	refused 2 'one process ID' -p 1,2
	refused 2 "unknown option '--exakt'" --exakt
	refused 2 'one of --csv and --json' --csv --json
	refused 2 'one of -p and -a' -a -p 1
	refused 2 'cannot go with --exact or -r' -I 100 -r 2
	refused 2 'cannot go with -I' -I 100 --baseline file
	exits 2 pxa-stat -a --exact
	has 'need a command' out
	exits 2 pxa-stat -M
	has '-M needs a group' out
	exits 2 pxa-stat --csv
	has 'no command' out
}

without_root() {
	pxa-stat --csv -o as-root true
	fake paranoid 1
	refused 125 'no permission for pxa_mc.*from 1 to 0' -M dram
	refused 125 'no permission for pxa_core.*from 1 to 0' -a
	exits 0 pxa-stat --csv true
	has '^pxa-stat: leaving out dram: no permission' out
	lacks '^dram' out

	fake paranoid 2
	refused 125 'no permission for pxa_core.*from 2 to 1, or .* estimate_modes=1'
	fake estimate_modes 1
	exits 0 pxa-stat --csv true
	has 'counting user mode only: no permission' out
	has '^basic:u,ipc,1.0' out
	lacks '(user|kernel)_share' out
	refused 2 'line 2: ipc was counted with the kernel' --baseline as-root
	fake estimate_modes 2
	exits 0 pxa-stat --csv true
	same 'cycles elapsed' "$(grep ^basic out | cut -d, -f 2 | xargs)"
	fake paranoid 3
	refused 125 'from 3 to 1$'
}

what_the_chip_lacks_is_left_out() {
	fake kirkwood 1 no_pxa_mc 1 no_rob_full 1 no_l2c_read_hit 1
	exits 0 pxa-stat --json -o report true
	lacks 'leaving out' out
	mv report out
	same kirkwood "$(json 'r["chip"]')"
	same "['alu_stall', 'reads_from_l1', 'l2d_cache_wr']" \
		"$(json '[m for m in r["metrics"] if m[:3] in ("rob", "alu", "rea", "l2d", "dra")]')"
	refused 125 'leaving out rob_stall: this chip has no rob_full' -M rob_stall
	fake no_pxa_core 1
	refused 125 'loaded but has no pxa_core; dmesg says why'
	fake no_driver 1
	refused 125 'the pxa_pmu module is not loaded'
}

the_list() {
	exits 0 pxa-stat --list
	same 'basic source cache dram' "$(grep '^[a-z]' out | xargs)"
	exits 0 pxa-stat --list --csv -Mipc
	same $'group,metric,unit,formula,description\nbasic,ipc,,"inst_retired / cpu_cycles",Instructions a cycle' "$(cat out)"
	exits 0 pxa-stat --list --csv
	same '' "$(sed 's/".*"//' out | awk -F, 'NF != 5')"
}

the_manual_page_has_every_option_and_metric() {
	local word

	same '' "$(groff -man -ww -z "$TOP/tools/pxa-stat/pxa-stat.1" 2>&1)"
	sed 's/\\-/-/g' "$TOP/tools/pxa-stat/pxa-stat.1" >page
	for word in $(pxa-stat --help | grep -oE ' --?[a-zA-Z]+') $(pxa-stat --list --csv | sed 1d | cut -d, -f 2); do
		has "^\.B[IR]? .*$word\>" page
	done
}

the_header_has_marvell_s_codes() {
	{
		echo '#include <linux/pxa_pmu.h>'
		echo '#include "marvell.h"'
		echo 'int main(void) { const struct row *row; return 0'
		sed -n 's/^\tROW([^,]*, [^,]*, \(\w*\),.*/\1/p' "$TOP/${SOURCES[-1]}" | sort -u | sed '
			s/^mc_.*/|| first_row(SIG_&)->code != PXA_\U&/;t
			s/.*/|| (row = first_row(SIG_&), row->code + (1ULL << 32) * row->counters) != PXA_CORE_\U&/'
		echo ';}'
	} >check.c
	same 65 "$(grep -c first_row check.c)"
	gcc -I"$TOP/include/uapi" -I"$TOP/tools/testing/selftests/pxa_pmu/lib" -o check check.c \
		"$TOP/${SOURCES[-1]}"
	./check || fail "some encoding differs"
}

it_needs_only_libc() {
	local built

	built=$(pxa_stat)
	same libc.so.6 "$("${CROSS}readelf" -d "$built/pxa-stat" | sed -n 's/.*NEEDED.*\[\(.*\)\]/\1/p')"
	built=$(pxa_stat static)
	"${CROSS}readelf" -d "$built/pxa-stat" >out
	has 'no dynamic section' out
}

built=$(cached pxa-stat-sanitized "$(digest "${SOURCES[@]}")" compile_sanitized)
PATH=$built:$PATH
# Unlike 1, no case expects this status.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

run_cases every_formula no_division_by_zero sets_are_packed the_ipc_and_the_causes_have_most_turns \
	any_choice_of_metrics_has_a_good_plan causes_are_ranked nothing_stands_out \
	a_short_run_is_not_diagnosed other_doubts_are_named eighty_columns \
	the_answer_stays_on_the_screen rough_tools_are_named the_next_command_keeps_every_argument \
	the_command_is_untouched statuses_are_a_shell_s signals_end_the_command_and_still_report \
	without_a_command intervals mean_and_spread unlike_runs_are_not_mixed \
	every_run_reads_the_whole_input progress_is_for_terminals changes_from_the_baseline \
	released_reports_are_baselines the_baseline_reader bad_baselines_are_refused \
	a_lost_report_is_an_error o_loses_nothing mistakes_are_named without_root \
	what_the_chip_lacks_is_left_out the_list the_manual_page_has_every_option_and_metric \
	the_header_has_marvell_s_codes it_needs_only_libc
