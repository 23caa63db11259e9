// SPDX-License-Identifier: GPL-2.0
/* Kirkwood's timers as Linux uses them: timer 0 runs free, timer 1 interrupts. Both count down. */
#include "pxa168.h"

#include "hw/irq.h"

#define TIMER_BASE	0xf1020300
#define TIMER_HZ	200000000

#define CONTROL		0x00
#define VALUE_0		0x14
#define RELOAD_1	0x18
#define VALUE_1		0x1c

#define ENABLE_1	BIT(2)
#define AUTO_RELOAD_1	BIT(3)

static QEMUTimer *expiry;
static qemu_irq expired;
static uint32_t control, reload, value;

static void count_down(void)
{
	if (control & ENABLE_1)
		timer_mod(expiry, cycles_now() + ticks_to_cycles(value + 1ULL, TIMER_HZ));
	else
		timer_del(expiry);
}

/* QEMU's timer counts core cycles, so a change of the core's clock rate must move its expiry. */
void orion_timer_rescale(uint32_t old_mhz, uint32_t new_mhz)
{
	int64_t left = timer_expire_time_ns(expiry) - cycles_now();

	if (timer_pending(expiry) && left > 0)
		timer_mod(expiry, cycles_now() + DIV_ROUND_UP(left * new_mhz, old_mhz));
}

static void on_expiry(void *opaque)
{
	qemu_irq_pulse(expired);
	if (control & AUTO_RELOAD_1) {
		value = reload;
		count_down();
	}
}

static uint64_t timer_read(void *opaque, hwaddr offset, unsigned int size)
{
	if (offset == VALUE_0) {
		clock_reads++;
		return ~ticks_now(TIMER_HZ);
	}
	return offset == CONTROL ? control : 0;
}

static void timer_write(void *opaque, hwaddr offset, uint64_t word, unsigned int size)
{
	bool toggled = (control ^ word) & ENABLE_1;

	switch (offset) {
	case CONTROL:
		control = word;
		if (toggled)
			count_down();
		break;
	case RELOAD_1:
		reload = word;
		break;
	case VALUE_1:
		value = word;
		count_down();
		break;
	}
}

void orion_timer_init(qemu_irq irq)
{
	static const MemoryRegionOps ops = { .read = timer_read, .write = timer_write };

	expired = irq;
	expiry = timer_new_ns(QEMU_CLOCK_VIRTUAL, on_expiry, NULL);
	map_registers("timer", TIMER_BASE, 0x20, &ops);
}
