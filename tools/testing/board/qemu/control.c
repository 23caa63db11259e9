// SPDX-License-Identifier: GPL-2.0
/* The test registers of control.h. */
#include "pxa168.h"

#include "chardev/char.h"
#include "sysemu/runstate.h"
#include "sysemu/sysemu.h"

/* The index of the -serial device for CONTROL_SEND. The first two belong to the UARTs. */
#define SEND_CHANNEL	2

uint32_t cp15_accesses, mmio_accesses, clock_reads;

static enum board_signal selected_signal;
static uint32_t reads_until_pulse, sleeps, send_from;
static QEMUTimer *sleep_timer;

void control_counter_was_read(void)
{
	if (reads_until_pulse && !--reads_until_pulse)
		signals_pulse(selected_signal, 1);
}

static void simulate_suspend(void *opaque)
{
	sleeps++;
	if (options.suspend_scrambles) {
		core_scramble();
		l2_scramble();
		mc_scramble();
		signals_update();
	}
}

static void send_to_host(uint32_t length)
{
	g_autofree uint8_t *bytes = g_malloc(length);

	if (cpu_memory_rw_debug(first_cpu, send_from, bytes, length, false) ||
	    qemu_chr_write_all(serial_hd(SEND_CHANNEL), bytes, length) != length)
		undefined("cannot send %u bytes from %#x", length, send_from);
}

static uint64_t control_read(void *opaque, hwaddr offset, unsigned int size)
{
	static uint64_t latched;

	switch (offset) {
	case CONTROL_MHZ:
		return options.mhz;
	case CONTROL_IN_USER:
	case CONTROL_IN_KERNEL:
		if (selected_signal >= SIG_mc_clock)
			undefined("the memory controller knows no modes");
		latched = signal_total_in(selected_signal, offset == CONTROL_IN_USER);
		return latched;
	case CONTROL_HIGH_WORD:
		return latched >> 32;
	case CONTROL_CP15_ACCESSES:
		return cp15_accesses;
	case CONTROL_MMIO_ACCESSES:
		return mmio_accesses;
	case CONTROL_CLOCK_READS:
		return clock_reads;
	case CONTROL_SLEEPS:
		return sleeps;
	case CONTROL_LOW_WORD(0) ... CONTROL_LOW_WORD(NR_COUNTERS - 1):
		return core_count((offset - CONTROL_LOW_WORD(0)) / 4);
	default:
		return 0;
	}
}

static void control_write(void *opaque, hwaddr offset, uint64_t value, unsigned int size)
{
	switch (offset) {
	case CONTROL_POWER_OFF:
		qemu_system_shutdown_request(SHUTDOWN_CAUSE_GUEST_SHUTDOWN);
		break;
	case CONTROL_MUTE:
		signals_mute(value);
		break;
	case CONTROL_SIGNAL:
		if (value == SIG_NONE || value >= NR_SIGNALS)
			undefined("there is no signal %" PRIu64, value);
		selected_signal = value;
		break;
	case CONTROL_PULSE:
		signals_pulse(selected_signal, value);
		break;
	case CONTROL_PULSE_AT_READ:
		reads_until_pulse = value;
		break;
	case CONTROL_SLEEP_IN_MS:
		timer_mod(sleep_timer, cycles_now() + ticks_to_cycles(value, 1000));
		break;
	case CONTROL_HOLD_LINE:
		if (!soc->core_line)
			undefined("the counters of a %s have no line to hold", soc->name);
		intc_hold_line(value % NR_LINES);
		break;
	case CONTROL_MHZ:
		set_core_mhz(value);
		break;
	case CONTROL_BOOTED:
		machine_booted();
		break;
	case CONTROL_SEND_FROM:
		send_from = value;
		break;
	case CONTROL_SEND:
		send_to_host(value);
		break;
	default:
		undefined("there is no test register %#" HWADDR_PRIx, offset);
	}
}

void control_init(void)
{
	static const MemoryRegionOps ops = { .read = control_read, .write = control_write };

	sleep_timer = timer_new_ns(QEMU_CLOCK_VIRTUAL, simulate_suspend, NULL);
	map_registers("control", CONTROL_BASE, CONTROL_SIZE, &ops);
}
