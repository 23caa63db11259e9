# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# For the tests that run on the host. Their arguments name the cases to run.

# shellcheck source=tools/testing/board/lib/board.sh
. "${BASH_SOURCE[0]%/*}/../board/lib/board.sh"
# shellcheck source=tools/testing/selftests/pxa_pmu/tap.sh
. "$TOP/tools/testing/selftests/pxa_pmu/tap.sh"
# shellcheck source=tools/testing/harness/lanes.sh
. "$TOP/tools/testing/harness/lanes.sh"

need_debian

board() {
	"$BOARD/run" "$@"
}

# project_files FIND_TEST...: relative to $TOP, without what a build has left there.
project_files() {
	(cd "$TOP" && find ./{.ci,CHANGELOG.md,Documentation,Kbuild,Makefile,README.md} \
		./{debian,drivers,dts,include,tools} -type f \( "$@" \) -print | cut -c 3-)
}

# These two leave the project in ./project.
from_tarball() {
	[[ -e $TOP/.git ]] || skip "needs a git checkout"
	mkdir project
	tar -xf "$TOP/$(make -s -C "$TOP" dist)" -C project --strip-components=1
}

from_git() {
	[[ -e $TOP/.git ]] || skip "needs a git checkout"
	git -c safe.directory='*' clone -q "file://$TOP" project
}

# with_a_stand_in FROM: replaces the driver with a one-file module, which builds in a second and is
# enough to test the makefiles.
with_a_stand_in() {
	"$1"
	echo 'obj-m := pxa_pmu.o' >project/drivers/perf/pxa/Makefile
	echo 'pxa_pmu-y := stand-in.o' >>project/drivers/perf/pxa/Makefile
	printf '#include <linux/module.h>\nMODULE_LICENSE("GPL");\n' >project/drivers/perf/pxa/stand-in.c
}

# The same for pxa-stat.
with_a_stand_in_tool() {
	with_a_stand_in "$1"
	rm project/tools/{pxa-stat/{,*/},unwind/}*.c
	printf 'int main(void) { return 0; }\n#ifdef MARK\nint MARK;\n#endif\n' >project/tools/pxa-stat/main.c
}
