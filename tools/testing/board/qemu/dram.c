// SPDX-License-Identifier: GPL-2.0
/*
 * A DRAM with an open-row policy, which transfers one cache line at a time. The timings are those
 * of DDR2-800 at 5-5-5, with which a line from another row takes 58 ns. The published figure for a
 * real Kirkwood is 60 ns.
 */
#include "pxa168.h"

#define ROW_BYTES	2048
#define NR_BANKS	8

/* The timings, in DRAM clocks. */
#define COLUMN_CLOCKS		5
#define ACTIVATE_CLOCKS		5
#define PRECHARGE_CLOCKS	5
#define WRITE_TO_READ_CLOCKS	4
#define REFRESH_CLOCKS		42

uint64_t dram_busy_clocks;

static uint32_t open_rows[NR_BANKS];	/* each bank's open row plus one, or 0 if none */

/*
 * Return the clocks that this access waits for a refresh. Refreshes should hit a busy controller
 * in proportion to how busy it is, so one access waits in every REFRESH_INTERVAL_CLOCKS busy
 * clocks.
 */
static unsigned int wait_for_refresh(void)
{
	if (dram_busy_clocks / REFRESH_INTERVAL_CLOCKS == signal_counts[SIG_mc_refresh_busy].total)
		return 0;
	memset(open_rows, 0, sizeof(open_rows));
	signal_add(SIG_mc_refresh_busy, 1);
	signal_add(SIG_mc_precharge_nondata, 1);
	signal_add(SIG_mc_precharge, 1);
	signal_add(SIG_mc_trfc_wait, REFRESH_CLOCKS);
	return REFRESH_CLOCKS;
}

static unsigned int open_row(uint32_t address)
{
	uint32_t row = address / ROW_BYTES, *open = &open_rows[row % NR_BANKS];
	unsigned int clocks = ACTIVATE_CLOCKS;

	if (*open == row + 1)
		return 0;
	if (*open) {
		signal_add(SIG_mc_precharge_data, 1);
		signal_add(SIG_mc_precharge, 1);
		clocks += PRECHARGE_CLOCKS;
	}
	signal_add(SIG_mc_activate_cmd, 1);
	*open = row + 1;
	return clocks;
}

static unsigned int turn_bus_around(bool write)
{
	static bool was_write;
	unsigned int clocks = was_write && !write ? WRITE_TO_READ_CLOCKS : 0;

	was_write = write;
	signal_add(SIG_mc_twtr_wait, clocks);
	return clocks;
}

/* Transfer one cache line, and return the core cycles for which the caller must stall. */
unsigned int dram_access(uint32_t address, bool write)
{
	unsigned int bus_bytes = 2 << extract32(options.sdram_control, 0, 1);
	unsigned int burst = 1 << extract32(options.sdram_control, 22, 3);
	unsigned int commands = DIV_ROUND_UP(LINE_BYTES, bus_bytes * burst);
	unsigned int data_clocks = commands * burst / 2;
	unsigned int wait = COLUMN_CLOCKS + wait_for_refresh();

	wait += open_row(address) + turn_bus_around(write);
	signal_add(write ? SIG_mc_write_req : SIG_mc_read_req, 1);
	signal_add(write ? SIG_mc_write_cmd : SIG_mc_read_cmd, commands);
	signal_add(SIG_mc_data_req, 1);
	signal_add(SIG_mc_data_cmd, commands);
	signal_add(SIG_mc_busy_no_data, wait);
	dram_busy_clocks += wait + data_clocks;
	return ticks_to_cycles(wait + data_clocks, DRAM_HZ);
}
