// SPDX-License-Identifier: GPL-2.0
/*
 * Runs in the guest, and sends its standard input to the host through the test registers. Sending
 * files through the emulated UART would take minutes.
 */
#include <err.h>
#include <fcntl.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#include "control.h"

int main(void)
{
	static char buffer[65536];
	uint32_t *control = mmap(NULL, CONTROL_SIZE, PROT_WRITE, MAP_SHARED,
				 open("/dev/mem", O_RDWR | O_SYNC), CONTROL_BASE);
	ssize_t length;

	if (control == MAP_FAILED)
		err(1, "mapping the test registers");
	control[CONTROL_SEND_FROM / 4] = (uintptr_t)buffer;
	while ((length = read(STDIN_FILENO, buffer, sizeof(buffer))) > 0)
		control[CONTROL_SEND / 4] = length;
	return length < 0;
}
