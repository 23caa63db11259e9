# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC2016 # the measured shell expands them
# Mistakes, missing permissions and events, and the lists that describe the tool.

mistakes_are_named() {
	refused 2 "no group 'drams'; choose from: basic source cache dram" -M basic,drams
	refused 2 "whole milliseconds, 10 or more, not '1s'" -I 1s
	refused 2 'whole milliseconds' -I9
	refused 2 'number of runs' -r 0
	refused 2 "process IDs, 1 or more, not 'nginx'" -p 1,nginx
	refused 2 'commas between the IDs' -p 1 2
	refused 2 'needs a process ID' -p ''
	refused 2 'children goes with -p' --children
	refused 2 "unknown option '--exakt'" --exakt
	refused 2 'one of --csv and --json' --csv --json
	refused 2 'one of -p and -a' -a -p 1
	refused 2 'cannot go with --exact or -r' -I 100 -r 2
	refused 2 'cannot go with -I' -I 100 --baseline file
	exits 2 pxa-stat -a --exact
	has 'need a command' out
	exits 2 pxa-stat -M
	has '-M needs a group' out
	exits 2 pxa-stat --csv
	has 'no command' out
}

without_root() {
	pxa-stat --csv -o as-root true
	fake paranoid 1
	refused 125 'no permission for pxa_mc.*from 1 to 0' -M dram
	refused 125 'no permission for pxa_core.*from 1 to 0' -a
	exits 0 pxa-stat --csv true
	has '^pxa-stat: leaving out dram: no permission' out
	lacks '^dram' out

	fake paranoid 2
	refused 125 'no permission for pxa_core.*from 2 to 1, or .* estimate_modes=1' -M ipc
	exits 0 pxa-stat --csv true
	has 'counting user mode only: no permission' out
	same 'cycles elapsed waiting' "$(grep ^basic out | cut -d, -f 2 | xargs)"
	fake estimate_modes 1
	exits 0 pxa-stat --csv --exact true
	has '^basic:u,ipc,1.0' out
	lacks '(user|kernel)_share' out
	refused 2 'line 2: ipc was counted with the kernel' --baseline as-root
	fake paranoid 3
	refused 125 'from 3 to 1$'
}

what_the_chip_lacks_is_left_out() {
	fake kirkwood 1 no_l2c_inst_access 1
	exits 0 pxa-stat --json -M all -o report true
	lacks 'leaving out' out
	mv report out
	same kirkwood "$(json 'r["chip"]')"
	same "['l2d_cache_wr']" \
		"$(json '[m for m in r["metrics"] if m[:3] in ("rob", "alu", "l2d", "dra")]')"
	fake no_compatible 1
	exits 0 pxa-stat --json -M ipc true
	same kirkwood "$(json 'r["chip"]')"
	refused 125 'leaving out rob_stall: this chip has no rob_full' -M rob_stall
	fake no_pxa_core 1
	refused 125 'loaded but has no pxa_core; dmesg says why'
	fake no_driver 1
	refused 125 'the pxa_pmu module is not loaded'
}

the_version_is_the_package_s() {
	same "pxa-stat $(dpkg-parsechangelog -l "$TOP/debian/changelog" -S Version)" "$(pxa-stat --version)"
}

the_list() {
	exits 0 pxa-stat --list
	same 'basic source cache dram system' "$(grep '^[a-z]' out | xargs)"
	exits 0 pxa-stat --list --csv -Mipc
	same $'group,metric,unit,formula,description\nbasic,ipc,,"inst_retired / cpu_cycles",Instructions a cycle' "$(cat out)"
	exits 0 pxa-stat --list --csv
	same '' "$(sed 's/".*"//' out | awk -F, 'NF != 5')"
}

the_manual_page_has_every_option_and_metric() {
	local word

	same '' "$(groff -man -ww -z "$TOP/tools/pxa-stat/pxa-stat.1" 2>&1)"
	sed 's/\\-/-/g' "$TOP/tools/pxa-stat/pxa-stat.1" >page
	for word in $(pxa-stat --help | grep -oE ' --?[a-zA-Z]+') $(pxa-stat --list --csv | sed 1d | cut -d, -f 2); do
		has "^\.B[IR]? .*$word\>" page
	done
}

the_header_has_marvell_s_codes() {
	{
		echo '#include <linux/pxa_pmu.h>'
		echo '#include "marvell.h"'
		echo 'int main(void) { const struct row *row; return 0'
		sed -n '/ANY_L2/!s/^\tROW([^,]*, [^,]*, \(\w*\),.*/\1/p' "$TOP/$MARVELL.c" | sort -u | sed '
			s/^mc_.*/|| first_row(SIG_&)->code != PXA_\U&/;t
			s/.*/|| (row = first_row(SIG_&), row->code + (1ULL << 32) * row->counters) != PXA_CORE_\U&/'
		sed -n 's/^\tROW(\([^,]*\), ANY_L2, \(\w*\),.*/|| \1 + (1ULL << 37) != PXA_KIRKWOOD_\U\2/p' \
			"$TOP/$MARVELL.c"
		echo ';}'
	} >check.c
	same 76 "$(grep -c '^||' check.c)"
	gcc -I"$TOP/include/uapi" -I"$TOP/tools/testing/selftests/pxa_pmu/lib" -o check check.c \
		"$TOP/$MARVELL.c"
	./check || fail "some encoding differs"
}

a_static_build_needs_no_library() {
	local built

	built=$(pxa_stat static)
	"${CROSS}readelf" -d "$built/pxa-stat" >out
	has 'no dynamic section' out
}

CASES+=(
	mistakes_are_named without_root what_the_chip_lacks_is_left_out the_list
	the_manual_page_has_every_option_and_metric the_header_has_marvell_s_codes
	a_static_build_needs_no_library the_version_is_the_package_s
)
