#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Runs on the board every command that the manual shows after a "board# " prompt.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

page() {
	sed -n 's/^ *board# //p' "$TOP/Documentation/admin-guide/perf/pxa/$1" >recipes
	exits 0 board --copy recipes -- 'head -c 200000 /bin/busybox >data; sh -ex recipes'
	same "$(grep -cE '^(perf|pxa-stat) ' recipes)" "$(grep -cE '^\+ (perf|pxa-stat) ' out)"
	lacks 'not (supported|counted)>|cpu-clock' out
}

mapfile -t pages < <(cd "$TOP/Documentation/admin-guide/perf/pxa" && grep -l 'board# ' -- *.rst)
run_cases "${pages[@]/#/page }"
