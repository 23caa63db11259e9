# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Runs pxa-stat on a board, and judges its reports on the PC. It takes CHIP and MHZ.
# Kirkwood runs Debian's kernel.

# shellcheck source=tools/testing/host/lib.sh
. "${BASH_SOURCE[0]%/*}/../lib.sh"

HERE=$TOP/tools/testing/host/programs
MACHINE=(--board "${CHIP:=pxa168}" ${MHZ:+--mhz "$MHZ"})
[[ $CHIP != kirkwood ]] || MACHINE+=(--kernel debian)

# shellcheck source=tools/testing/host/programs/build.sh
. "$HERE/build.sh"

# measure 'COMMAND OF on-board.sh' [OPTION]...: brings back ./reports.
measure() {
	local built file copies=()

	built=$(c_programs)
	for file in "$HERE"/{*on-board.sh,slow.py} "$built"/*; do
		copies+=(--copy "$file")
	done
	board "${MACHINE[@]}" --timeout 3000 --fetch reports "${copies[@]}" "${@:2}" \
		-- "set -e; . ./on-board.sh; . ./stacks-on-board.sh; . ./waits-on-board.sh; $1"
}

# judge FUNCTION [ARGUMENT]...: the figures are worth keeping even when they pass.
judge() {
	python3 -B "$HERE/judge.py" "$@" | sed 's/^/# /' >&3
}

# on_board NAME [OPTION]...: for what has the same name in on-board.sh and in judge.py.
on_board() {
	measure "$@"
	judge "$1"
}

exec 3>&1
