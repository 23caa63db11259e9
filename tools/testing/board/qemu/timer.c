// SPDX-License-Identifier: GPL-2.0
/* The timer of a PXA168 or PXA910 as Linux uses it: timer 0 is one-shot, timer 1 runs free. */
#include "pxa168.h"

#define TIMER_BASE	0xd4014000
#define TIMER_HZ	3250000

/* A register access takes 308 ns, according to Marvell's timer driver for later MMP chips. */
#define BUS_HZ		26000000
#define ACCESS_CLOCKS	8

#define MATCH_0		0x04
#define IRQ_ENABLE_0	0x40
#define IRQ_CLEAR_0	0x74
#define COUNT_ENABLE	0x84
#define VALUE_1		0xa8

static QEMUTimer *match_timer;
static uint32_t match;
static bool matched, irq_enabled;

static void update_line(void)
{
	intc_set_line(LINE_TIMER, matched && irq_enabled);
}

static void on_match(void *opaque)
{
	matched = true;
	update_line();
}

static void wait_for_access(void)
{
	if (caches_modelled)
		stall(ticks_to_cycles(ACCESS_CLOCKS, BUS_HZ));
}

static uint64_t timer_read(void *opaque, hwaddr offset, unsigned int size)
{
	wait_for_access();
	if (offset != VALUE_1)
		return 0;
	return ticks_now(TIMER_HZ);
}

static void timer_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	wait_for_access();
	switch (offset) {
	case MATCH_0:
		match = value;
		break;
	case VALUE_1:
		/* Linux begins each read of the clock with this write, which latches the count. */
		clock_reads++;
		break;
	case IRQ_ENABLE_0:
		irq_enabled = value & 1;
		break;
	case IRQ_CLEAR_0:
		matched = false;
		break;
	case COUNT_ENABLE:
		if (value & 1)
			timer_mod(match_timer,
				  cycles_now() + ticks_to_cycles(match + 1ULL, TIMER_HZ));
		else
			timer_del(match_timer);
		break;
	}
	update_line();
}

void soc_timer_init(void)
{
	static const MemoryRegionOps ops = { .read = timer_read, .write = timer_write };

	match_timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, on_match, NULL);
	map_registers("timer", TIMER_BASE, 0x100, &ops);
}
