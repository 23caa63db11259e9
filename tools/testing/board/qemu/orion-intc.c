// SPDX-License-Identifier: GPL-2.0
/* Kirkwood's interrupt controllers: 64 level-triggered lines, and a bridge that latches pulses. */
#include "pxa168.h"

#include "hw/irq.h"

#define MAIN_BASE	0xf1020200
#define BRIDGE_BASE	0xf1020110
#define BANK_BYTES	0x10
#define CAUSE		0x0
#define MASK		0x4
#define LINE_BRIDGE	1

struct bank {
	uint32_t cause, mask;
};

static struct bank banks[2], bridge;
static qemu_irq cpu_irq;
static bool kept_awake;

static void update_cpu(void)
{
	bool pending;

	banks[0].cause = deposit32(banks[0].cause, LINE_BRIDGE, 1, !!(bridge.cause & bridge.mask));
	pending = (banks[0].cause & banks[0].mask) || (banks[1].cause & banks[1].mask);
	qemu_set_irq(cpu_irq, pending || kept_awake);
}

/*
 * While @on, wait-for-interrupt returns at once. This works by raising the CPU's interrupt line,
 * so the CPU must have interrupts masked.
 */
void orion_keep_awake(bool on)
{
	kept_awake = on;
	update_cpu();
}

static void set_line(void *opaque, int line, int level)
{
	banks[line / 32].cause = deposit32(banks[line / 32].cause, line % 32, 1, !!level);
	update_cpu();
}

static void set_bridge_line(void *opaque, int line, int level)
{
	bridge.cause |= !!level << line;
	update_cpu();
}

qemu_irq orion_line(int line)
{
	return qemu_allocate_irq(set_line, NULL, line);
}

qemu_irq orion_bridge_line(int line)
{
	return qemu_allocate_irq(set_bridge_line, NULL, line);
}

static uint64_t bank_read(const struct bank *bank, hwaddr offset)
{
	return offset == CAUSE ? bank->cause : offset == MASK ? bank->mask : 0;
}

static uint64_t main_read(void *opaque, hwaddr offset, unsigned int size)
{
	return bank_read(&banks[offset / BANK_BYTES], offset % BANK_BYTES);
}

static void main_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	if (offset % BANK_BYTES == MASK)
		banks[offset / BANK_BYTES].mask = value;
	update_cpu();
}

static uint64_t bridge_read(void *opaque, hwaddr offset, unsigned int size)
{
	return bank_read(&bridge, offset);
}

/* A cause is cleared by writing zero to it. */
static void bridge_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	if (offset == CAUSE)
		bridge.cause &= value;
	else
		bridge.mask = value;
	update_cpu();
}

void orion_intc_init(ARMCPU *cpu)
{
	static const MemoryRegionOps main_ops = { .read = main_read, .write = main_write };
	static const MemoryRegionOps bridge_ops = { .read = bridge_read, .write = bridge_write };

	cpu_irq = qdev_get_gpio_in(DEVICE(cpu), ARM_CPU_IRQ);
	map_registers("intc", MAIN_BASE, ARRAY_SIZE(banks) * BANK_BYTES, &main_ops);
	map_registers("bridge", BRIDGE_BASE, sizeof(bridge), &bridge_ops);
}
