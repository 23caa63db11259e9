// SPDX-License-Identifier: GPL-2.0
/* The names of the system calls. The Makefile lists them, from the toolchain's headers. */
#include <asm/unistd.h>

#include "locate.h"

#define LARGE_BYTES	(32 << 10)
#define CALL(macro)	{ macro, #macro },

static const struct {
	uint32_t number;
	const char *macro;	/* such as "__NR_read" or "__ARM_NR_cacheflush" */
} calls[] = { SYSTEM_CALLS };

const char *syscall_name(uint32_t number)
{
	for (int i = 0; i < ARRAY_SIZE(calls); i++)
		if (calls[i].number == number)
			return strstr(calls[i].macro, "NR_") + strlen("NR_");
	return NULL;
}

bool is_wait_for_child(uint32_t number)
{
	return number == __NR_wait4 || number == __NR_waitid;
}

bool is_large_transfer(uint32_t number, uint32_t third_argument)
{
	return third_argument >= LARGE_BYTES &&
	       (number == __NR_read || number == __NR_write || number == __NR_pread64 ||
		number == __NR_pwrite64 || number == __NR_recvfrom || number == __NR_sendto);
}
