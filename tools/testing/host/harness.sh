#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2016 # the made-up lanes expand them
# The harness itself: no lane that went wrong may pass.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

# judged STATUS LAST_LINE SCRIPT [EXPECTED_SKIPS]: for a lane that runs SCRIPT, beside a good one.
judged() {
	exits "$1" bash -euc '. "$0"; lane good "" printf "1..1\nok 1 fine\n"
		lane tried "$2" bash -c "$1"; run_lanes logs again' \
		"$TOP/tools/testing/harness/lanes.sh" "$3" "${4-}"
	same "$2" "$(tail -n 1 out)"
}

# program LAST_LINE LINE...: a script that prints what kselftest's runner would.
program() {
	{ printf '1..1\n# selftests: pxa_pmu: it\n'; printf '# %s\n' "${@:2}"; echo "$1"; } >tap
	echo 'cat tap'
}

ENDED='ok 1 selftests: pxa_pmu: it'

good_lanes_add_up() {
	judged 0 '3 passed, 0 failed' "$(program "$ENDED" 1..2 'ok 1 global.a' 'ok 2 global.b')"
}

a_failed_case_counts_once() {
	judged 1 '2 passed, 1 failed' "$(program "not $ENDED" 1..2 'ok 1 a' 'not ok 2 b'); exit 1"
}

a_killed_lane() {
	judged 1 '2 passed, 1 failed' 'printf "1..1\nok 1 a\n"; kill -KILL $$'
	has 'exited with 137' out
	judged 1 '1 passed, 1 failed' 'printf "1..1\nok 1 a\n"; kill -KILL $PPID'
	has 'tried was killed' out
}

a_short_plan() {
	judged 1 '2 passed, 1 failed' 'printf "1..2\nok 1 a\n"'
	has 'the lane planned 2 and ran 1' out
	judged 1 '2 passed, 1 failed' "$(program "$ENDED" 1..3 'ok 1 a')"
	has 'it planned 3 and ran 1' out
	judged 1 '2 passed, 1 failed' "$(program '' 1..1 'ok 1 a')"
}

no_plan() {
	judged 1 '1 passed, 1 failed' true
	judged 1 '1 passed, 1 failed' 'echo 1..0'
	judged 1 '2 passed, 1 failed' "$(program "$ENDED" 'ok 1 a')"
}

skips_are_expected_or_fail() {
	local script

	script=$(program "$ENDED" 1..1 'ok 1 muted.a # SKIP a reason')
	judged 0 '1 passed, 0 failed' "$script" 'other:b it:a'
	same '1 skipped, each of them expected' "$(tail -n 2 out | head -n 1)"
	judged 1 '1 passed, 1 failed' "$script" 'other:a it:ab'
	has 'it:a skipped, which this lane does not expect' out
}

# kselftest's runner and harness take 2, 3 and 4 for verdicts.
an_exit_status_is_no_skip() {
	judged 1 '2 passed, 1 failed' "$(program "$ENDED # SKIP" 1..1 'ok 1 a')" any
	judged 1 '1 passed, 1 failed' "$(program "$ENDED" 1..1 'ok 1 a # SKIP unknown')" it:a
	judged 1 '1 passed, 1 failed' "$(program "$ENDED" 1..1 'ok 1 a # XFAIL unknown')"
	judged 1 '1 passed, 1 failed' ". '$TOP/tools/testing/selftests/pxa_pmu/tap.sh'
		a() { sh -c 'exit 4'; }; b() { skip why; }; run_cases a b" 'tried:a tried:b'
	has '^1 skipped' out
}

a_timeout_catches_no_mutant() {
	program "not $ENDED" 1..1 '# a: Test failed' 'not ok 1 a'
	caught_a_fault tap
	program "not $ENDED" 1..1 '# a: Test terminated by timeout' 'not ok 1 a'
	exits 1 caught_a_fault tap
	program "not $ENDED # TIMEOUT 1800 seconds" 1..1
	exits 1 caught_a_fault tap
	program 'board: the board hung' 1..1
	exits 1 caught_a_fault tap
	program 'board: the kernel reported trouble' 1..1
	caught_a_fault tap
}

one_test_by_name() {
	exits 0 make -s -C "$TOP" test-one TEST=counting:counts_have_64_bits
	same 1 "$(grep -c '^# ok' out)"
	has '^# ok 1 muted.counts_have_64_bits$' out
	exits 2 "$BOARD/selftest" -- count
	has "no test 'count'; choose from: .* counting" out
	exits 2 "$BOARD/selftest" -- sysfs.sh:format
	has "sysfs.sh has no case 'format'" out
}

a_failure_says_how_to_repeat_it() {
	local repeat

	judged 1 '1 passed, 1 failed' false
	has '^    To repeat this: again tried$' out
	lacks 'again good' out

	exits 1 "$BOARD/selftest" --seed 7 --no-insmod -- counting:counts_have_64_bits
	mv out first
	repeat=$(sed -n 's/^board: to repeat this: //p' first)
	exits 1 env -C "$TOP" SEED=8 sh -c "$repeat"
	diff <(grep -v ^board: first) <(grep -v ^board: out)
	has '^# not ok 1 ' out
	has '--seed 7 --no-insmod -- counting:counts_have_64_bits$' out
}

# The errors 1, 2 and 3 have a mean of 2 and a standard deviation of 1.
a_soak_finds_too_little_room() {
	local seed

	for seed in 1 2 3; do
		mkdir $seed
		printf '# %s\n' "# soak a error -$seed limit 7" "# soak a error $seed limit 5" \
			"# soak b value $seed least -2.5" "# soak c value $seed most 8" \
			'# soak d error 0.5 limit 1' 'ok 1 some.case' >$seed/lane.log
	done
	exits 1 awk -f "$TOP/tools/testing/harness/room.awk" {1,2,3}/lane.log
	same '3.0 2 1 +-5 3 lane some.case a(2)
4.5 2 1 >=-2.5 3 lane some.case b
5.0 -2 1 +-7 3 lane some.case a
6.0 2 1 <=8 3 lane some.case c
- 0.5 0 +-1 3 lane some.case d' "$(grep some.case out | awk '{ $1 = $1; print }')"
	has '^5 assertions, 1 with less room' out
	sed -i '/limit 5/d' {1,2,3}/lane.log
	exits 0 awk -f "$TOP/tools/testing/harness/room.awk" {1,2,3}/lane.log
}

run_cases good_lanes_add_up a_failed_case_counts_once a_killed_lane a_short_plan no_plan \
	skips_are_expected_or_fail an_exit_status_is_no_skip a_timeout_catches_no_mutant \
	one_test_by_name a_failure_says_how_to_repeat_it a_soak_finds_too_little_room
