// SPDX-License-Identifier: GPL-2.0
#include <err.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "board.h"
#include "events.h"
#include "work.h"

uint32_t *control;

static __attribute__((constructor)) void map_control(void)
{
	if (!getenv("PXA_BOARD_CONTROL"))
		return;
	control = map_physical(CONTROL_BASE);
	if (!control)
		err(1, "mapping the test registers");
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
	struct perf_event_attr attr = signal_attr(SIG_cpu_cycles);
	long before = interrupt_count("pxa-core-pmu");
	int fd;

	if (control)
		return !has_quirk("no-core-irq") && !has_quirk("foreign-core-irq");

	attr.sample_period = MS;
	fd = must_open(attr, SELF, ALONE);
	spin(10 * MS);
	close(fd);
	return interrupt_count("pxa-core-pmu") > before;
}

bool driver_is_module(void)
{
	return !access("/sys/module/pxa_pmu/refcnt", F_OK);
}

void pulse_everything(void)
{
	for (int signal = SIG_NONE + 1; signal < NR_SIGNALS; signal++)
		pulse(signal, pulses_for(signal));
}
