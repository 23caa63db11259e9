// SPDX-License-Identifier: GPL-2.0
/* The tutorial's slow program. It counts the shades of grey in a few camera frames. */
#include <stdio.h>

#define WIDTH	1024
#define HEIGHT	768
#define FRAMES	10

static unsigned char frame[HEIGHT][WIDTH];
static unsigned int shades[256];

/* A function that the compiler has inlined does not appear in a profile. */
#define NOT_INLINED __attribute__((noinline))

/* There is no camera, so every frame is this picture. */
static NOT_INLINED void draw_picture(void)
{
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			frame[y][x] = x * y / 16;
}

static NOT_INLINED void count_shades(void)
{
	for (int x = 0; x < WIDTH; x++)
		for (int y = 0; y < HEIGHT; y++)
			shades[frame[y][x]]++;
}

int main(void)
{
	draw_picture();
	for (int i = 0; i < FRAMES; i++)
		count_shades();
	printf("%u pixels are black\n", shades[0]);
	return 0;
}
