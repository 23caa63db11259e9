// SPDX-License-Identifier: GPL-2.0
/*
 * The emulated Kirkwood beside real ones at 1200 MHz. The chase is from 7-cpu.com. The rest are
 * from lmbench and mbw on a SheevaPlug, as posted to linux-arm-kernel on 5 July 2010.
 */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "../selftests/pxa_pmu/lib/board.h"
#include "../selftests/pxa_pmu/lib/chase.h"

#define CHAIN		100
#define COPY_MIB	8

/* Hides a value from the compiler. */
#define opaque(value)	({ typeof(value) copy = (value); asm volatile("" : "+r" (copy)); copy; })

static char *from, *to;

static void open_and_close(void)
{
	close(open("/tmp/latencies", O_RDONLY));
}

static void divide(void)
{
	int dividend = opaque(1 << 25), x = opaque(37);

	for (int i = 0; i < CHAIN; i++)
		x = opaque(dividend / x);
}

static void add_floats(void)
{
	float sum = opaque(1.5f);

	for (int i = 0; i < CHAIN; i++)
		sum = opaque(sum + 0.7f);
}

static void add_doubles(void)
{
	double sum = opaque(1.5);

	for (int i = 0; i < CHAIN; i++)
		sum = opaque(sum + 0.7);
}

static void copy(void)
{
	memcpy(to, from, COPY_MIB << 20);
}

static double ns_of(void (*operation)(void), int rounds)
{
	uint64_t start;

	operation();
	start = now_ns();
	for (int i = 0; i < rounds; i++)
		operation();
	return (double)(now_ns() - start) / rounds;
}

static void show(const char *what, double model, const char *published)
{
	printf("%-32s %7.1f %10s\n", what, model, published);
}

int main(void)
{
	double cycles_a_ns = core_mhz() / 1000;

	printf("%-32s %7s %10s\n", "Kirkwood at 1200 MHz", "model", "published");
	show("chase in 16 KiB, cycles", chase_ns(16 << 10) * cycles_a_ns, "3");
	show("chase in 32 KiB, cycles", chase_ns(32 << 10) * cycles_a_ns, "24");
	show("chase in 256 KiB, cycles", chase_ns(256 << 10) * cycles_a_ns, "31");
	show("chase in 8 MiB, cycles", chase_ns(8 << 20) * cycles_a_ns, "247");
	show("open and close, us", ns_of(open_and_close, 1000) / 1000, "7");
	show("fork and exit, us", ns_of(flush_caches, 100) / 1000, "764");
	show("integer division, ns", ns_of(divide, 100) / CHAIN, "148");
	show("adding floats, ns", ns_of(add_floats, 100) / CHAIN, "36");
	show("adding doubles, ns", ns_of(add_doubles, 100) / CHAIN, "51");
	from = new_buffer(COPY_MIB << 20);
	to = new_buffer(COPY_MIB << 20);
	show("copying, MiB/s", COPY_MIB * 1e9 / ns_of(copy, 2), "263 to 500");
	return 0;
}
