// SPDX-License-Identifier: GPL-2.0
/*
 * The board's clocks. Each nanosecond of QEMU's virtual clock stands for one cycle of the core,
 * and all other clocks are derived from that.
 */
#include "pxa168.h"

/* The cycle count and the board's time at the last change of the core's clock rate. */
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

/* Round up, so that a timer never expires before its clock has reached the programmed value. */
uint64_t ticks_to_cycles(uint64_t ticks, uint32_t hz)
{
	return DIV_ROUND_UP((__uint128_t)ticks * options.mhz * 1000000, hz);
}

/*
 * Change the core's clock rate. The time advances to the next multiple of 4 us, at which all the
 * clocks tick together, so that rounding cannot make any of them run backwards.
 */
void set_core_mhz(uint32_t mhz)
{
	base_ns = QEMU_ALIGN_UP(ticks_now(NANOSECONDS_PER_SECOND) + 1, 4000);
	base_cycles = cycles_now();
	options.mhz = mhz;
}
