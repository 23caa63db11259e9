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
bool has_l2_counters(void);
bool has_quirk(const char *name);
bool is_flavour(const char *name);
/* Expected from the quirks on the emulated board, and the driver's word on a real one. */
bool samples_by_interrupt(void);
/* The signal, if this board can sample it. */
enum board_signal or_cycles(enum board_signal signal);
bool driver_is_module(void);
/* The emulated board tells; a real one is timed. */
double core_mhz(void);

/* Here a sample takes so long that the throttle bites at ordinary rates. */
static inline bool is_slow_cpu(void)
{
	return core_mhz() < 400;
}

/* Also the instructions that spin() runs in that time. */
static inline uint64_t cycles_in(uint64_t ns)
{
	return ns * core_mhz() / 1000;
}

static __always_inline void pulse(enum board_signal signal, uint32_t n)
{
	poke(control, CONTROL_SIGNAL, signal);
	poke(control, CONTROL_PULSE, n);
}

/* What execution and time have raised since the boot, by the model's own count. */
struct tally {
	uint64_t user, kernel;
};

struct tally tally(enum board_signal signal);
struct tally tally_since(enum board_signal signal, struct tally before);

/* Gives each signal a number of pulses that no other signal, nor any sum of them, has. */
void pulse_everything(void);

static inline uint32_t pulses_for(enum board_signal signal)
{
	return 1000 + signal;
}

#endif
