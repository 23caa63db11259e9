/* SPDX-License-Identifier: GPL-2.0 */
#ifndef KERNEL_H
#define KERNEL_H

#include <linux/perf_event.h>
#include <stdio.h>
#include <sys/types.h>

#include "common.h"

/* These return what the system call does, and leave its errno. */
int kernel_open_event(struct perf_event_attr *attr, pid_t pid, int cpu, int leader);
int kernel_enable_group(int leader, bool enable);
int kernel_set_rate(int fd, uint64_t hz);
ssize_t kernel_read_group(int leader, void *buffer, size_t size);
/* Of a group that has only its leader. Returns whether it could be read. */
bool kernel_read_enabled_ns(int leader, uint64_t *ns);
void *kernel_map_ring(int fd, size_t size);
int kernel_share_ring(int fd, int owner);

/* Reads a file of /sys or /proc and ends it with a NUL. Returns its length, or -1. */
ssize_t kernel_read_file(const char *path, char *text, size_t size);
bool kernel_has_file(const char *path);
FILE *kernel_open_symbols(void);

#endif
