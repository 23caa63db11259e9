// SPDX-License-Identifier: GPL-2.0
/* The interrupt controller of a PXA168 or PXA910: 64 level-triggered lines. */
#include "pxa168.h"

#include "hw/irq.h"

#define INTC_BASE	0xd4282000
#define LINE_CONFIG_END	(NR_LINES * 4)
#define ROUTE_TO_IRQ	BIT(6)
#define SELECTED_LINE	0x10c
#define LINE_PENDING	BIT(6)

static uint32_t config[NR_LINES];
static uint64_t enabled, raised, held;
static qemu_irq cpu_irq;

static uint64_t pending(void)
{
	return enabled & (raised | held);
}

static void update_cpu(void)
{
	static bool level;

	if (level != !!pending()) {
		level = !level;
		qemu_set_irq(cpu_irq, level);
	}
}

void intc_set_line(int line, bool level)
{
	raised = deposit64(raised, line, 1, level);
	update_cpu();
}

void intc_hold_line(int line)
{
	held |= BIT_ULL(line);
	update_cpu();
}

static uint64_t intc_read(void *opaque, hwaddr offset, unsigned int size)
{
	if (offset < LINE_CONFIG_END)
		return config[offset / 4];
	if (offset == SELECTED_LINE && pending())
		return LINE_PENDING | ctz64(pending());
	return 0;
}

static void intc_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	if (offset >= LINE_CONFIG_END)
		return;
	config[offset / 4] = value;
	enabled = deposit64(enabled, offset / 4, 1, !!(value & ROUTE_TO_IRQ));
	update_cpu();
}

void intc_init(ARMCPU *cpu)
{
	static const MemoryRegionOps ops = { .read = intc_read, .write = intc_write };

	cpu_irq = qdev_get_gpio_in(DEVICE(cpu), ARM_CPU_IRQ);
	map_registers("intc", INTC_BASE, 0x400, &ops);
}
