/* SPDX-License-Identifier: GPL-2.0 */
/* Opening and reading events. A helper that cannot do its job fails the test. */
#ifndef EVENTS_H
#define EVENTS_H

#include <linux/perf_event.h>
#include <linux/pxa_pmu.h>
#include <stdbool.h>
#include <sys/types.h>

#include "marvell.h"

#define PMUS	"/sys/bus/event_source/devices/"
#define PARANOID	"/proc/sys/kernel/perf_event_paranoid"
#define ESTIMATE_MODES	"/sys/module/pxa_pmu/parameters/estimate_modes"

/* Whom to count; any other value is a process ID. */
enum { SYSTEM = -1, SELF = 0 };
#define ALONE	(-1)

struct reading {
	uint64_t value, enabled, running;
	uint64_t lost;		/* if the event was asked for it */
};

struct perf_event_attr attr_of(uint32_t type, uint64_t config);
struct perf_event_attr core_attr(uint64_t config);
struct perf_event_attr mc_attr(uint64_t config);
struct perf_event_attr row_attr(const struct row *row);
struct perf_event_attr signal_attr(enum board_signal signal);
/* Return an event that counts the row's code on this counter and no other. */
struct perf_event_attr exact_attr(const struct row *row, int counter);
/* Return cycles on this counter and no other, which is a way to make events compete. */
struct perf_event_attr cycles_on(int counter);
struct perf_event_attr user(struct perf_event_attr attr);
struct perf_event_attr kernel(struct perf_event_attr attr);

/* Returns the descriptor, or minus the errno. */
int try_open(struct perf_event_attr attr, pid_t whom, int group);
int must_open(struct perf_event_attr attr, pid_t whom, int group);
/* Return the errno of opening the event, or 0. The event is closed again. */
int open_error(struct perf_event_attr attr, pid_t whom, int group);
int open_signal(enum board_signal signal, pid_t whom);

struct reading read_event(int fd);
uint64_t count(int fd);
uint64_t scaled(struct reading reading);
void command(int fd, unsigned long request, unsigned long argument);

#endif
