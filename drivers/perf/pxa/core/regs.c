// SPDX-License-Identifier: GPL-2.0
/*
 * The counters' registers in CP15, as Marvell's profiler, U-Boot and kernel use them. Marvell
 * calls the core's counters PMN0-3. A register's number is encoded in the instruction, so each
 * accessor needs a switch.
 */
#include "core.h"

/* The opc1 field selects the core's or the L2 cache's registers. */
#define CORE		0
#define L2		6

#define CRM_USER	9
#define CRM_CONTROL	12
#define CRM_COUNT	13
#define CRM_INTERRUPT	14

/* These must be inlined, because the assembler needs their arguments as constants. */
static __always_inline u32 c15_read(const int opc1, const int crm, const int opc2)
{
	u32 word;

	asm volatile("mrc p15, %c1, %0, c15, c%c2, %c3"
		     : "=r" (word) : "i" (opc1), "i" (crm), "i" (opc2));
	return word;
}

static __always_inline void c15_write(const int opc1, const int crm, const int opc2, u32 word)
{
	asm volatile("mcr p15, %c1, %0, c15, c%c2, %c3"
		     : : "r" (word), "i" (opc1), "i" (crm), "i" (opc2));
}

/*
 * An event's code is the control register's whole value, including the enable bit. Writing 0 stops
 * a core counter and keeps its count.
 */
void pmn_write_control(unsigned int n, u32 code)
{
	switch (n) {
	case 0:
		c15_write(CORE, CRM_CONTROL, 0, code);
		break;
	case 1:
		c15_write(CORE, CRM_CONTROL, 1, code);
		break;
	case 2:
		c15_write(CORE, CRM_CONTROL, 2, code);
		break;
	case 3:
		c15_write(CORE, CRM_CONTROL, 3, code);
		break;
	case PXA_L2_0:
		c15_write(L2, CRM_CONTROL, 0, code);
		break;
	default:
		c15_write(L2, CRM_CONTROL, 1, code);
	}
}

/*
 * No source says that reading one half of a count latches the other, so read the high word of a
 * running counter twice. If it changed, the low word has just wrapped, and a second read of the
 * low word matches the new high word.
 */
static __always_inline u64 read_halves(const int opc1, const int n, bool running)
{
	u32 before = running ? c15_read(opc1, CRM_COUNT, 2 * n + 1) : 0;
	u32 low = c15_read(opc1, CRM_COUNT, 2 * n);
	u32 high = c15_read(opc1, CRM_COUNT, 2 * n + 1);

	if (running && unlikely(high != before))
		low = c15_read(opc1, CRM_COUNT, 2 * n);
	return (u64)high << 32 | low;
}

u64 pmn_read_count(unsigned int n, bool running)
{
	switch (n) {
	case 0:
		return read_halves(CORE, 0, running);
	case 1:
		return read_halves(CORE, 1, running);
	case 2:
		return read_halves(CORE, 2, running);
	case 3:
		return read_halves(CORE, 3, running);
	case PXA_L2_0:
		return read_halves(L2, 0, true);
	default:
		return read_halves(L2, 1, true);
	}
}

static __always_inline void write_halves(const int opc1, const int n, u64 count)
{
	c15_write(opc1, CRM_COUNT, 2 * n, lower_32_bits(count));
	c15_write(opc1, CRM_COUNT, 2 * n + 1, upper_32_bits(count));
}

/* The halves are written separately, so the counter must be stopped unless @count is 0. */
void pmn_write_count(unsigned int n, u64 count)
{
	switch (n) {
	case 0:
		write_halves(CORE, 0, count);
		break;
	case 1:
		write_halves(CORE, 1, count);
		break;
	case 2:
		write_halves(CORE, 2, count);
		break;
	case 3:
		write_halves(CORE, 3, count);
		break;
	case PXA_L2_0:
		write_halves(L2, 0, count);
		break;
	default:
		write_halves(L2, 1, count);
	}
}

void pmn_write_irq_enable(u32 counters)
{
	c15_write(CORE, CRM_INTERRUPT, 0, counters);
}

u32 pmn_read_overflows(void)
{
	return c15_read(CORE, CRM_INTERRUPT, 1);
}

void pmn_clear_overflows(u32 counters)
{
	c15_write(CORE, CRM_INTERRUPT, 1, counters);
}

/* Set whether programs can read and write the counters directly, and return the old setting. */
bool pmn_swap_user_access(bool on)
{
	u32 old = c15_read(CORE, CRM_USER, 0);

	c15_write(CORE, CRM_USER, 0, (old & ~BIT(0)) | on);
	return old & BIT(0);
}
