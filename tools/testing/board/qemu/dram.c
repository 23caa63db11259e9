// SPDX-License-Identifier: GPL-2.0
/*
 * An open-row DRAM that serves one cache line at a time. The timings are those of DDR2-800 at
 * 5-5-5, with which a line from another row takes 58 ns. A Kirkwood was measured at 60.
 */
#include "pxa168.h"

#define ROW_BYTES	2048
#define NR_BANKS	8

/* In DRAM clocks. */
#define COLUMN_CLOCKS		5
#define ACTIVATE_CLOCKS		5
#define PRECHARGE_CLOCKS	5
#define WRITE_TO_READ_CLOCKS	4
#define REFRESH_CLOCKS		42

uint64_t dram_busy_clocks;

static uint32_t open_rows[NR_BANKS];	/* row + 1, or 0 when closed */

/* A refresh finds the controller busy as often as the controller is busy. */
static unsigned int wait_for_refresh(void)
{
	if (dram_busy_clocks / REFRESH_INTERVAL_CLOCKS == tallies[SIG_mc_refresh_busy].total)
		return 0;
	memset(open_rows, 0, sizeof(open_rows));
	tally(SIG_mc_refresh_busy, 1);
	tally(SIG_mc_precharge_nondata, 1);
	tally(SIG_mc_precharge, 1);
	tally(SIG_mc_trfc_wait, REFRESH_CLOCKS);
	return REFRESH_CLOCKS;
}

static unsigned int open_row(uint32_t address)
{
	uint32_t row = address / ROW_BYTES, *open = &open_rows[row % NR_BANKS];
	unsigned int clocks = ACTIVATE_CLOCKS;

	if (*open == row + 1)
		return 0;
	if (*open) {
		tally(SIG_mc_precharge_data, 1);
		tally(SIG_mc_precharge, 1);
		clocks += PRECHARGE_CLOCKS;
	}
	tally(SIG_mc_activate_cmd, 1);
	*open = row + 1;
	return clocks;
}

static unsigned int turn_bus_around(bool write)
{
	static bool was_write;
	unsigned int clocks = was_write && !write ? WRITE_TO_READ_CLOCKS : 0;

	was_write = write;
	tally(SIG_mc_twtr_wait, clocks);
	return clocks;
}

/* Returns the core cycles that the line takes. The caller stalls for them. */
unsigned int dram_access(uint32_t address, bool write)
{
	unsigned int bus_bytes = 2 << extract32(options.sdram_control, 0, 1);
	unsigned int burst = 1 << extract32(options.sdram_control, 22, 3);
	unsigned int commands = DIV_ROUND_UP(LINE_BYTES, bus_bytes * burst);
	unsigned int data_clocks = commands * burst / 2;
	unsigned int wait = COLUMN_CLOCKS + wait_for_refresh();

	wait += open_row(address) + turn_bus_around(write);
	tally(write ? SIG_mc_write_req : SIG_mc_read_req, 1);
	tally(write ? SIG_mc_write_cmd : SIG_mc_read_cmd, commands);
	tally(SIG_mc_data_req, 1);
	tally(SIG_mc_data_cmd, commands);
	tally(SIG_mc_busy_no_data, wait);
	dram_busy_clocks += wait + data_clocks;
	return ticks_to_cycles(wait + data_clocks, DRAM_HZ);
}
