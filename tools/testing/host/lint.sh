#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Linters on everything, and type checkers on the source.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

# passes COMMAND... <FILES: runs the command on those files whose text has not passed it before.
passes() {
	local file stamp files=() stamps=()

	while read -r file; do
		stamp=$CACHE/passed/$({ echo "$file" "$@"; cat "$file"; } | sha256sum | cut -c 1-24)
		[[ ! -e $stamp ]] || continue
		files+=("$file")
		stamps+=("$stamp")
	done
	((${#files[@]})) || return 0
	"$@" "${files[@]}" || return
	mkdir -p "$CACHE/passed"
	touch "${stamps[@]}"
}

# checkpatch IGNORED_TYPES FIND_TEST...
checkpatch() {
	local source

	source=$(linux_source 6.12)
	printf '%s\n' CPUARMState Dwarf_Die >typedefs
	# Run checkpatch on a copy, because it leaves a cache file in its working directory.
	copy_sources drivers dts include tools
	project_files "${@:2}" >files
	has . files
	# checkpatch would look for our bindings in the kernel's tree; documentation.sh checks them.
	passes "$source/tree/scripts/checkpatch.pl" --strict --quiet --terse --no-summary \
		--show-types --typedefsfile typedefs --ignore "UNDOCUMENTED_DT_STRING,$1" \
		--root "$source/tree" --file <files
}

# The tables of events have descriptions, which only "make generate" uses.
driver_style() {
	checkpatch '' -name '*.[ch]' ! -path './tools/*' ! -name compat.h ! -name events.c \
		-o -name '*.dts*' -o -name Kconfig
	checkpatch MACRO_ARG_UNUSED,MACRO_ARG_REUSE -path './drivers/*/events.c'
	checkpatch LINUX_VERSION_CODE,CONSTANT_COMPARISON -name compat.h
}

# QEMU's and libdw's types are in CamelCase, the lists of signals and of helpers are X macros,
# and user programs have none of the kernel's macros.
test_style() {
	checkpatch CAMELCASE,COMPLEX_MACRO,MACRO_ARG_REUSE -path './tools/testing/board/*.[ch]'
	checkpatch COMPLEX_MACRO,MACRO_ARG_REUSE,TRAILING_SEMICOLON -name libgcc.c
	checkpatch BIT_MACRO,CAMELCASE,PREFER_DEFINED_ATTRIBUTE_MACRO \
		-path './tools/*.[ch]' ! -path './tools/testing/board/*' ! -name libgcc.c
}

run_sparse() {
	copy_sources "${MODULE_SOURCES[@]}"
	cross_make -C "$1" M="$PWD" W=1 C=1 modules &>report
}

# Every other build of the module has W=1 and -Werror too.
sparse_and_warnings() {
	local kdir built

	kdir=$(board_kernel "${KERNEL:-6.12}" plain)
	built=$(cached sparse "$(digest "${MODULE_SOURCES[@]}")" run_sparse "$kdir")
	has CHECK "$built/report"
	lacks '(drivers/perf/pxa|pxa_pmu)[^ ]* (warning|error):' "$built/report"
}

check_listed_scripts() {
	awk '{ print $2 }' "$1" | (cd "$TOP" && xargs shellcheck -x -P tools/testing/board)
}

# The scripts source each other, so a change in one has all of them checked again.
shell_scripts() {
	project_files -size +0 | (cd "$TOP" &&
		xargs grep -lE '^(#!/bin/.*sh|# shellcheck shell=)' | xargs sha256sum) >scripts
	passes check_listed_scripts <<<scripts
}

# The programs that the tests measure.
rust_and_go_style() {
	need_packages golang-go rustfmt
	cd "$TOP" || exit
	project_files -name '*.rs' | xargs /usr/bin/rustfmt --check
	same '' "$(project_files -name '*.go' | xargs /usr/bin/gofmt -l)"
}

page_style() {
	need_packages eslint tidy
	cd "$TOP/tools/pxa-stat/page" || exit
	# A node that is not Debian's does not look for Debian's modules.
	NODE_PATH=/usr/share/nodejs /usr/bin/eslint --format unix --max-warnings 0 ./*.js
	tidy -quiet -errors --drop-empty-elements no page.html
}

# The page's scripts have their types in JSDoc comments.
page_types() {
	need_packages node-typescript
	/usr/bin/tsc --noEmit --allowJs --checkJs --strict --target es2020 --typeRoots . \
		"$TOP"/tools/pxa-stat/page/*.js
}

workflow_style() {
	yamllint -s "$TOP/.github"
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
		! -name '*.ko' ! -name '.*' ! -iname 'module*.*' ! -name '*.mod' ! -name '*.pyc' \
		! -name 'sysfs-*' ! -name '*.csv' ! -name '*.png' ! -name pxa-stat \
		! -path ./debian/changelog ! -path ./debian/source/format |
		xargs grep -L SPDX-License-Identifier)"
}

run_cases driver_style test_style sparse_and_warnings \
	shell_scripts rust_and_go_style python_style python_types page_style page_types workflow_style \
	licence_lines
