# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=dash
# For the shell tests that run on a board.

HERE=$(cd "$(dirname "$0")" && pwd)
PATH=$HERE:$PATH:$HERE/..
# shellcheck disable=SC2034 # for the tests
PMUS=/sys/bus/event_source/devices

# shellcheck source=tools/testing/selftests/pxa_pmu/tap.sh
. "$HERE/tap.sh"

need() {
	command -v "$1" >/dev/null || skip "needs $1"
}

need_emulator() {
	[ -n "$PXA_BOARD_CONTROL" ] || skip "needs the emulated board"
}

has_quirk() {
	case " $PXA_BOARD_QUIRKS " in
	*" $1 "*) ;;
	*) return 1 ;;
	esac
}

chip_is() {
	grep -q "$1" /sys/firmware/devicetree/base/compatible
}

has_mc() {
	! chip_is pxa910 && ! chip_is kirkwood
}

need_mc() {
	has_mc || skip "this chip has no memory-controller counters"
}

has_l2_counters() {
	chip_is kirkwood && [ "$(log_count 'leaving out the L2 events')" = 0 ]
}

# Prints the PMUs that this chip should have, without their "pxa_" prefix.
blocks() {
	echo core
	! has_mc || echo mc
}

driver_is_module() {
	[ -e /sys/module/pxa_pmu/refcnt ]
}

# log_count PATTERN: prints how many lines of the kernel's log match.
log_count() {
	dmesg | grep -c "$1" || true
}

sampling_is_polled() {
	[ "$(cat $PMUS/pxa_core/caps/sampling)" = timer ]
}

# at_paranoid LEVEL COMMAND: runs the command as nobody, with perf_event_paranoid at that level. The
# output goes into ./out. Returns the command's status.
at_paranoid() {
	local file=/proc/sys/kernel/perf_event_paranoid before status=0

	before=$(cat $file)
	echo "$1" >$file
	su nobody -s /bin/sh -c "PATH='$PATH'; $2" >out 2>&1 || status=$?
	echo "$before" >$file
	return "$status"
}

# fits_spin_100 INSTRUCTIONS: checks a count of "workload spin 100", with the kernel's share. A
# debug kernel adds up to 9 million, and up to 17 million more for each batch that KASAN happens to
# free from its quarantine.
fits_spin_100() {
	local most=108e6

	[ "$PXA_BOARD_FLAVOUR" != debug ] || most=150e6
	between 98e6 "$1" $most
}

# counted EVENT [FIELD]: from the "perf stat -x," output in ./out.
counted() {
	awk -F, -v event="$1" -v field="${2:-1}" '$3 == event { print $field }' out
}

# metric NAME [FIELD]: from the "pxa-stat --csv" output in ./out.
metric() {
	awk -F, -v name="$1" -v field="${2:-3}" '$2 == name { print $field }' out
}
