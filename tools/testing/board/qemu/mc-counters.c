// SPDX-License-Identifier: GPL-2.0
/* The memory controller's counters MC0-3. */
#include "pxa168.h"

#define MC_BASE		0xb0000000
#define SDRAM_CONTROL_4	0x1a0
#define CONTROL_0	0xf00
#define CONTROL_1	0xf10
#define STATUS		0xf20
#define SELECT		0xf40
#define COUNT		0xf50

#define KEEP_COUNTING	BIT(4)
#define DIVIDER_MASK	0x70000
#define STATUS_SHIFT	16
#define STORE_EVENT	BIT(31)
#define SELECT_MASK	(STORE_EVENT | 0x1f3)
#define ALL_COUNTERS	0xf

static const enum board_signal wiring[32] = {
	[0x00] = SIG_mc_clock, [0x01] = SIG_mc_idle,
	[0x02] = SIG_mc_trfc_wait, [0x03] = SIG_mc_twtr_wait,
	[0x04] = SIG_mc_busy_no_data, [0x0c] = SIG_mc_precharge,
	[0x0d] = SIG_mc_precharge_data, [0x0e] = SIG_mc_precharge_nondata,
	[0x10] = SIG_mc_activate_cmd, [0x14] = SIG_mc_data_cmd,
	[0x15] = SIG_mc_read_cmd, [0x16] = SIG_mc_write_cmd,
	[0x18] = SIG_mc_data_req, [0x19] = SIG_mc_read_req,
	[0x1a] = SIG_mc_write_req, [0x1c] = SIG_mc_refresh,
	[0x1d] = SIG_mc_refresh_busy,
};

static struct counter {
	enum board_signal signal;
	uint32_t value;
	struct counter_input input;		/* connected while the counter runs */
} counters[NR_COUNTERS] = { [0 ... NR_COUNTERS - 1].signal = SIG_mc_clock };

static uint32_t running, irq_enable, overflows, control_1, selection;

static void set_running(uint32_t mask)
{
	running = mask;
	for (int n = 0; n < NR_COUNTERS; n++)
		input_connect(&counters[n].input, running & BIT(n) ? counters[n].signal : SIG_NONE);
}

static void advance(int n, uint64_t pulses)
{
	uint64_t sum = counters[n].value + (options.dead_mc_counters ? 0 : pulses);

	counters[n].value = sum;
	if (sum <= UINT32_MAX)
		return;
	overflows |= BIT(n);
	if (!(control_1 & KEEP_COUNTING))
		set_running(0);
}

void mc_update(void)
{
	for (int n = 0; n < NR_COUNTERS; n++) {
		struct counter *counter = &counters[n];
		int divider = counter->signal == SIG_mc_clock ? extract32(control_1, 16, 3) : 0;

		if (!(running & BIT(n)))
			continue;
		advance(n, input_delta(&counter->input) >> divider);
		if (irq_enable & BIT(n))
			signals_watch(counter->signal, BIT_ULL(32) - counter->value);
	}
	if (soc->has_mc)
		intc_set_line(LINE_MC, (overflows & irq_enable) && !options.no_mc_irq);
}

void mc_pulse(enum board_signal signal, uint32_t pulses)
{
	for (int n = 0; n < NR_COUNTERS; n++)
		if (counters[n].input.signal == signal)
			advance(n, pulses);
}

void mc_scramble(void)
{
	if (!soc->has_mc)
		return;
	for (int n = 0; n < NR_COUNTERS; n++) {
		counters[n].signal = n % 2 ? SIG_mc_idle : SIG_mc_clock;
		counters[n].value = 0x31415926 * (n + 1);
	}
	control_1 = 1 << 16;
	selection = 2;
	irq_enable = ALL_COUNTERS;
	overflows = ALL_COUNTERS;
	set_running(ALL_COUNTERS);
}

static struct counter *selected(void)
{
	return &counters[selection % NR_COUNTERS];
}

static void write_control_0(uint32_t value)
{
	uint32_t start = extract32(value, 0, 4), stop = extract32(value, 4, 4);
	uint32_t irq_on = extract32(value, 8, 4), irq_off = extract32(value, 12, 4);

	if (value >> 16 || (start & stop) || (irq_on & irq_off))
		undefined("MC control 0 = %#x", value);
	set_running((running | start) & ~stop);
	irq_enable = (irq_enable | irq_on) & ~irq_off;
}

static void write_select(uint32_t value)
{
	enum board_signal signal = wiring[extract32(value, 4, 5)];

	if ((value & ~SELECT_MASK) || ((value & STORE_EVENT) && !signal))
		undefined("MC select = %#x", value);
	selection = value;
	if (!(value & STORE_EVENT))
		return;
	selected()->signal = signal;
	if (options.mc_select_zeroes)
		selected()->value = 0;
	set_running(running);
}

static void check_access(void)
{
	if (!soc->has_mc)
		undefined("no source shows counters in the memory controller of a %s", soc->name);
	mmio_accesses++;
	signals_update();
}

static uint64_t mc_read(void *opaque, hwaddr offset, unsigned int size)
{
	check_access();
	switch (offset) {
	case SDRAM_CONTROL_4:
		return options.sdram_control;
	case CONTROL_1:
		return control_1;
	case STATUS:
		return overflows << STATUS_SHIFT;
	case COUNT:
		return selected()->value;
	default:
		undefined("read of MC register %#" HWADDR_PRIx, offset);
	}
}

static void mc_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	check_access();
	switch (offset) {
	case CONTROL_0:
		write_control_0(value);
		break;
	case CONTROL_1:
		if (value & ~(KEEP_COUNTING | DIVIDER_MASK))
			undefined("MC control 1 = %#" PRIx64, value);
		control_1 = value;
		break;
	case STATUS:
		if (value & ~(ALL_COUNTERS << STATUS_SHIFT))
			undefined("MC status = %#" PRIx64, value);
		overflows &= (options.mc_clear_by_zero ? value : ~value) >> STATUS_SHIFT;
		break;
	case SELECT:
		write_select(value);
		break;
	case COUNT:
		if (!options.mc_count_read_only)
			selected()->value = value;
		break;
	default:
		undefined("write to MC register %#" HWADDR_PRIx, offset);
	}
	signals_update();
}

void mc_init(void)
{
	static const MemoryRegionOps ops = { .read = mc_read, .write = mc_write };

	map_registers("mc", MC_BASE, 0x1000, &ops);
}
