# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154 # for the measured shell; set in ../pxa-stat.sh
# Comparing with an earlier report.

# save FILE RATE...: a baseline with one run at each of these rates of cycles.
save() {
	fake_runs "${@:2}"
	pxa-stat -r $(($# - 1)) --csv -M cycles -o "$1" "${next_rate[@]}"
}

# Both deviate by 10%, so the margin is 2.776 * 10 * sqrt(2 / 3), with 4 degrees of freedom.
changes_from_the_baseline() {
	save before 90e4 100e4 110e4
	same $'group,metric,value,unit,counted,stddev,margin,runs\n3' "$(head -n 1 before; tail -n 1 before | cut -d, -f 8)"
	fake_runs 105e4 115e4 125e4
	exits 0 pxa-stat -r 3 --baseline before --csv "${next_rate[@]}"
	same group,metric,value,unit,counted,stddev,baseline,change,within_spread,margin,runs,change_low,change_high "$(head -n 1 out)"
	same 1000000000,15.00,yes,3,-7.67,37.67 "$(tail -n 1 out | cut -d, -f 7-9,11-)"
	fake_runs 65e4 75e4 85e4
	exits 0 pxa-stat -r 3 --baseline before -M cycles,instructions "${next_rate[@]}"
	has '^cycles .* cycles +100 M +1.00 G +-25% +-48\.\.-2$' out
	has '^instructions .* n/a +n/a$' out

	# One run is taken to vary as the baseline does: 4.303 * 10 * sqrt(1 + 1 / 3).
	fake cpu_cycles 75e4
	exits 0 pxa-stat --baseline before true
	has '^cycles .* -25% +-75\.\.\+25 =$' out
	pxa-stat --csv -M cycles -o single true
	exits 0 pxa-stat --baseline single --json -M cycles true
	same '[750000000, 0.0, None, None]' \
		"$(json '[r["metrics"]["cycles"][k] for k in ("baseline", "change", "within_spread", "change_low")]')"
}

the_intervals_hold_nineteen_times_in_twenty() {
	change-properties "${SEED:-1}" 4000
}

a_share_changes_by_points() {
	fake wb_full 10000
	pxa-stat --csv -M wb_stall -o before true
	fake wb_full 330000
	exits 0 pxa-stat --baseline before true
	has '^wb_stall .* \+32.0 pt$' out
	exits 0 pxa-stat --baseline before --json true
	same 3200.0 "$(json 'r["metrics"]["wb_stall"]["change"]')"
}

a_failed_run_is_no_baseline() {
	exits 3 pxa-stat --csv -M cycles -o failed sh -c 'exit 3'
	refused 2 'failed: line 2: .* a command that failed \(exit status 3\)' --baseline failed
	exits 137 pxa-stat --csv -r 2 -M cycles -o killed sh -c 'kill -KILL $$'
	sed 's/[^,]*/"&"/g; s/,/;/g; s/$/\r/' killed >spreadsheet
	refused 2 'killed by signal 9' --baseline spreadsheet
	exits 3 pxa-stat --csv -I 100000 -M cycles -o interval sh -c 'exit 3'
	refused 2 'exit status 3' --baseline interval
}

a_cold_run_is_named() {
	save cold 1000e4 100e4 101e4 99e4 100e4 2>out
	has '^pxa-stat: Run 1 lay far from the others in cycles.* --warmup' out
	fake_runs 200e4 201e4 199e4 200e4 200e4
	exits 0 pxa-stat -r 5 --baseline cold "${next_rate[@]}"
	has "^The baseline's run 1 lay far" out
	has '--warmup' out
	refused 2 'its run 1 lay far .* --warmup' --baseline cold --limit cycles=+5

	fake_runs 100e4 101e4 20e4 100e4
	exits 0 pxa-stat -r 4 --json -M cycles "${next_rate[@]}"
	same 3 "$(json 'r["metrics"]["cycles"]["outlier"]')"
	save noisy 85e4 115e4 100e4 90e4 110e4 2>out
	lacks 'lay far' out
}

warmup_runs_are_not_measured() {
	fake_runs 1000e4 1000e4 100e4 102e4
	exits 0 pxa-stat --warmup 2 -r 2 --csv -M cycles "${next_rate[@]}"
	same '1010000000 2' "$(column cycles) $(column cycles 8)"
	echo line >input
	same 'line line' "$(pxa-stat --warmup 1 -M ipc -o report cat <input | xargs)"
	exits 143 pxa-stat --warmup 5 -o new sh -c 'echo >>runs; kill $PPID & exec sleep 600'
	same 1 "$(wc -l <runs)"
	[[ ! -e new ]]
}

# gate STATUS LIMITS [OPTION]...
gate() {
	exits "$1" pxa-stat --baseline before --limit "${@:2}" true
}

limits_decide_the_status() {
	pxa-stat --csv -M cycles,ipc,alignment_faults -o before true
	fake cpu_cycles 1040000
	gate 0 cycles=+5,ipc=-10
	has '^cycles changed by \+4.00%, which is within its limit of \+5%' out
	gate 0 cycles=-0,ipc=+0,alignment_faults=+0
	gate 3 ' CYCLES = +3.5%, ipc=-10'
	has '^cycles changed by \+4.00%, which is past its limit of \+3.5%' out
	gate 3 ipc=-3 -M cycles --json
	same "['fail', [{'metric': 'ipc', 'limit': -3, 'change': -3.85, 'verdict': 'fail'}]]" \
		"$(json '[r["verdict"], r["limits"]]')"
	gate 3 cycles=+3 --csv -o report
	same 'pxa-stat: cycles changed by +4.00%, which is past its limit of +3%.' "$(cat out)"
	exits 3 pxa-stat --baseline before --limit alignment_faults=+50 sh -c 'echo traps 1 >>board'
	has 'has moved from 0, which is past' out
}

a_limit_that_cannot_be_judged_is_an_error() {
	local limit

	pxa-stat --csv -M cycles,ipc,rob_stall -o before true
	for limit in cycles=5 cycles cycles=+ cycles=+1.2.3 cycles=+5,,ipc=-1 cycles=+0,5 'cycles=+5 ipc=-1' \
		cycles=+-5 cycles=+nan ''; do
		refused 2 'a percentage with a sign' --baseline before --limit "$limit"
	done
	refused 2 "no metric 'cylces'" --baseline before --limit cylces=+5
	refused 2 'needs a --baseline' --limit cycles=+5
	refused 2 'needs instructions, but before has no figure' --baseline before --limit instructions=+5
	exits 7 pxa-stat --baseline before --limit cycles=+5 --json sh -c 'exit 7'
	same error "$(json 'r["verdict"]')"
	exits 125 pxa-stat --baseline before --limit cycles=+5 \
		sh -c 'trap "exit 0" TERM; kill $PPID & while :; do sleep 0.01; done'
	fake held 1
	gate 125 ipc=-5,cycles=+5
	has '^ipc could not be measured' out
	fake kirkwood 1
	refused 125 'needs rob_stall, which cannot be measured' --baseline before --limit rob_stall=+5
}

# The releases wrote these files. compared.csv and repeated.csv have the optional columns.
released_reports_are_baselines() {
	local name

	for name in whole short unprivileged compared repeated; do
		exits 0 pxa-stat --csv --baseline "$TOP/$HERE/released/$name.csv" true
		grep -Ev '^(pxa-stat|group)' "$TOP/$HERE/released/$name.csv" | cut -d, -f 2,3 >expected
		between 18 "$(wc -l <expected)" 41
		same '' "$(cut -d, -f 2,6 out | grep -vxFf - expected)"
	done
	has 'does not say how many runs' out
	refused 2 'intervals.csv: line [0-9]+: .* save a report without -I' \
		--baseline "$TOP/$HERE/released/intervals.csv"
}

the_baseline_reader() {
	same 2000 "$(baseline-properties "${SEED:-1}" 2000)"
}

bad_baselines_are_refused() {
	printf 'group,metric,value,unit,counted\r\n\r\nbasic,ipc,0.5,,100\r\ngzip: \e[2Jdata\r\n' >mixed
	refused 2 '^pxa-stat: mixed: line 4: there is no metric .gzip: \?\[2Jdata' --baseline mixed
	head -n 3 mixed >good
	iconv -t UTF-16 good >wide
	refused 2 'line 1: .*UTF-16' --baseline wide
	sed s/0.5/0,5/ good >commas
	refused 2 'line 3: a comma splits the value of ipc' --baseline commas
	printf 'metric;value\ncycles;128.660\n' >thousands
	refused 2 'line 2: .* without a mark for the thousands' --baseline thousands
	refused 2 'line 1: expected the header' --baseline /dev/null
	refused 2 'cannot read absent' --baseline absent
	refused 2 'has none of the metrics' --baseline good -M dram

	ln -s good link
	refused 2 'would overwrite the baseline' --baseline good -o link
	head -n 3 mixed | cmp - good
}

CASES+=(
	changes_from_the_baseline released_reports_are_baselines the_baseline_reader
	bad_baselines_are_refused the_intervals_hold_nineteen_times_in_twenty a_share_changes_by_points
	a_failed_run_is_no_baseline a_cold_run_is_named warmup_runs_are_not_measured
	limits_decide_the_status a_limit_that_cannot_be_judged_is_an_error
)
