# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016,SC2154 # for the measured shell; set in ../pxa-stat.sh
# Where names come from, and what the report says when there are none.

# compile_mapped NAME...: the samples are spread over the file, so this function gets most of them.
compile_mapped() {
	local name

	for name; do
		printf '.type "%s", %%function\n"%s":\n.size "%s", 1000000\n' "$name" "$name" "$name"
	done | cat - <(printf '.skip 1000000\n') |
		"${CROSS}gcc" -x assembler -shared -nostdlib -o mapped -
}

hottest() {
	exits 0 pxa-stat -M user_share --json true
	json 'r["functions"][0]["function"]'
}

a_program_s_names_stay_text() {
	compile_mapped $'a\e[2J\xff$(b)'
	exits 0 pxa-stat -M user_share true
	has '^ +(9[0-9]|100)% a\?\[2J\?\$\(b\)$' out
	exits 0 pxa-stat -M user_share --json true
	same "'a\\x1b[2J\\ufffd\$(b)'" "$(json 'ascii(r["functions"][0]["function"])')"

	compile_mapped "$(printf 'long%.0s' {1..500})"
	exits 0 pxa-stat -M user_share true
	has '% long.*\.\.\..*long$' out
	lacks '.{81}' out
}

names_are_as_people_write_them() {
	compile_mapped sinf64 __sin sin sinf32x
	same sin "$(hottest)"
	compile_mapped parse.constprop.0.isra.0
	same parse "$(hottest)"
	compile_mapped main.coldStart
	same main.coldStart "$(hottest)"
	compile_mapped _RNvCs1234_7mycrate3foo
	same mycrate::foo "$(hottest)"

	# A name that is too long for the text loses its template arguments first.
	compile_mapped "_ZN5audio5MixerI90$(printf 'Sample%.0s' {1..15})E9correlateEv"
	exits 0 pxa-stat -M user_share true
	has '% audio::Mixer<>::correlate$' out
}

a_path_is_never_cut() {
	local directory

	directory=$(printf 'my files %.0s' {1..12})
	mkdir "$directory"
	cd "$directory" || return
	compile_mapped hidden
	"${CROSS}strip" mapped
	exits 0 pxa-stat -M user_share true
	grep -qxF "  $PWD/mapped" out || fail "$(cat out)"
}

# split_debug_file [OBJCOPY_OPTION]...
split_debug_file() {
	"${CROSS}objcopy" --only-keep-debug mapped mapped.debug
	"${CROSS}objcopy" --strip-all "$@" mapped
}

only_the_right_debug_file_is_read() {
	local how

	for how in '' '--remove-section=.note.gnu.build-id --add-gnu-debuglink=mapped.debug'; do
		compile_mapped another
		"${CROSS}objcopy" --only-keep-debug mapped wrong
		compile_mapped hidden
		# shellcheck disable=SC2086 # several words
		split_debug_file $how
		same hidden "$(hottest)"
		mv wrong mapped.debug
		same None "$(hottest)"
		rm mapped.debug
		mkfifo mapped.debug
		exits 0 timeout -s KILL 60 pxa-stat -M user_share true
		rm mapped.debug
	done
}

a_spoilt_file_gives_no_name_and_no_crash() {
	local size round

	compile_mapped large
	mv mapped whole
	size=$(wc -c <whole)
	for size in 3 60 5000 $((size - 900)); do
		head -c "$size" whole >mapped
		exits 0 pxa-stat -M user_share --json true
		same "[None, '$PWD/mapped']" "$(json '[r["functions"][0][k] for k in ("function", "file")]')"
	done
	"${CROSS}gcc" -O2 -g -o small "$TOP/tools/examples/packets.c"
	RANDOM=${SEED:-1}
	for round in {1..40}; do
		cp "$( ((round % 4)) && echo small || echo whole)" mapped
		size=$(wc -c <mapped)
		for _ in {1..4}; do
			printf '\377\177' | dd of=mapped bs=1 conv=notrunc status=none \
				seek=$((RANDOM % 3 ? size - RANDOM % 7000 : RANDOM % 1000))
		done
		exits 0 pxa-stat -M user_share true
	done
}

# The fake's samples are at 0x10000. The process ID is larger than any real one.
generated_code_is_named_by_its_map() {
	local pid=$((BASHPID + (1 << 24)))

	map=/tmp/perf-$pid.map
	trap 'rm -f "$map"' EXIT
	fake_calm_program
	fake jit_pid $pid
	exits 0 pxa-stat --exact true
	has '^100% is in code that could not be read' out
	lacks 'Nothing stands out' out

	printf '%s\n' '10000 40 older' nonsense '10000 zz size' '100010000 40 wide' \
		$'0x10000 0x40 LazyCompile:~run app.js:3 \r' '10040 40 next' '10000 40 ' >"$map"
	same 'LazyCompile:~run app.js:3' "$(hottest)"
	rm "$map"
	mkfifo "$map"
	exits 0 timeout -s KILL 60 pxa-stat -M user_share true
}

a_kernel_without_names_leaves_causes_unmeasured() {
	fake_calm_program
	fake kernel_share 30 no_kallsyms 1
	exits 0 pxa-stat --exact --json true
	same "[30.0, ['alignment', 'page_fault', 'context_switch']]" \
		"$(json '[r["unidentified"], r["unmeasured"]]')"
	exits 0 pxa-stat --exact true
	has '^30% is in unnamed kernel code' out
}

too_little_memory_costs_only_lines() {
	echo 'void large(void) { asm(".skip 1000000"); }' >large.c
	"${CROSS}gcc" -O2 -g -shared -o mapped large.c
	fake kernel_share 50
	exits 0 pxa-stat -M user_share --json true
	has '"line": "large.c:1"' out
	fake free_kib 1
	exits 0 pxa-stat -M user_share --json true
	has '"cause": "kernel"' out
	lacks '"line": "' out
}

an_address_space_keeps_its_past() {
	same 20000 "$(maps-properties)"
}

CASES+=(
	a_program_s_names_stay_text names_are_as_people_write_them only_the_right_debug_file_is_read
	a_spoilt_file_gives_no_name_and_no_crash generated_code_is_named_by_its_map
	a_kernel_without_names_leaves_causes_unmeasured too_little_memory_costs_only_lines
	an_address_space_keeps_its_past a_path_is_never_cut
)
