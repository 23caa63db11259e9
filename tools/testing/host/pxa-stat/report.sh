# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154 # for the measured shell; set in ../pxa-stat.sh
# What the report says, and how it is laid out.

causes_are_ranked() {
	fake_calm_program
	fake dcache_read_latency 150000 dcache_write_latency 50000 branch_mispredicted 60000 \
		mmu_read_latency 100000 icache_read_latency 99000
	exits 0 pxa-stat --exact true 'a b'
	same 'branch: 30% dcache: 20% tlb: 10%' \
		"$(awk '/ of the cycles,/ { print $1, $2 }' out | xargs)"
	has "^  perf record -e branch_mispredicted -- true 'a b'$" out
	has '^[0-9.]+ s elapsed, 1.00 G cycles, 1.00 G instructions, IPC 1.00$' <(head -n 1 out)
	lacks 'Nothing stands out' out
}

# Each list begins with the fields of the first release, whose order must not change.
the_fields_in_json() {
	fake_calm_program
	fake dcache_read_latency 200000
	exits 0 pxa-stat --json --exact -a true
	same "[1, 'pxa168', 0, None]" "$(json '[r[k] for k in "format chip exit_status signal".split()]')"
	same "$(printf '%s\n' format chip seconds metrics causes exit_status signal functions \
		unmeasured unidentified alignment_mode processes waiting | sort | xargs)" "$(json '" ".join(sorted(r))')"
	same "{'value': 20.0, 'margin': 2.0, 'unit': '%', 'counted': 100}" \
		"$(json 'r["metrics"]["dcache_read_stall"]')"
	same "['dcache', 20.0, 'perf record -e dcache_read_miss -a -- true', 2.8]" \
		"$(json '[r["causes"][0][k] for k in "cause share next margin".split()]')"
	same True "$(json 'r["metrics"]["branch_stall"]["estimated"]')"
}

nothing_stands_out() {
	fake_calm_program
	exits 0 pxa-stat "${for_slices[@]}" 30
	has '^Nothing stands out: .* bound by its own instructions' out
	has '^  perf record -e cycles -- ' out
	# There is no all-clear if only some causes were measured, or if the program hardly ran.
	exits 0 pxa-stat -M ipc,tlb_stall true
	lacks 'bound by' out
	fake ms 50
	exits 0 pxa-stat -M ipc sleep 0.12
	has '^  waiting +[0-9]+% #+$' out
}

# 2 of 12 samples are more than a tenth, but chance would often give none.
a_cause_must_stand_clear_of_its_margin() {
	fake_calm_program
	fake samples 12 kernel_share 16
	exits 0 pxa-stat --exact true
	lacks ' of the cycles,|Nothing stands out' out
	exits 0 pxa-stat --exact --json true
	same "['kernel']" "$(json 'r["unmeasured"]')"
	fake samples 1200
	exits 0 pxa-stat --exact true
	has '^kernel: 16% ' out
}

advice_goes_to_whoever_spent_the_cycles() {
	fake_calm_program
	fake icache_read_latency 300000 kernel_share 87
	exits 0 pxa-stat --exact true
	has '^kernel: 87% ' out
	has '^icache: 30% ' out
	has 'may all lie in the kernel' out
	lacks mthumb out

	# Each of 20,000 switches can cost a whole cache.
	fake kernel_share 0 icache_read_latency 0 dcache_read_latency 200000 switches 20
	exits 0 pxa-stat --exact true
	has '^context_switch: 20% .*20.0 k of them' out
	lacks '^dcache:' out
}

a_failure_comes_first_and_is_not_compared() {
	pxa-stat --csv -M cycles -o before true
	exits 139 pxa-stat --baseline before sh -c 'echo cpu_cycles 12 >board; kill -SEGV $$'
	same 'The command was killed by signal 11 (Segmentation fault).' "$(head -n 1 out)"
	lacks '[-+][0-9.]+%' out
	exits 3 pxa-stat --baseline before sh -c 'exit 3'
	same 'The command failed, with exit status 3.' "$(head -n 1 out)"
	exits 139 pxa-stat --json --baseline before sh -c 'kill -SEGV $$'
	same '[None, 11, None]' "$(json '[r["exit_status"], r["signal"], r["metrics"]["cycles"]["change"]]')"
}

lost_samples_are_counted() {
	fake lost 1234
	exits 0 pxa-stat -M user_share true
	has '^1234 samples were lost' out
	exits 0 pxa-stat -M user_share --json true
	same "[1234, True]" "$(json '[r["lost_samples"], "division" in r["unmeasured"]]')"
}

eighty_columns() {
	local options

	exits 0 pxa-stat --csv --exact -r 2 -o before true
	fake ms 36000000
	for options in '' --exact '--exact -r 2' '--exact -r 2 --baseline before' --list --help; do
		# shellcheck disable=SC2086 # several words
		exits 0 pxa-stat $options true "$(printf "it's long %.0s" {1..20})" {1..50}
		lacks '.{81}| $' out
	done
}

a_long_command_is_left_out() {
	local words

	mapfile -t words < <(seq 60000)
	fake kernel_share 30 lost 5 ms 20 switches 0 faults 1e9
	exits 0 pxa-stat "${for_slices[@]}" 30 "${words[@]}"
	has ' -- COMMAND$' out
	lacks '.{81}' out
	exits 0 pxa-stat --json "${for_slices[@]}" 30 "${words[@]}"
	between 1000 "$(wc -c <out)" 10000
}

the_table_comes_when_figures_are_asked_for() {
	local options

	exits 0 pxa-stat true
	lacks '^(metric|page_faults) ' out
	exits 0 pxa-stat --csv -o before true
	for options in -v '-M system' --exact '-r 1' '--baseline before'; do
		# shellcheck disable=SC2086 # several words
		exits 0 pxa-stat $options true
		has '^page_faults ' out
	done
}

# row METRIC: its value and margin in the table.
row() {
	sed -nE "s/^$1 +//p" out | tr -s ' '
}

# The least margin is 2% of a count, or 2 points of a share.
figures_have_the_digits_that_their_margins_support() {
	fake samples 0 cpu_cycles 123456 inst_retired 4321 faults 1.234 wb_full 1000 hold_issue 200000 \
		rob_full 45678
	exits 0 pxa-stat --exact -M cycles,ipc,page_faults,wb_stall,issue_stall,rob_stall true
	same '123 M cycles 2 M' "$(row cycles)"
	has '^0.035(0 0.000| 0.00)[1-9]$' <(row ipc)
	same '1230 events 20' "$(row page_faults)"
	same '37 % 2' "$(row rob_stall)"
	same '<3 %' "$(row wb_stall)"
	same '100 % 2' "$(row issue_stall)"
	fake cpu_cycles 999900
	exits 0 pxa-stat -M cycles true
	has '^[0-9.]+ s elapsed, 1.0+ G cycles$' out
}

no_share_is_over_100() {
	exits 0 pxa-stat --exact --json true
	same 100.0 "$(json 'max([c["share"] for c in r["causes"]] +
		[m["value"] for m in r["metrics"].values() if m["unit"] == "%" and m["value"]])')"
}

# on_a_terminal COLUMNS OPTION...
on_a_terminal() {
	exits 0 script -qec "stty cols $1; pxa-stat --exact -M waiting,dcache_read_stall,dcache_write_stall ${*:2} true" /dev/null
	sed -i 's/\r$//' out
}

the_terminal_sets_the_width_and_the_colour() {
	fake_calm_program
	fake dcache_read_latency 500000
	export TERM=vt100 NO_COLOR=1
	on_a_terminal 50
	lacks $'.{51}|\e' out
	has '^  running +100% #{17}$' out
	on_a_terminal 0
	has '^  running +100% #{47}$' out
	has '^    dcache +50% #{24}$' out
	LC_ALL=C lacks '[^ -~]' out

	unset NO_COLOR
	on_a_terminal 120
	has $'^\e\\[[0-9;]+mdcache\e\\[0m: 50%' out
	has '#{60}' out
	on_a_terminal 120 -o report
	lacks $'\e' report
	TERM=dumb on_a_terminal 120
	lacks $'\e' out
}

# The fake's tasks run for 5 ms.
a_program_that_mostly_waits_gets_no_small_cause() {
	fake_calm_program
	fake ms 5 dcache_read_latency 900000
	exits 0 pxa-stat --exact --json -M waiting,dcache_read_stall,dcache_write_stall sleep 0.3
	same '[True, []]' "$(json '[r["waiting"]["share"] > 80, r["causes"]]')"
	exits 0 pxa-stat --exact -M waiting,dcache_read_stall,dcache_write_stall sleep 0.3
	lacks '^dcache:|Nothing stands out' out
	has '^waiting' out
}

a_timer_gets_a_profile_of_cycles() {
	fake timer 1 switches 0
	exits 0 pxa-stat --exact --json true
	same "{'perf record -e cycles -- true'}" "$(json '{cause["next"] for cause in r["causes"]}')"
}

# pasted WORD...: the command from both kinds of report gives a shell those words.
pasted() {
	local script

	printf '%s\0' record -e wb_full -- true "$@" >expected
	exits 0 pxa-stat -M wb_stall --json true "$@"
	json 'r["causes"][0]["next"]' >from-json
	exits 0 pxa-stat -M wb_stall true "$@"
	sed -n '/^  perf record/,/^$/p' out >from-text
	lacks '.{81}' from-text
	for script in from-json from-text; do
		dash -c 'perf() { printf "%s\0" "$@"; }; . "./$0"' $script | cmp expected -
	done
}

the_next_command_keeps_every_argument() {
	local word

	fake wb_full 500000
	pasted 'a b' '' "it's" '$(touch hacked)' '`touch hacked`' '*' '~' '!x' '#' "\\" '"' -M
	pasted 'Grüße ✓' {1000..1015}
	[[ ! -e hacked ]]
	for word in $'two\nlines' $'\e[2J' $'\xff\xc3' $'\xed\xa0\x80' $'\xc2\x9b'; do
		exits 0 pxa-stat -M wb_stall true "$word"
		has '^  perf record -e wb_full -- COMMAND$' out
		exits 0 pxa-stat -M wb_stall --json true "$word"
		json 'r["causes"][0]["next"]' >/dev/null
	done
}

unrepaired_accesses_come_first() {
	local unaligned=(sh -c 'echo traps 12 >>board; exit 3')

	exits 3 pxa-stat -M ipc "${unaligned[@]}"
	has '^Results may be wrong: 12 or more' <(head -n 1 out)
	has "whole board's" out
	fake traps 0
	exits 3 pxa-stat -M ipc --csv -o report "${unaligned[@]}"
	has 'results may be wrong' out
	fake traps 0 repairs 1
	exits 3 pxa-stat -M ipc "${unaligned[@]}"
	lacks wrong out
}

progress_is_for_terminals() {
	exits 0 script -qec 'pxa-stat --exact -M ipc,wb_wait true' /dev/null
	has 'run 2 of 2' out
	exits 0 pxa-stat --exact -M ipc,wb_wait true
	lacks 'run 2' out
}

CASES+=(
	causes_are_ranked the_fields_in_json nothing_stands_out
	a_cause_must_stand_clear_of_its_margin advice_goes_to_whoever_spent_the_cycles
	a_failure_comes_first_and_is_not_compared lost_samples_are_counted eighty_columns
	a_long_command_is_left_out the_table_comes_when_figures_are_asked_for
	figures_have_the_digits_that_their_margins_support no_share_is_over_100
	the_terminal_sets_the_width_and_the_colour a_program_that_mostly_waits_gets_no_small_cause
	a_timer_gets_a_profile_of_cycles the_next_command_keeps_every_argument
	unrepaired_accesses_come_first progress_is_for_terminals
)
