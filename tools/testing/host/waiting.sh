#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# pxa-stat on programs that wait, on several processes, and on noisy runs. It takes CHIP and MHZ.

# shellcheck source=tools/testing/host/programs/lib.sh
. "$(dirname "$0")/programs/lib.sh"

waits() { on_board waits; }
the_cpu() { on_board the_cpu; }
intervals() { on_board intervals; }
running_processes() { on_board running_processes; }
several_programs() { on_board several_programs; }
comparisons() { on_board comparisons --no-caches; }

# Of our kernels, only Debian's has block devices and a network.
page_faults() {
	local built

	MACHINE=(--board kirkwood --kernel debian)
	built=$(debian_module drivers/block/loop.ko)
	on_board page_faults --copy "$built/loop.ko"
}

nginx_under_load() {
	MACHINE=(--board kirkwood --kernel debian)
	on_board nginx_under_load --package={nginx,apache2-utils} --copy "$TOP/tools/examples/serve"
}

need_board
run_cases waits the_cpu intervals running_processes several_programs comparisons page_faults \
	nginx_under_load
