// SPDX-License-Identifier: GPL-2.0
/* A program that is slow because it waits: it reads a sensor 50 times, and sleeps in between. */
#include <stdio.h>
#include <unistd.h>

#define NOT_INLINED __attribute__((noinline))

static NOT_INLINED double read_sensor(int round)
{
	double level = round;

	for (int i = 0; i < 3000; i++)
		level = level * 0.999 + 0.5;
	return level;
}

static NOT_INLINED void let_it_settle(void)
{
	if (usleep(20000))
		perror("usleep");
}

int main(void)
{
	double sum = 0;

	for (int round = 0; round < 50; round++) {
		let_it_settle();
		sum += read_sensor(round);
	}
	printf("the mean level is %.0f\n", sum / 50);
	return 0;
}
