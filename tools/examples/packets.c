// SPDX-License-Identifier: GPL-2.0
/* A program for call graphs: one busy function, with two callers that use it 3 to 1. */
#include <stdio.h>

#define PACKETS	10000

#define NOT_INLINED __attribute__((noinline))

static unsigned char packet[1500];

static NOT_INLINED unsigned int checksum(int length)
{
	unsigned int sum = 0;

	for (int i = 0; i < length; i++)
		sum = sum * 31 + packet[i];
	return sum;
}

static NOT_INLINED void send_data(void)
{
	packet[0] = checksum(1500) + 1;
}

static NOT_INLINED void send_reply(void)
{
	packet[1] = checksum(500) + 1;
}

int main(void)
{
	for (int i = 0; i < PACKETS; i++) {
		send_data();
		send_reply();
	}
	printf("the last checksum is %u\n", packet[1]);
	return 0;
}
