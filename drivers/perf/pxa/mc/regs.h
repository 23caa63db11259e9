/* SPDX-License-Identifier: GPL-2.0 */
/* The offsets are from Marvell's profiler; most of the bits are from related chips. */
#ifndef PXA_MC_REGS_H
#define PXA_MC_REGS_H

#include <linux/bitfield.h>
#include <linux/bits.h>

#define MC_SDRAM_CONTROL_4	0x1a0
#define   MC_BUS_WIDTH		GENMASK(1, 0)	/* 0 is 16 bits, 1 is 32 */
#define   MC_BURST_LOG2		GENMASK(24, 22)

#define MC_CONTROL_0		0xf00		/* sets of counters; writing 1 acts */
#define   MC_START		GENMASK(3, 0)
#define   MC_STOP		GENMASK(7, 4)
#define   MC_IRQ_ON		GENMASK(11, 8)
#define   MC_IRQ_OFF		GENMASK(15, 12)

#define MC_CONTROL_1		0xf10
#define   MC_COUNT_PAST_OVERFLOW BIT(4)

#define MC_STATUS		0xf20
#define   MC_OVERFLOWS		GENMASK(19, 16)

#define MC_SELECT		0xf40
#define   MC_SELECT_COUNTER	GENMASK(1, 0)
#define   MC_SELECT_EVENT	GENMASK(8, 4)
#define   MC_SELECT_STORE	BIT(31)		/* without it, only picks what MC_COUNT shows */

#define MC_COUNT		0xf50

#endif
