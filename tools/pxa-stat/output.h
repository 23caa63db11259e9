/* SPDX-License-Identifier: GPL-2.0 */
#ifndef OUTPUT_H
#define OUTPUT_H

#include <stdio.h>

#include "options.h"

/* First of all: keeps our own files off descriptors 0 to 2, where those are closed. */
void output_reserve_standard_descriptors(void);

/* Opens the file of -o, or else @fallback_fd, and exits if it cannot. Nothing is lost yet. */
FILE *output_open(const struct options *options, int fallback_fd);
/* Before the first write: drops what the file held. */
void output_begin(FILE *stream);
/* Each returns false, having said why, if something could not be written. */
bool output_flush(FILE *stream);
bool output_close(FILE *stream);

#endif
