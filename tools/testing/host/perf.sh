#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The perf that "make perf" builds: its names, callers and source lines.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

CALLERS=$TOP/tools/testing/host/perf/callers.c
# Each chain on a line after its weight, outermost function first.
FOLDED='--stdio --no-children --no-inline --sort comm -g folded,0,caller,period'

declare -A OPTIONS=([pie]=-g [static]='-g -static' [thumb]='-g -mthumb' [no_tables]='')
declare -A BOARDS=([pxa168]='' [kirkwood]='--board kirkwood --kernel debian')
# Enough for about 1,500 samples, which put 5 points at 4.5 standard deviations.
declare -A ROUNDS=([own]=27000 [divide]=11000 [floats]=25000 [library]=5200 [locks]=32000)

# on BOARD ARG...
on() {
	# shellcheck disable=SC2086 # several words
	board ${BOARDS[$1]} --mhz 800 "${@:2}"
}

# share PATTERN FILE: the percentage of a folded report's events whose chain matches.
share() {
	awk -v pattern="$1" '/^# Event count/ { all = $NF }
		/^[0-9]/ && ";" $2 ";" ~ pattern { sum += $1 }
		END { print 100 * sum / all }' "$2"
}

one_file_that_needs_no_library() {
	local built

	same out/perf "$(make -s -C "$TOP" perf)"
	"${CROSS}readelf" -h -l "$TOP/out/perf" >headers
	has 'Machine: +ARM' headers
	lacks 'INTERP|DYNAMIC' headers
	between 3e6 "$(wc -c <"$TOP/out/perf")" 5e6
	built=$(perfs_from_source)
	cmp "$built/perf-json" "$TOP/out/perf"
}

# Without libdw.pc, perf's own build says little and goes on.
a_dropped_feature_is_noticed() {
	local source libdw

	source=$(linux_source 6.12)
	libdw=$(armel_libdw)
	mkdir tree build
	cp -a "$source"/tree/{Makefile,arch,include,scripts,tools} tree
	cp -a "$libdw/root" .
	find root -name libdw.pc -delete
	perf_make "$PWD/root" feature-dump
	(check_perf_features) 2>said && fail "the build was accepted"
	has 'dropped DWARF' said
}

# true_shares BOARD BUILD:WORK...: by its source, often() asks for three quarters of the work.
# The delay leaves out what comes before main().
true_shares() {
	local run build work script='set -e'

	mkdir programs
	for run in "${@:2}"; do
		build=${run%:*} work=${run#*:}
		# shellcheck disable=SC2086 # several words
		"${CROSS}gcc" -O2 ${OPTIONS[$build]} -o "programs/$build" "$CALLERS" -lm
		script+="
			perf-json record -q -N -D 20 --call-graph dwarf \
				programs/$build $work ${ROUNDS[$work]}
			perf-json report $FOLDED >reports/$run"
	done
	on "$1" --copy programs --fetch reports -- "mkdir reports; $script"

	for run in "${@:2}"; do
		has "of event 'cycles" "reports/$run"
		set -- "$(share ';main;' "reports/$run")" \
			"$(share ";main;often;${run#*:};" "reports/$run")" \
			"$(share ";main;seldom;${run#*:};" "reports/$run")"
		echo "$run: main $1, often $2, seldom $3"
		between 98 "$1" 100
		between 70 "$2" 80
		between 20 "$3" 30
	done
}

callers() {
	true_shares pxa168 pie:own thumb:floats pie:locks
}

callers_on_kirkwood() {
	true_shares kirkwood static:divide
}

more_callers() {
	true_shares "$1" pie:{divide,floats,library} static:{own,locks} thumb:own no_tables:library
}

# Thumb code cannot be followed, and must not be read as Arm code.
thumb_code_without_tables_has_no_callers() {
	"${CROSS}gcc" -O2 -mthumb -o thumb "$CALLERS" -lm
	board --no-caches --copy thumb -- "perf-json record -q -N --call-graph dwarf ./thumb own 5000
		perf-json report $FOLDED" >report
	between 90 "$(share '^;own;' report)" 100
}

# source_lines BOARD [COMPILER...]: the loop's two lines have the time.
source_lines() {
	local compiler=("${@:2}") line

	line=$(grep -n 'the busy line' "$CALLERS" | cut -d: -f 1)
	"${compiler[@]:-${CROSS}gcc}" -O2 -g -o pie "$CALLERS" -lm
	on "$1" --no-caches --copy pie -- 'perf-json record -q -N ./pie own 10000
		perf-json report --stdio --sort srcline' >report
	# clang gives the busy line one of the loop's five instructions.
	between 10 "$(awk -v busy="callers.c:$line" '$2 == busy { print $1 + 0 }' report)" 100
	between 95 "$(awk -v loop="^callers.c:($((line - 1))|$line)\$" \
		'$2 ~ loop { sum += $1 } END { print sum }' report)" 100
}

# clang writes no .debug_aranges.
clang_s_source_lines() {
	need_packages clang
	source_lines pxa168 clang --target="${CROSS%-}" -march=armv5te -Dnoipa=noinline
}

# Leaves Debian's python in ./stripped, and the same with its debug package in ./whole. The board
# has room only for the package's debug files.
unpack_python() {
	local built

	mkdir stripped
	built=$(debian_package python3.11-minimal)
	cpio -id --quiet -D stripped <"$built/root.cpio"
	built=$(debian_package python3.11-dbg)
	cp -a stripped whole
	cpio -id --quiet -D whole 'usr/lib/debug/*' <"$built/root.cpio"
}

# In this script, sorted() has most of the work. PYTHONHASHSEED keeps Python from waiting for the
# random numbers of a newly booted kernel.
PYTHON='env PYTHONHASHSEED=0 python3.11 -S -c "for _ in range(12): sorted(range(30000), key=str)"'

# a_debug_package BOARD
a_debug_package() {
	unpack_python
	on "$1" --no-caches --package python3.11-minimal --copy whole/usr/lib/debug \
		--fetch before --fetch after --fetch lines -- "set -e
		perf-json record -q -N -D 20 -F 1000 --call-graph dwarf $PYTHON
		perf-json report $FOLDED >before
		ln -s /tmp/debug /usr/lib
		perf-json report $FOLDED >after
		perf-json report --stdio --no-children -g none --dsos python3.11 --sort srcfile >lines"
	lacks builtin_sorted before
	between 98 "$(share ';Py_BytesMain;' after)" 100
	between 70 "$(share ';Py_RunMain;.*;builtin_sorted[;.]' after)" 100
	has ' listobject\.c' lines
}

# In Lua's source, luaD_callnoyield() is in ldo.c, and calls ccall(), which is inlined.
an_inlined_call_has_its_line() {
	board --no-caches --package lua5.4 --package liblua5.4-0-dbg -- "
		perf-json record -q -N -F 1000 --call-graph dwarf lua5.4 -e 'for i = 1, 1000000 do end'
		perf-json report --stdio --no-children -g callee,srcline" >report
	has 'ccall ldo\.c:[0-9]+ \(inlined\)' report
	has 'luaD_callnoyield ldo\.c:[0-9]+$' report
}

# chains SYMFS: the addresses of each sample's chain on a line, innermost first.
chains() {
	qemu-arm "$TOP/out/perf" script -f --symfs "$1" --no-inline -F ip |
		awk -v RS= '{ $1 = $1; print $0 " " }'
}

# Checks the chains that come from decoding the instructions against those from the compiler's
# unwind tables. They may stop early, but must never differ.
stripped_code_gets_no_wrong_caller() {
	need_packages qemu-user
	make -s -C "$TOP" perf >/dev/null
	unpack_python
	board --no-caches --package python3.11-minimal --fetch perf.data -- \
		"perf-json record -q -N -e cycles:u -F 1000 --call-graph dwarf $PYTHON"
	paste <(chains whole) <(chains stripped) |
		awk -F '\t' '{ print $1 == $2 ? "equal" : index($1, $2) == 1 ? "short" : "wrong " $0 }' >verdicts
	between 200 "$(wc -l <verdicts)" 2000
	between 0 "$(calc "$(grep -c wrong verdicts) / $(wc -l <verdicts)")" 0.01
	between 0.5 "$(calc "$(grep -c equal verdicts) / $(wc -l <verdicts)")" 1
}

run_cases one_file_that_needs_no_library a_dropped_feature_is_noticed callers callers_on_kirkwood \
	"more_callers "{pxa168,kirkwood} thumb_code_without_tables_has_no_callers \
	"source_lines "{pxa168,kirkwood} "a_debug_package "{pxa168,kirkwood} \
	clang_s_source_lines an_inlined_call_has_its_line stripped_code_gets_no_wrong_caller
