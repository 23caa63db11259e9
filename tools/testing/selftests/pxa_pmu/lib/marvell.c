// SPDX-License-Identifier: GPL-2.0
/* Marvell's event list, row for row. Keep it independent of the driver's table. */
#include <string.h>

#include "marvell.h"

#define NR_MOHAWK_ROWS	54
#define ROW(code, counters, name, arm_alias) { code, counters, SIG_##name, #name, arm_alias }

static const struct row mohawk_rows[NR_MOHAWK_ROWS] = {
	ROW(0x3, PMN0 | PMN1 | PMN2 | PMN3, cpu_cycles, NULL),
	ROW(0x5, PMN0, dcache_read_hit, NULL),
	ROW(0x9, PMN0 | PMN1, dcache_read_miss, "l1d_cache_refill_rd"),
	ROW(0x11, PMN0, dcache_write_hit, NULL),
	ROW(0x21, PMN0, dcache_write_miss, NULL),
	ROW(0x41, PMN0, inst_retired, NULL),
	ROW(0x401, PMN0, mmu_read_latency, NULL),
	ROW(0x801, PMN0, icache_read_latency, NULL),
	ROW(0x1001, PMN0, wb_write_latency, NULL),
	ROW(0x2001, PMN0, hold_ldm_stm, NULL),
	ROW(0x40001, PMN0, data_write_access, "l1d_cache_wr"),
	ROW(0x80001, PMN0, data_read_access, "l1d_cache_rd"),
	ROW(0x1000001, PMN0, simd_cycles, NULL),
	ROW(0x2000001, PMN0, branch_predicted, NULL),
	ROW(0x20000001, PMN0 | PMN1, l2c_write_hit, NULL),
	ROW(0x40000001, PMN0 | PMN1, l2c_write_miss, NULL),
	ROW(0x80000001, PMN0, l2c_bus_read, NULL),
	ROW(0x5, PMN1, icache_read_miss, "l1i_cache_refill"),
	ROW(0x11, PMN1, dcache_write_miss, NULL),
	ROW(0x21, PMN1, itlb_miss, "l1i_tlb_refill"),
	ROW(0x41, PMN1, single_issue, NULL),
	ROW(0x101, PMN1, branch_retired, "br_retired"),
	ROW(0x201, PMN1, rob_full, NULL),
	ROW(0x401, PMN1, mmu_read_beat, NULL),
	ROW(0x801, PMN1, icache_read_beat, NULL),
	ROW(0x8001, PMN1, hold_issue, NULL),
	ROW(0x1001, PMN1, wb_write_beat, NULL),
	ROW(0x10001, PMN1, data_read_access, "l1d_cache_rd"),
	ROW(0x1000001, PMN1, simd_inst_retired, NULL),
	ROW(0x2000001, PMN1, simd_store_fifo_full, NULL),
	ROW(0x80000001, PMN1, l2c_last_latency, NULL),
	ROW(0x9, PMN2, dcache_access, "l1d_cache"),
	ROW(0x11, PMN2, dtlb_miss, "l1d_tlb_refill"),
	ROW(0x101, PMN2, branch_mispredicted, "br_mis_pred"),
	ROW(0x201, PMN2, wb_write_beat, NULL),
	ROW(0x401, PMN2, a1_stall, NULL),
	ROW(0x801, PMN2, dcache_read_latency, NULL),
	ROW(0x1001, PMN2, dcache_write_latency, NULL),
	ROW(0x10001, PMN2, biu_contended, NULL),
	ROW(0x1000001, PMN2, simd_hold_issue, NULL),
	ROW(0x2000001, PMN2, simd_inst_buffer_full, NULL),
	ROW(0x20000001, PMN2 | PMN3, l2c_read_hit, NULL),
	ROW(0x40000001, PMN2 | PMN3, l2c_read_miss, "l2d_cache_refill_rd"),
	ROW(0x5, PMN3, dcache_read_miss, "l1d_cache_refill_rd"),
	ROW(0x9, PMN3, dcache_write_miss, NULL),
	ROW(0x11, PMN3, tlb_miss, NULL),
	ROW(0x101, PMN3, branch_taken, NULL),
	ROW(0x201, PMN3, wb_full, NULL),
	ROW(0x801, PMN3, dcache_read_beat, NULL),
	ROW(0x1001, PMN3, dcache_write_beat, NULL),
	ROW(0x10001, PMN3, biu_busy, NULL),
	ROW(0x400001, PMN3, data_write_access, "l1d_cache_wr"),
	ROW(0x1000001, PMN3, simd_hold_writeback, NULL),
	ROW(0x2000001, PMN3, simd_retire_fifo_full, NULL),
};

const struct row mc_rows[NR_MC_ROWS] = {
	ROW(0x1d, ANY_MC, mc_refresh_busy, NULL),
	ROW(0x1c, ANY_MC, mc_refresh, NULL),
	ROW(0x1a, ANY_MC, mc_write_req, NULL),
	ROW(0x19, ANY_MC, mc_read_req, NULL),
	ROW(0x18, ANY_MC, mc_data_req, NULL),
	ROW(0x16, ANY_MC, mc_write_cmd, NULL),
	ROW(0x15, ANY_MC, mc_read_cmd, NULL),
	ROW(0x14, ANY_MC, mc_data_cmd, NULL),
	ROW(0x10, ANY_MC, mc_activate_cmd, NULL),
	ROW(0xe, ANY_MC, mc_precharge_nondata, NULL),
	ROW(0xd, ANY_MC, mc_precharge_data, NULL),
	ROW(0xc, ANY_MC, mc_precharge, NULL),
	ROW(0x4, ANY_MC, mc_busy_no_data, NULL),
	ROW(0x3, ANY_MC, mc_twtr_wait, NULL),
	ROW(0x2, ANY_MC, mc_trfc_wait, NULL),
	ROW(0x1, ANY_MC, mc_idle, NULL),
	ROW(0x0, ANY_MC, mc_clock, NULL),
};

const struct row l2_rows[NR_L2_ROWS] = {
	ROW(0x1001, ANY_L2, l2c_active_cycles, NULL),
	ROW(0x801, ANY_L2, l2c_eviction_stall, NULL),
	ROW(0x401, ANY_L2, l2c_dirty_eviction, NULL),
	ROW(0x101, ANY_L2, l2c_write_miss, NULL),
	ROW(0x81, ANY_L2, l2c_write_access, NULL),
	ROW(0x41, ANY_L2, l2c_data_read_miss, NULL),
	ROW(0x21, ANY_L2, l2c_data_read_access, NULL),
	ROW(0x11, ANY_L2, l2c_inst_miss, NULL),
	ROW(0x9, ANY_L2, l2c_inst_access, NULL),
	ROW(0x5, ANY_L2, l2c_data_miss, NULL),
	ROW(0x3, ANY_L2, l2c_data_access, NULL),
};

const struct row *core_rows = mohawk_rows;
int nr_core_rows = NR_MOHAWK_ROWS;

static bool feroceon_lacks(const struct row *row)
{
	return row->signal == SIG_rob_full || row->signal == SIG_a1_stall ||
	       strstr(row->name, "simd_") || strstr(row->name, "l2c_");
}

/* The seven pairs that Marvell's older code for Feroceon gives another code. */
static bool is_doubtful(const struct row *row)
{
	switch (row->counters) {
	case PMN0:
		return row->code == 0x40001 || row->code == 0x80001 || row->code == 0x2000001;
	case PMN1:
		return row->code == 0x8001 || row->code == 0x10001;
	default:
		return row->code == 0x10001;
	}
}

void use_feroceon_rows(bool without_doubtful, bool with_l2)
{
	static struct row rows[NR_MOHAWK_ROWS + NR_L2_ROWS];

	core_rows = rows;
	nr_core_rows = 0;
	for (int i = 0; i < NR_MOHAWK_ROWS; i++) {
		struct row row = mohawk_rows[i];

		if (row.code == DISPUTED_CODE)
			row.code = 0x40001;
		if (!feroceon_lacks(&row) && !(without_doubtful && is_doubtful(&row)))
			rows[nr_core_rows++] = row;
	}
	for (int i = 0; i < NR_L2_ROWS && with_l2; i++)
		rows[nr_core_rows++] = l2_rows[i];
}

const struct row *first_row(enum board_signal signal)
{
	for (int i = 0; i < nr_core_rows; i++)
		if (core_rows[i].signal == signal)
			return &core_rows[i];
	for (int i = 0; i < NR_MC_ROWS; i++)
		if (mc_rows[i].signal == signal)
			return &mc_rows[i];
	return NULL;
}

unsigned int counters_for(const struct row *row)
{
	unsigned int counters = 0;

	if (row->code == DISPUTED_CODE)
		return row->counters;
	for (int i = 0; i < nr_core_rows; i++)
		if (core_rows[i].signal == row->signal && core_rows[i].code != DISPUTED_CODE)
			counters |= core_rows[i].counters;
	return counters;
}
