#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# pxa-stat on real programs, and on some that were built to be slow, beside the truth.
# It takes CHIP, MHZ and REPEATS. Kirkwood runs Debian's kernel.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

HERE=$TOP/tools/testing/host/programs
MACHINE=(--board "${CHIP:=pxa168}" ${MHZ:+--mhz "$MHZ"})
[[ $CHIP != kirkwood ]] || MACHINE+=(--kernel debian)
PROGRAMS=(zstd openssl sqlite3 lua python)
PACKAGES=(--package={zstd,openssl,sqlite3,lua5.4,python3.11,dash,coreutils,sed,grep})

compile_slow() {
	local flags=(-O2 -g -Wall -Werror -pthread "$HERE/slow.c")

	"${CROSS}gcc" "${flags[@]}" -o slow
	"${CROSS}gcc" "${flags[@]}" -o without-helpers -DWITHOUT_HELPERS
	"${CROSS}gcc" "${flags[@]}" -o thumb -mthumb -static
	"${CROSS}strip" -o stripped slow
}

# measure 'COMMAND OF on-board.sh' [OPTION]...: brings back ./reports.
measure() {
	local built

	built=$(cached slow "$(digest "${HERE#"$TOP/"}/slow.c")" compile_slow)
	board "${MACHINE[@]}" --timeout 3000 --copy="$HERE"/{on-board.sh,slow.py} --fetch reports \
		--copy="$built"/{slow,without-helpers,thumb,stripped} "${@:2}" -- "set -e; . ./on-board.sh; $1"
}

# judge FUNCTION [ARGUMENT]...: the figures are worth keeping even when they pass.
judge() {
	python3 "$HERE/judge.py" "$@" | sed 's/^/# /' >&3
}

short_runs_agree_with_exact() {
	measure "beside_exact 1 ${REPEATS:-1} ${PROGRAMS[*]} script children phases" "${PACKAGES[@]}"
	judge beside_exact 0.1 12
}

long_runs_agree_with_exact() {
	local size=19

	[[ $CHIP != kirkwood ]] || size=27
	measure "beside_exact $size 1 ${PROGRAMS[*]}" "${PACKAGES[@]}"
	judge beside_exact 2 4 5
}

# Each child does nothing but start, which takes a sixth longer with events to inherit.
bare_forks_are_within_the_margins() {
	measure 'beside_exact 3 2 forks'
	judge beside_exact 0.1 20
}

each_cause_in_a_program_built_for_it() {
	measure built_for_it
	judge beside_control "$HERE/slow.c"
}

each_cause_in_debian_s_programs() {
	measure 'in_lua; in_python' --package={lua5.4,python3.11}
	judge beside_control
}

system_calls() {
	measure system_calls
	judge system_calls "$HERE/slow.c"
}

# on_board NAME [OPTION]...: for what has the same name in on-board.sh and in judge.py.
on_board() {
	measure "$@"
	judge "$1"
}

hard_cases() { on_board hard_cases; }
changing_files() { on_board changing_files; }
servers() { on_board servers --memory 128; }
debug_symbols() { on_board debug_symbols --package python3.11-dbg; }

exec 3>&1
need_board
run_cases {short,long}_runs_agree_with_exact bare_forks_are_within_the_margins \
	each_cause_in_{a_program_built_for_it,debian_s_programs} hard_cases changing_files \
	system_calls servers debug_symbols
