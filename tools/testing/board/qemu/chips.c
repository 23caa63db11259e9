// SPDX-License-Identifier: GPL-2.0
/* The chips, and the signal behind each select bit of each of their core counters. */
#include "pxa168.h"

static const struct wiring mohawk_wiring = { {
	{
		[1] = SIG_cpu_cycles, [2] = SIG_dcache_read_hit,
		[3] = SIG_dcache_read_miss, [4] = SIG_dcache_write_hit,
		[5] = SIG_dcache_write_miss, [6] = SIG_inst_retired,
		[10] = SIG_mmu_read_latency, [11] = SIG_icache_read_latency,
		[12] = SIG_wb_write_latency, [13] = SIG_hold_ldm_stm,
		[18] = SIG_data_write_access, [19] = SIG_data_read_access,
		[24] = SIG_simd_cycles, [25] = SIG_branch_predicted,
		[29] = SIG_l2c_write_hit, [30] = SIG_l2c_write_miss,
		[31] = SIG_l2c_bus_read,
	},
	{
		[1] = SIG_cpu_cycles, [2] = SIG_icache_read_miss,
		[3] = SIG_dcache_read_miss, [4] = SIG_dcache_write_miss,
		[5] = SIG_itlb_miss, [6] = SIG_single_issue,
		[8] = SIG_branch_retired, [9] = SIG_rob_full,
		[10] = SIG_mmu_read_beat, [11] = SIG_icache_read_beat,
		[12] = SIG_wb_write_beat, [15] = SIG_hold_issue,
		[16] = SIG_data_read_access, [24] = SIG_simd_inst_retired,
		[25] = SIG_simd_store_fifo_full, [29] = SIG_l2c_write_hit,
		[30] = SIG_l2c_write_miss, [31] = SIG_l2c_last_latency,
	},
	{
		[1] = SIG_cpu_cycles, [3] = SIG_dcache_access,
		[4] = SIG_dtlb_miss, [8] = SIG_branch_mispredicted,
		[9] = SIG_wb_write_beat, [10] = SIG_a1_stall,
		[11] = SIG_dcache_read_latency, [12] = SIG_dcache_write_latency,
		[16] = SIG_biu_contended, [24] = SIG_simd_hold_issue,
		[25] = SIG_simd_inst_buffer_full, [29] = SIG_l2c_read_hit,
		[30] = SIG_l2c_read_miss,
	},
	{
		[1] = SIG_cpu_cycles, [2] = SIG_dcache_read_miss,
		[3] = SIG_dcache_write_miss, [4] = SIG_tlb_miss,
		[8] = SIG_branch_taken, [9] = SIG_wb_full,
		[11] = SIG_dcache_read_beat, [12] = SIG_dcache_write_beat,
		[16] = SIG_biu_busy, [22] = SIG_data_write_access,
		[24] = SIG_simd_hold_writeback, [25] = SIG_simd_retire_fifo_full,
		[29] = SIG_l2c_read_hit, [30] = SIG_l2c_read_miss,
	},
} };

static const struct wiring feroceon_wiring = { {
	{
		[1] = SIG_cpu_cycles, [2] = SIG_dcache_read_hit,
		[3] = SIG_dcache_read_miss, [4] = SIG_dcache_write_hit,
		[5] = SIG_dcache_write_miss, [6] = SIG_inst_retired,
		[10] = SIG_mmu_read_latency, [11] = SIG_icache_read_latency,
		[12] = SIG_wb_write_latency, [13] = SIG_hold_ldm_stm,
		[18] = SIG_data_write_access, [19] = SIG_data_read_access,
		[25] = SIG_branch_predicted,
	},
	{
		[1] = SIG_cpu_cycles, [2] = SIG_icache_read_miss,
		[3] = SIG_dcache_read_miss, [4] = SIG_dcache_write_miss,
		[5] = SIG_itlb_miss, [6] = SIG_single_issue,
		[8] = SIG_branch_retired, [10] = SIG_mmu_read_beat,
		[11] = SIG_icache_read_beat, [12] = SIG_wb_write_beat,
		[15] = SIG_hold_issue, [16] = SIG_data_read_access,
	},
	{
		[1] = SIG_cpu_cycles, [3] = SIG_dcache_access,
		[4] = SIG_dtlb_miss, [8] = SIG_branch_mispredicted,
		[9] = SIG_wb_write_beat, [11] = SIG_dcache_read_latency,
		[12] = SIG_dcache_write_latency, [16] = SIG_biu_contended,
	},
	{
		[1] = SIG_cpu_cycles, [2] = SIG_dcache_read_miss,
		[3] = SIG_dcache_write_miss, [4] = SIG_tlb_miss,
		[8] = SIG_branch_taken, [9] = SIG_wb_full,
		[11] = SIG_dcache_read_beat, [12] = SIG_dcache_write_beat,
		[16] = SIG_biu_busy, [18] = SIG_data_write_access,
	},
} };

/*
 * Move a signal of counter @n to another select bit. The sources disagree on which bit is right,
 * so selecting the old one counts nothing, and does not end the run.
 */
static void move_signal(struct wiring *wiring, int n, int from, int to)
{
	wiring->signal[n][to] = wiring->signal[n][from];
	wiring->signal[n][from] = SIG_NONE;
	wiring->silent[n] |= BIT(from);
}

static struct wiring wire_mohawk(void)
{
	struct wiring wiring = mohawk_wiring;

	wiring.silent[3] = BIT(18);
	if (options.pmn3_write_40001)
		move_signal(&wiring, 3, 22, 18);
	return wiring;
}

static struct wiring wire_feroceon(void)
{
	struct wiring wiring = feroceon_wiring;

	if (options.feroceon_old_codes) {
		move_signal(&wiring, 0, 18, 16);
		move_signal(&wiring, 0, 19, 17);
		move_signal(&wiring, 0, 25, 19);
		move_signal(&wiring, 1, 15, 14);
		move_signal(&wiring, 1, 16, 15);
		move_signal(&wiring, 2, 16, 15);
		move_signal(&wiring, 3, 16, 15);
	}
	return wiring;
}

/* QEMU has no Mohawk. Its closest CPU is the PXA270, which is also ARMv5TE with iWMMXt. */
#define MOHAWK	.cpu_type = ARM_CPU_TYPE_NAME("pxa270-c5"), .cpu_id = 0x56158400, .mhz = 800, \
		.linux_id_mask = 0xfffff000, .wire = wire_mohawk, .init = mmp_init

const struct soc socs[] = {
	{ .name = "pxa168", MOHAWK, .chip_id = 0xa0a168, .core_line = 60, .has_mc = true },
	{ .name = "pxa910", MOHAWK, .chip_id = 0xf2c910, .core_line = 58 },
	{
		.name = "kirkwood", .cpu_type = ARM_CPU_TYPE_NAME("arm926"), .cpu_id = 0x56251311,
		.linux_id_mask = 0xfffffff0, .wire = wire_feroceon, .init = kirkwood_init,
		.chip_id = 0x628111ab, .mhz = 1200, .always_counts_loads = true,
	},
	{}
};
