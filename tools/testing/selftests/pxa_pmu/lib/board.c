// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "board.h"
#include "events.h"
#include "work.h"

uint32_t *control;
enum chip chip;

static void map_control(void)
{
	if (!getenv("PXA_BOARD_CONTROL"))
		return;
	control = map_physical(CONTROL_BASE);
	if (!control)
		err(1, "mapping the test registers");
}

static bool root_is(const char *compatible)
{
	FILE *file = fopen("/sys/firmware/devicetree/base/compatible", "r");
	char list[1024];
	size_t length;

	if (!file)
		return false;
	length = fread(list, 1, sizeof(list), file);
	fclose(file);
	return memmem(list, length, compatible, strlen(compatible));
}

static __attribute__((constructor)) void find_board(void)
{
	map_control();
	chip = root_is("marvell,kirkwood") ? KIRKWOOD : root_is("mrvl,pxa910") ? PXA910 : PXA168;
	if (chip == KIRKWOOD)
		use_feroceon_rows(has_old_codes(), has_l2_counters());
}

/* On a real board, only the driver's self-tests can answer the next two questions. */
bool has_old_codes(void)
{
	if (control)
		return has_quirk("feroceon-old-codes");
	return access(PMUS "pxa_core/events/data_read_access", F_OK);
}

bool has_l2_counters(void)
{
	if (control)
		return chip == KIRKWOOD && !has_quirk("dead-l2-counters");
	return !access(PMUS "pxa_core/format/l2c", F_OK);
}

bool has_quirk(const char *name)
{
	return strstr(getenv("PXA_BOARD_QUIRKS") ?: "", name);
}

bool is_flavour(const char *name)
{
	return !strcmp(getenv("PXA_BOARD_FLAVOUR") ?: "", name);
}

bool samples_by_interrupt(void)
{
	if (!control)
		return !strcmp(read_text(PMUS "pxa_core/caps/sampling"), "interrupt");
	return chip != KIRKWOOD && !has_quirk("no-core-irq") && !has_quirk("foreign-core-irq");
}

enum board_signal or_cycles(enum board_signal signal)
{
	return samples_by_interrupt() ? signal : SIG_cpu_cycles;
}

bool driver_is_module(void)
{
	return !access("/sys/module/pxa_pmu/refcnt", F_OK);
}

double core_mhz(void)
{
	struct reading reading;
	static double mhz;
	int fd;

	if (!mhz && control)
		mhz = peek(control, CONTROL_MHZ);
	if (mhz)
		return mhz;
	fd = open_signal(SIG_cpu_cycles, SELF);
	spin_for(20 * MS);
	reading = read_event(fd);
	close(fd);
	mhz = 1000.0 * reading.value / reading.running;
	return mhz;
}

static uint64_t peek_tally(unsigned int offset)
{
	uint32_t low = peek(control, offset);

	return (uint64_t)peek(control, CONTROL_HIGH_WORD) << 32 | low;
}

struct tally tally(enum board_signal signal)
{
	poke(control, CONTROL_SIGNAL, signal);
	return (struct tally){ peek_tally(CONTROL_IN_USER), peek_tally(CONTROL_IN_KERNEL) };
}

struct tally tally_since(enum board_signal signal, struct tally before)
{
	struct tally now = tally(signal);

	return (struct tally){ now.user - before.user, now.kernel - before.kernel };
}

void pulse_everything(void)
{
	for (int signal = SIG_NONE + 1; signal < NR_SIGNALS; signal++)
		pulse(signal, pulses_for(signal));
}
