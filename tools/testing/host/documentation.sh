#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# The manual, the bindings, and what is generated.

# shellcheck source=tools/testing/host/lib.sh
. "$(dirname "$0")/lib.sh"

BINDINGS=$TOP/Documentation/devicetree/bindings

the_manual_builds() {
	"$TOP/tools/packaging/manual" html
	has l2c_last_latency html/events.html
}

generated_files_are_current() {
	"$TOP/tools/generate/generate.py" --check
}

the_manual_explains_every_quirk() {
	for quirk in $(quirk_names); do
		has "\`$quirk\`" "$TOP/Documentation/admin-guide/perf/pxa/hardware.rst"
	done
}

# The schema tools exit with 0 even when they find a fault, so any output is a failure.
validate() {
	[[ -e schema.json ]] || dt-mk-schema -j "$BINDINGS" >schema.json
	dt-validate -s schema.json -l marvell, "$1" 2>&1
}

the_bindings_and_their_examples() {
	local source binding

	source=$(linux_source 6.12)
	yamllint -s -c "$source/tree/Documentation/devicetree/bindings/.yamllint" "$BINDINGS"
	same '' "$(dt-doc-validate -u "$BINDINGS" "$BINDINGS"/perf/*.yaml 2>&1)"
	for binding in "$BINDINGS"/perf/*.yaml; do
		dt-extract-example "$binding" | dtc -q -O dtb -o example.dtb
		same '' "$(validate example.dtb)"
	done
}

our_nodes() {
	local kdir tree

	kdir=$(board_kernel 6.12 plain)
	for tree in pxa168-aspenite pxa910-dkb kirkwood-sheevaplug; do
		device_tree "$kdir" $tree.dts "${tree%-*}-pmu.dtsi" >good.dtb
		same '' "$(validate good.dtb)"
	done

	echo '&core_pmu { interrupts = <60>; };' >bad.dts
	device_tree "$kdir" kirkwood-{sheevaplug.dts,pmu.dtsi} "$PWD/bad.dts" >bad.dtb
	validate bad.dtb >out
	has 'interrupts: False schema' out

	echo '&mc_pmu { /delete-property/ reg; }; &core_pmu { clocks = <1>; };' >bad.dts
	device_tree "$kdir" pxa168-{aspenite.dts,pmu.dtsi} "$PWD/bad.dts" >bad.dtb
	validate bad.dtb >out
	has "'reg' is a required property" out
	has "'clocks' does not match" out
}

run_cases the_manual_builds generated_files_are_current the_manual_explains_every_quirk \
	the_bindings_and_their_examples our_nodes
