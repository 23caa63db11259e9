# SPDX-License-Identifier: GPL-2.0
# Judges a lane's TAP. Prints "PASSED FAILED SKIPPED ASSERTED", then a line for each fault
# that is not a failed case. ASSERTED counts the failed cases that did not merely time out.
#
#   -v status=N        the lane's exit status
#   -v skips='NAME...' the cases that may skip, each as PROGRAM:CASE or PROGRAM:*; or "any"
#   -v program=NAME    for cases outside kselftest's runner, which nests them behind "# "

function fault(text) {
	faults = faults text "\n"
	failed++
}

function check_plan(whose, planned, ran) {
	if (!planned)
		fault(whose " has no plan, or an empty one")
	else if (planned != ran)
		fault(whose " planned " planned " and ran " ran + 0)
}

function is_expected(name) {
	return index(" " skips " ", " " name " ")
}

function judge_case(line,  words, name) {
	split(line, words, " ")
	name = words[3]
	sub(/.*\./, "", name)
	name = program ":" name

	if (line ~ /^not ok/) {
		failed++
		asserted += !timed_out
	} else if (line ~ / # (XFAIL|XPASS|TODO)/) {
		# kselftest's harness takes the exit statuses 2 and 3 for these.
		fault(name " exited early")
	} else if (line !~ / # SKIP/) {
		passed++
	} else if (line ~ / # SKIP( unknown)? *$/) {
		fault(name " skipped and gave no reason")
	} else if (skips == "any" || is_expected(name) || is_expected(program ":*")) {
		skipped++
	} else {
		fault(name " skipped, which this lane does not expect")
	}
	timed_out = 0
}

function end_program(line) {
	check_plan(program, inner_plan, inner_cases)
	if (line ~ / # SKIP/ || line ~ /^not ok/ && failed == failed_before)
		fault(program " ended badly: " line)
	nested = 0
}

/^# selftests: / {
	program = $NF
	nested = 1
	inner_plan = inner_cases = 0
	failed_before = failed
}

/Test terminated by timeout/ { timed_out = 1 }
nested && /^# 1\.\.[0-9]+/ { inner_plan = substr($2, 4) + 0 }
nested && /^# (not )?ok [0-9]/ { inner_cases++; judge_case(substr($0, 3)) }
/^1\.\.[0-9]+/ { plan = substr($1, 4) + 0 }

/^(not )?ok [0-9]/ {
	cases++
	if (nested)
		end_program($0)
	else
		judge_case($0)
}

END {
	check_plan("the lane", plan, cases)
	if (status && !failed)
		fault("the lane exited with " status)
	printf "%d %d %d %d\n%s", passed, failed, skipped, asserted, faults
}
