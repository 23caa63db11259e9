// SPDX-License-Identifier: GPL-2.0
/*
 * Kirkwood's power saving as Linux's cpufreq driver uses it: the core runs from the DRAM's clock.
 * The driver blocks interrupts, chooses the clock, and waits for an interrupt while the chip
 * switches. Here the switch takes no time.
 */
#include "pxa168.h"

#define CPU_CONTROL		0xf1020100
#define BLOCK_INTERRUPTS	BIT(28)

#define CLOCK_GATING		0xf102011c
#define POWERSAVE		BIT(11)

/* This must match the ratio that the kernel reads from RESET_STRAPS, in kirkwood.c. */
#define CORE_TO_DRAM_RATIO	3

static uint32_t cpu_control, clock_gating;

static uint64_t cpu_control_read(void *opaque, hwaddr offset, unsigned int size)
{
	return cpu_control;
}

static void cpu_control_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	cpu_control = value;
	orion_keep_awake(value & BLOCK_INTERRUPTS);
}

static uint64_t clock_gating_read(void *opaque, hwaddr offset, unsigned int size)
{
	return clock_gating;
}

static void clock_gating_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	static uint32_t full_mhz;
	uint32_t old_mhz = options.mhz;

	if ((clock_gating ^ value) & POWERSAVE) {
		if (value & POWERSAVE)
			full_mhz = old_mhz;
		set_core_mhz(value & POWERSAVE ? full_mhz / CORE_TO_DRAM_RATIO : full_mhz);
		orion_timer_rescale(old_mhz, options.mhz);
	}
	clock_gating = value;
}

void orion_powersave_init(void)
{
	static const MemoryRegionOps control_ops = {
		.read = cpu_control_read, .write = cpu_control_write,
	};
	static const MemoryRegionOps gating_ops = {
		.read = clock_gating_read, .write = clock_gating_write,
	};

	map_registers("cpu-control", CPU_CONTROL, sizeof(cpu_control), &control_ops);
	map_registers("clock-gating", CLOCK_GATING, sizeof(clock_gating), &gating_ops);
}
