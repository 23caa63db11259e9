/* SPDX-License-Identifier: GPL-2.0 */
/* What kind of board this is, and the emulated one's test registers. */
#ifndef BOARD_H
#define BOARD_H

#include "marvell.h"
#include "system.h"

/* NULL on a real board. */
extern uint32_t *control;

/* By the device tree's root, so on a real board too. */
enum chip { PXA168, PXA910, KIRKWOOD };
extern enum chip chip;

static inline bool has_mc(void)
{
	return chip == PXA168;
}

bool has_old_codes(void);
bool has_quirk(const char *name);
bool is_flavour(const char *name);
/* Expected from the quirks on the emulated board, and found by trying on a real one. */
bool samples_by_interrupt(void);
bool driver_is_module(void);

static __always_inline void pulse(enum board_signal signal, uint32_t n)
{
	poke(control, CONTROL_SIGNAL, signal);
	poke(control, CONTROL_PULSE, n);
}

/* Gives each signal a number of pulses that no other signal, nor any sum of them, has. */
void pulse_everything(void);

static inline uint32_t pulses_for(enum board_signal signal)
{
	return 1000 + signal;
}

#endif
