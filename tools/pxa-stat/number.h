/* SPDX-License-Identifier: GPL-2.0 */
#ifndef NUMBER_H
#define NUMBER_H

#include "common.h"

/* Returned by value, so that one printf() can hold several. A NAN gives "n/a". */
struct number {
	char text[48];
};

struct number with_decimals(double value, int decimals);
/* Without trailing zeros: 8.3, 100. */
struct number shortest(double value, int decimals);
/* A metric's value for programs, and for people. */
struct number precise(int metric, double value);
struct number readable(int metric, double value);
/* Three digits and a prefix: 1.15 G. */
struct number with_prefix(double count);

#endif
