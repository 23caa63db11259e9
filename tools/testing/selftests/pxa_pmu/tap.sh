# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# Shell tests in TAP. Each case is a function, run in a scratch directory of its own;
# the first command in it that fails, fails it.

# A test's arguments name the cases to run. With none, all run.
tap_chosen=$*

fail() {
	echo "$*" >&2
	exit 1
}

# A file says so, since any program may exit with kselftest's 4.
skip() {
	echo "$*" >"$tap_scratch.skip"
	exit 0
}

same() {
	[ "$1" = "$2" ] || fail "expected '$1', got '$2'"
}

# has PATTERN FILE, lacks PATTERN FILE
has() {
	grep -qE -- "$1" "$2" || fail "no '$1' in: $(head -c 4000 "$2")"
}

lacks() {
	[ -r "$2" ] || fail "cannot read $2"
	! grep -E -- "$1" "$2" >&2 || fail "'$1' should not be there"
}

# between LOW VALUE HIGH. "make soak" sets SOAK, and takes the error from the middle.
between() {
	awk -v low="$1" -v value="$2" -v high="$3" -v soak="${SOAK-}" 'BEGIN {
		if (soak != "")
			print "# soak between error", value - (low + high) / 2, "limit", (high - low) / 2
		exit !(value ~ /^-?[0-9.e+]+$/ && low <= value + 0 && value + 0 <= high)
	}' >&2 || fail "'$2' is not between $1 and $3"
}

# near VALUE EXPECTED PERCENT
near() {
	between "$(calc "$2 * (1 - $3 / 100)")" "$1" "$(calc "$2 * (1 + $3 / 100)")"
}

calc() {
	awk "BEGIN { printf \"%.6f\", $1 }"
}

# exits STATUS COMMAND...: its output, both streams, goes to ./out.
exits() {
	local wanted="$1" status=0
	shift

	"$@" >out 2>&1 || status=$?
	[ "$status" = "$wanted" ] || fail "'$*' exited with $status, not $wanted: $(tail -n 40 out)"
}

# run_cases CASE...: a case is a function's name, with any arguments after it.
run_cases() {
	local number=0 failed=0 name status tap_scratch

	for name; do
		shift
		case " ${tap_chosen:-${name%% *}} " in *" ${name%% *} "*) set -- "$@" "$name" ;; esac
	done
	set +e
	printf 'TAP version 13\n1..%d\n' $#
	for name; do
		number=$((number + 1))
		tap_scratch=$(mktemp -d)
		chmod 777 "$tap_scratch"
		(set -e; cd "$tap_scratch"; $name) >"$tap_scratch.log" 2>&1 </dev/null
		status=$?
		if [ "$status" != 0 ]; then
			sed 's/^/# /' "$tap_scratch.log"
			echo "not ok $number $name"
			failed=1
		elif [ -e "$tap_scratch.skip" ]; then
			echo "ok $number $name # SKIP $(cat "$tap_scratch.skip")"
		else
			[ -z "${SOAK-}" ] || grep '^# soak ' "$tap_scratch.log"
			echo "ok $number $name"
		fi
		rm -rf "$tap_scratch" "$tap_scratch.log" "$tap_scratch.skip"
	done
	return "$failed"
}
