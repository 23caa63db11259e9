# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Runs lanes, one on each core, and adds up their results. A lane is a command that prints TAP.

HARNESS=$(realpath "${BASH_SOURCE[0]%/*}")
ROUTINE_LINES='^(# )?ok |^# # +(RUN|OK|Starting|PASSED:|Totals:) |^# (selftests:|timeout|TAP|1\.\.)'
ROUTINE_LINES+='|^# # +SKIP |, near the truth |# soak |^board: to repeat this: '

# Besides the seed, these variables change what the selftests do, and so every later draw.
TEST_VARIABLES=(FUZZ_SEED FUZZ_OPERATIONS RELOADS SUSPENDS SOAK)

lane_names=()
declare -A lane_commands lane_skips

# lane NAME 'EXPECTED SKIP...' COMMAND...
lane() {
	lane_names+=("$1")
	lane_skips[$1]=$2
	lane_commands[$1]=$(printf '%q ' "${@:3}")
}

# repeat_command WORD...: prints them for a shell, after those of TEST_VARIABLES that are set.
repeat_command() {
	local name words=()

	for name in "${TEST_VARIABLES[@]}"; do
		[[ -z ${!name-} ]] || words+=("$name=$(printf %q "${!name}")")
	done
	echo "${words[*]}${words[*]:+ }$(printf '%q ' "$@" | sed 's/ $//')"
}

# tally LOG STATUS SKIPS [PROGRAM]: see tally.awk.
tally() {
	awk -f "$HARNESS/tally.awk" -v status="$2" -v skips="$3" -v program="${4-}" <"$1"
}

# caught_a_fault LOG: true after a failed assertion, or a report from the kernel or the model,
# but not after a timeout.
caught_a_fault() {
	local asserted

	read -r _ _ _ asserted < <(tally "$1" 0 any)
	((asserted)) || grep -qaE '^board: the kernel reported trouble|: undefined programming: ' "$1"
}

# run_lane NAME LOG RESULT 'REPEAT COMMAND'
run_lane() {
	local start=$SECONDS status=0 passed failed skipped

	bash -c "exec ${lane_commands[$1]}" >"$2" 2>&1 </dev/null || status=$?
	tally "$2" "$status" "${lane_skips[$1]}" "$1" >"$3"
	read -r passed failed skipped _ <"$3"
	printf '%-32s %4d passed %3d failed %3d skipped %5d s\n' "$1" "$passed" "$failed" \
		"$skipped" $((SECONDS - start))
	((failed == 0)) || {
		grep -avE "$ROUTINE_LINES" "$2" | tail -n 60 || true
		tail -n +2 "$3"
		echo "To repeat this: $4 $1"
	} | sed 's/^/    /'
}

# run_lanes DIRECTORY 'COMMAND': leaves each lane's output there, as NAME.log. The command, followed
# by a lane's name, must run that lane again.
run_lanes() {
	local results name passed failed skipped all_passed=0 all_failed=0 all_skipped=0

	results=$(mktemp -d)
	mkdir -p "$1"
	for name in "${lane_names[@]}"; do
		(($(jobs -rp | wc -l) < $(nproc))) || wait -n || true
		touch "$results/$name"
		run_lane "$name" "$1/$name.log" "$results/$name" "$2" &
	done
	wait

	for name in "${lane_names[@]}"; do
		if ! read -r passed failed skipped _ <"$results/$name"; then
			echo "$name was killed, and left no result"
			passed=0 failed=1 skipped=0
		fi
		((all_passed += passed, all_failed += failed, all_skipped += skipped)) || true
	done
	rm -r "$results"
	echo "$all_skipped skipped, each of them expected"
	echo "$all_passed passed, $all_failed failed"
	((all_failed == 0))
}
