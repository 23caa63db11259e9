/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TABLE_H
#define TABLE_H

#include "report.h"

/* The metrics of a text report. */
void print_table(const struct report *report);
/* What the marks mean, of every table so far. */
void print_legend(const struct report *report);

#endif
