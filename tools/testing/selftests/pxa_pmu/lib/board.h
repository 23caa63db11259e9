/* SPDX-License-Identifier: GPL-2.0 */
/* What kind of board this is, and the emulated one's test registers. */
#ifndef BOARD_H
#define BOARD_H

#include "marvell.h"
#include "system.h"

/* The emulated board's test registers, or NULL on a real board. */
extern uint32_t *control;

/* The chip is read from the device tree's root, so it is known on a real board too. */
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
/* On the emulated board this follows from the quirks. On a real one, the driver is asked. */
bool samples_by_interrupt(void);
/* Return the signal if this board can sample it, and otherwise the cycles. */
enum board_signal or_cycles(enum board_signal signal);
bool driver_is_module(void);
/* The emulated board has a register for the clock rate. On a real board it is measured. */
double core_mhz(void);

/* On a slow CPU, a sample takes so long that ordinary rates are throttled. */
static inline bool is_slow_cpu(void)
{
	return core_mhz() < 400;
}

/* Return the cycles in @ns, which is also how many instructions spin() runs in that time. */
static inline uint64_t cycles_in(uint64_t ns)
{
	return ns * core_mhz() / 1000;
}

static __always_inline void pulse(enum board_signal signal, uint32_t n)
{
	poke(control, CONTROL_SIGNAL, signal);
	poke(control, CONTROL_PULSE, n);
}

/* The model's own count of a signal since boot, without injected pulses. */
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
