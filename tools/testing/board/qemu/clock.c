// SPDX-License-Identifier: GPL-2.0
/* QEMU's clock counts the core's cycles, whatever it calls them. Other clocks derive from it. */
#include "pxa168.h"

/* When the core's clock last changed. */
static uint64_t base_cycles, base_ns;

uint64_t cycles_now(void)
{
	return qemu_clock_get_ns(QEMU_CLOCK_VIRTUAL);
}

uint64_t ticks_now(uint32_t hz)
{
	return muldiv64(base_ns, hz, NANOSECONDS_PER_SECOND) +
	       muldiv64(cycles_now() - base_cycles, hz, options.mhz * 1000000);
}

/* Rounds up, so that no clock seems to run fast. */
uint64_t ticks_to_cycles(uint64_t ticks, uint32_t hz)
{
	return DIV_ROUND_UP((__uint128_t)ticks * options.mhz * 1000000, hz);
}

/* Time moves on to the next whole 4 us, at which every clock ticks, so that none goes back. */
void set_core_mhz(uint32_t mhz)
{
	base_ns = QEMU_ALIGN_UP(ticks_now(NANOSECONDS_PER_SECOND) + 1, 4000);
	base_cycles = cycles_now();
	options.mhz = mhz;
}
