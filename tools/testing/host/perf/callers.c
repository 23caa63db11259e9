// SPDX-License-Identifier: GPL-2.0
/* callers WORK ROUNDS: often() and seldom() ask for the same work, 3 to 1. */
#include <err.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define NOT_INLINED __attribute__((noipa))

/* The compiler cannot know these, so it calls libgcc. */
double real = 1.7;
long long wide = 0x123456789abcdef;
int narrow = 1000000007;
void *block;

static int compare(const void *a, const void *b)
{
	return *(const char *)a - *(const char *)b;
}

static NOT_INLINED int own(int round)
{
	unsigned int sum = round;

	for (int i = 0; i < 500; i++)
		sum = sum * 31 + i;	/* the busy line */
	return sum;
}

static NOT_INLINED int divide(int round)
{
	int sum = round;

	for (int i = 1; i < 8; i++)
		sum += narrow / i + narrow % (i + 9) + wide / i;
	return sum;
}

static NOT_INLINED int floats(int round)
{
	double sum = 0;

	for (int i = 1; i < 4; i++)
		sum += real * i / (real + i) + ((float)real * i < 3);
	return sum + round;
}

/* The time goes into the C library, which has no tables, and into a call back from it. */
static NOT_INLINED int library(int round)
{
	char text[] = "2.718281828";

	qsort(text, strlen(text), 1, compare);
	return round + sin(strtod(text + 1, NULL));
}

/* ARMv5 calls the kernel's helpers for a lock and for thread-local storage. */
static NOT_INLINED int locks(int round)
{
	for (int i = 0; i < 8; i++) {
		block = malloc(random() % 64);
		free(block);
	}
	return round;
}

static NOT_INLINED int often(int (*work)(int))
{
	return work(1) + work(2) + work(3);
}

static NOT_INLINED int seldom(int (*work)(int))
{
	return work(4) + 1;
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		int (*work)(int round);
	} kinds[] = {
		{ "own", own }, { "divide", divide }, { "floats", floats },
		{ "library", library }, { "locks", locks }, {}
	}, *kind;

	for (kind = kinds; argc == 3 && kind->name; kind++) {
		if (strcmp(kind->name, argv[1]))
			continue;
		for (int rounds = atoi(argv[2]); rounds > 0; rounds--) {
			often(kind->work);
			seldom(kind->work);
		}
		return 0;
	}
	errx(2, "usage: callers own|divide|floats|library|locks ROUNDS");
}
