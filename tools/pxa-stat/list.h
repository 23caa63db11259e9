/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LIST_H
#define LIST_H

#include <stdio.h>

#include "common.h"

void list_metrics(FILE *stream, uint64_t chosen, bool as_csv);

#endif
