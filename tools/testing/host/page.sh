#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# pxa-stat's page in a browser, and its folded stacks in flamegraph.pl.

# shellcheck source=tools/testing/host/programs/lib.sh
. "$(dirname "$0")/programs/lib.sh"

# This runs on the board.
make_pages() {
	report script --html reports/script.html --folded reports/script.folded \
		sh -c './waits sleep_often; ./blame copies'
	report mixer --html reports/mixer.html ./mixer
	cp waits '<b>&amp;'
	report hostile --html reports/hostile.html './<b>&amp;' compute '</script><img src=x onerror=alert(1)>'
	report short --html reports/short.html true
	report board --html reports/board.html -a -I 100 sleep 0.3
	as_nobody pxa-stat --html reports/user.html -o /dev/null ./waits sleep_often
	report python --html reports/python.html python3.11 -S -c 'import json, re
for _ in range(40): sorted(re.findall(r"\d+", json.dumps({str(i): [i / 3] for i in range(999)})))'
}

# Debian's Python is the one that has Debian's selenium.
check() {
	ln -s "$pages/reports" .
	/usr/bin/python3 -B "$HERE/check_page.py" "$@" | sed 's/^/# /' >&3
}

widths() { check widths; }
zoom_and_search() { check zoom_and_search; }
legible() { check legible; }
text_stays_text() { check text_stays_text; }

flamegraph_pl() {
	perl /usr/share/perl5/Devel/NYTProf/flamegraph.pl "$pages/reports/script.folded" >flames.svg 2>complaints
	same '' "$(<complaints)"
	check flamegraph_pl
}

need_board
need_packages chromium chromium-driver libdevel-nytprof-perl python3-selenium
pages=$(mktemp -d)
trap 'rm -rf "$pages"' EXIT
(
	cd "$pages"
	"${CROSS}g++" -O2 -g -o mixer "$HERE/mixer.cc"
	measure "$(declare -f make_pages); make_pages" --copy mixer --package={libstdc++6,python3.11-dbg} >&2
)
run_cases widths zoom_and_search legible text_stays_text flamegraph_pl
