#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Linters on everything, and type checkers on the source.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

# checkpatch IGNORED_TYPES FIND_TEST...
checkpatch() {
	local source

	source=$(linux_source 6.12)
	echo CPUARMState >typedefs
	# On a copy, because it leaves a cache file where it runs.
	copy_sources drivers dts include tools
	# It looks for our bindings in the kernel's tree; documentation.sh checks them.
	project_files "${@:2}" | xargs "$source/tree/scripts/checkpatch.pl" --strict \
		--quiet --terse --no-summary --show-types --typedefsfile typedefs \
		--ignore "UNDOCUMENTED_DT_STRING,$1" --root "$source/tree" --file
}

driver_style() {
	checkpatch '' -name '*.[ch]' ! -path './tools/*' ! -name compat.h -o -name '*.dts*' -o -name Kconfig
	checkpatch LINUX_VERSION_CODE,CONSTANT_COMPARISON -name compat.h
}

# QEMU's types are in CamelCase, the list of signals is an X macro, and user programs
# have none of the kernel's macros.
test_style() {
	checkpatch CAMELCASE,COMPLEX_MACRO,MACRO_ARG_REUSE -path './tools/testing/board/*.[ch]'
	checkpatch BIT_MACRO,PREFER_DEFINED_ATTRIBUTE_MACRO \
		-path './tools/*.[ch]' ! -path './tools/testing/board/*'
}

# Every other build of the module has W=1 and -Werror too.
sparse_and_warnings() {
	local kdir

	kdir=$(board_kernel "$1" plain)
	copy_sources "${MODULE_SOURCES[@]}"
	exits 0 cross_make -C "$kdir" M="$PWD" W=1 C=1 modules
	has CHECK out
	lacks 'pxa.*(warning|error):' out
}

shell_scripts() {
	cd "$TOP" || exit
	project_files -size +0 | xargs grep -lE '^(#!/bin/.*sh|# shellcheck shell=)' |
		xargs shellcheck -x -P tools/testing/board
}

python_style() {
	cd "$TOP" || exit
	project_files -name '*.py' | xargs flake8 --max-line-length 100
}

python_types() {
	mypy --strict "$TOP"/tools/generate/*.py
}

licence_lines() {
	cd "$TOP" || exit
	same '' "$(project_files ! -name '*.json' ! -name COPYING ! -name settings ! -name '*.o' \
		! -name '*.ko' ! -name '.*' ! -iname 'module*.*' ! -name '*.mod' ! -name 'sysfs-*' |
		xargs grep -L SPDX-License-Identifier)"
}

run_cases driver_style test_style "sparse_and_warnings 6.12" "sparse_and_warnings 6.1" \
	shell_scripts python_style python_types licence_lines
