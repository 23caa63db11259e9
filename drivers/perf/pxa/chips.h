/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PXA_CHIPS_H
#define PXA_CHIPS_H

#include <linux/bits.h>
#include <linux/types.h>

/**
 * enum pxa_core_kind - which set of events a core has
 * @PXA_MOHAWK: the core of the PXA168 and PXA910
 * @PXA_FEROCEON: Kirkwood's core
 * @PXA_OLDER_FEROCEON: a Feroceon that fails the self-test of its event codes
 * @PXA_FEROCEON_L2: added to either kind of Feroceon if its L2 counters pass their self-test
 */
enum pxa_core_kind {
	PXA_MOHAWK		= BIT(0),
	PXA_FEROCEON		= BIT(1),
	PXA_OLDER_FEROCEON	= BIT(2),
	PXA_FEROCEON_L2		= BIT(3),
};

/**
 * struct pxa_chip - how to recognise a chip, and what it has
 * @name: the chip's name in log messages
 * @cpu_id: the value of the CPU ID register
 * @cpu_id_mask: the bits of @cpu_id that must match
 * @root_compatibles: the compatible strings that name this chip in a device tree's root node
 * @pmu_name: the contents of caps/pmu_name in sysfs
 * @core: the kind of core
 * @has_overflow_regs: the core has registers for the overflow interrupt and for user access
 * @mc_events: the memory controller's events, or NULL if it has no counters
 * @mc_identifier: the contents of pxa_mc's identifier file in sysfs
 * @intc_compatible: the compatible string of the interrupt controller
 * @core_irq: the interrupt line of the core's counters, or 0 if there is none
 * @mc_irq: the interrupt line of the memory controller, or 0 if there is none
 * @mc_base: the address of the memory controller's registers
 *
 * The last four are used only if the device tree has no nodes for the PMUs.
 */
struct pxa_chip {
	const char *name;
	u32 cpu_id, cpu_id_mask;
	const char *root_compatibles[2];

	const char *pmu_name;
	enum pxa_core_kind core;
	bool has_overflow_regs;

	const struct pxa_mc_event_type *mc_events;
	const char *mc_identifier;

	const char *intc_compatible;
	u8 core_irq, mc_irq;
	phys_addr_t mc_base;
};

const struct pxa_chip *pxa_identify_chip(const char *driver);
bool pxa_machine_is_chip(const struct pxa_chip *chip);

#endif
