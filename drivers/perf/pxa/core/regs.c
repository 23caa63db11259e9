// SPDX-License-Identifier: GPL-2.0
/*
 * The core counters' registers in CP15, as Marvell's profiler and U-Boot use them.
 * The register number is part of the instruction, hence the switches.
 */
#include "core.h"

#define CRM_USER	9
#define CRM_CONTROL	12
#define CRM_COUNT	13
#define CRM_INTERRUPT	14

/* Inline, so that their arguments are constants. */
static __always_inline u32 c15_read(const int crm, const int opc2)
{
	u32 word;

	asm volatile("mrc p15, 0, %0, c15, c%c1, %c2" : "=r" (word) : "i" (crm), "i" (opc2));
	return word;
}

static __always_inline void c15_write(const int crm, const int opc2, u32 word)
{
	asm volatile("mcr p15, 0, %0, c15, c%c1, %c2" : : "r" (word), "i" (crm), "i" (opc2));
}

/* An event's code is the whole value, enable bit included. 0 stops, and keeps the count. */
void pmn_write_control(unsigned int n, u32 code)
{
	switch (n) {
	case 0:
		c15_write(CRM_CONTROL, 0, code);
		break;
	case 1:
		c15_write(CRM_CONTROL, 1, code);
		break;
	case 2:
		c15_write(CRM_CONTROL, 2, code);
		break;
	default:
		c15_write(CRM_CONTROL, 3, code);
	}
}

/*
 * Nothing says that the halves latch. If the high word moved, the low one wrapped
 * a moment ago, so a second look at it belongs with the new high word.
 */
static __always_inline u64 read_halves(const int low_opc2, const int high_opc2, bool running)
{
	u32 before = running ? c15_read(CRM_COUNT, high_opc2) : 0;
	u32 low = c15_read(CRM_COUNT, low_opc2);
	u32 high = c15_read(CRM_COUNT, high_opc2);

	if (running && unlikely(high != before))
		low = c15_read(CRM_COUNT, low_opc2);
	return (u64)high << 32 | low;
}

u64 pmn_read_count(unsigned int n, bool running)
{
	switch (n) {
	case 0:
		return read_halves(0, 1, running);
	case 1:
		return read_halves(2, 3, running);
	case 2:
		return read_halves(4, 5, running);
	default:
		return read_halves(6, 7, running);
	}
}

/* The counter must be stopped. */
void pmn_write_count(unsigned int n, u64 count)
{
	u32 low = lower_32_bits(count), high = upper_32_bits(count);

	switch (n) {
	case 0:
		c15_write(CRM_COUNT, 0, low);
		c15_write(CRM_COUNT, 1, high);
		break;
	case 1:
		c15_write(CRM_COUNT, 2, low);
		c15_write(CRM_COUNT, 3, high);
		break;
	case 2:
		c15_write(CRM_COUNT, 4, low);
		c15_write(CRM_COUNT, 5, high);
		break;
	default:
		c15_write(CRM_COUNT, 6, low);
		c15_write(CRM_COUNT, 7, high);
	}
}

void pmn_write_irq_enable(u32 counters)
{
	c15_write(CRM_INTERRUPT, 0, counters);
}

u32 pmn_read_overflows(void)
{
	return c15_read(CRM_INTERRUPT, 1);
}

void pmn_clear_overflows(u32 counters)
{
	c15_write(CRM_INTERRUPT, 1, counters);
}

/* While it is on, any program can read and change the counters. Returns the old setting. */
bool pmn_swap_user_access(bool on)
{
	u32 old = c15_read(CRM_USER, 0);

	c15_write(CRM_USER, 0, (old & ~BIT(0)) | on);
	return old & BIT(0);
}
