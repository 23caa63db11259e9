#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# pxa-stat on real programs, and on some that were built to be slow, beside the truth.
# It takes CHIP, MHZ and REPEATS.

# shellcheck source=tools/testing/host/programs/lib.sh
. "$(dirname "$0")/programs/lib.sh"

PROGRAMS=(zstd openssl sqlite3 lua python)
THEIR_PACKAGES=(--package={zstd,openssl,sqlite3,lua5.4,python3.11,dash,coreutils,sed,grep})

short_runs_agree_with_exact() {
	measure "beside_exact 1 ${REPEATS:-1} ${PROGRAMS[*]} phases" "${THEIR_PACKAGES[@]}"
	judge beside_exact 0.1 12
}

long_runs_agree_with_exact() {
	local size=19

	[[ $CHIP != kirkwood ]] || size=27
	measure "beside_exact $size 1 ${PROGRAMS[*]}" "${THEIR_PACKAGES[@]}"
	judge beside_exact 2 4 5
}

# These start hundreds of processes a second. Each inherits 16 events, and writes records.
bare_forks_are_within_the_margins() {
	measure "beside_exact 3 2 forks script children" "${THEIR_PACKAGES[@]}"
	judge beside_exact 0.1 30
}

each_cause_in_a_program_built_for_it() {
	measure built_for_it
	judge beside_control slow.c
}

each_cause_in_debian_s_programs() {
	measure 'in_lua; in_python' --package={lua5.4,python3.11}
	judge beside_control
}

system_calls() {
	measure system_calls
	judge system_calls
}

hard_cases() { on_board hard_cases; }
servers() { on_board servers --memory 128; }
debug_symbols() { on_board debug_symbols --package python3.11-dbg; }
call_sites() { on_board call_sites; }
advice() { on_board advice; }
changing_files() { on_board changing_files --no-caches; }
out_of_sight() { on_board out_of_sight --no-caches; }
bounds() { on_board bounds --no-caches --memory 128; }
margins() { on_board margins; }

# What addr2line makes of the address in stripped code is the truth about it.
odd_code() {
	local built

	built=$(c_programs)
	on_board odd_code --no-caches
	same to_millis "$("${CROSS}addr2line" -f -e "$built/blame" "$(<address)" | head -n 1)"
}

languages() {
	local built

	need_packages clang golang-go lld rustc
	built=$(other_languages)
	on_board languages --no-caches --copy "$built/languages" --package libstdc++6
}

# In Debian's kernel, overlayfs is a module.
containers() {
	local built module=()

	if [[ $CHIP == kirkwood ]]; then
		built=$(debian_module fs/overlayfs/overlay.ko)
		module=(--copy "$built/overlay.ko")
	fi
	on_board containers --no-caches "${module[@]}"
}

# Each suggested command runs for the user who sees it, and its chains lead to the right function.
suggested_commands() {
	measure 'suggested_commands perf-json'
	judge suggested_commands
}

need_board
run_cases {short,long}_runs_agree_with_exact bare_forks_are_within_the_margins \
	each_cause_in_{a_program_built_for_it,debian_s_programs} hard_cases changing_files \
	system_calls servers debug_symbols call_sites advice odd_code out_of_sight languages \
	containers suggested_commands bounds margins
