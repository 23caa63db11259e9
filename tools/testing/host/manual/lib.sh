# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For the tests that follow the manual.

# shellcheck source=tools/testing/host/lib.sh
. "${BASH_SOURCE[0]%/*}/../lib.sh"

MANUAL=$TOP/Documentation/admin-guide/perf/pxa

# follow PAGE: the scratch directory stands in for the project's top directory.
follow() {
	local packages

	read -ra packages < <(sed -n 's/^ *pc\$ sudo apt-get install //p' "$MANUAL/$1" | xargs)
	need_packages "${packages[@]}"
	ln -s "$TOP"/{include,tools} .
	"$TOP/tools/testing/host/manual/follow.py" "$MANUAL/$1"
}

# printed_by PATTERN [N]: puts into ./said the output of the Nth command that matches.
printed_by() {
	local step

	step=$(awk -v pattern="$1" -v wanted="${2:-1}" \
		'FNR == 1 && $0 ~ pattern && ++found == wanted { print FILENAME }' steps/*)
	[[ -n $step ]] || fail "the page has no command like '$1'"
	tail -n +2 "$step" >said
}

# figure PATTERN [N]: the Nth number on the first line of ./said that matches.
figure() {
	grep -m 1 -E -- "$1" said | grep -oE '\b[0-9]+(\.[0-9]+)?' | sed -n "${2:-1}p"
}
