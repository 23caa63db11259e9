// SPDX-License-Identifier: GPL-2.0
/* Runs on a board, and prints what the core makes of things that ARMv5TE lacks. */
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>

static sigjmp_buf after_trap;

static void on_illegal_instruction(int signal)
{
	siglongjmp(after_trap, 1);
}

static void add_floats(void)
{
	asm volatile(".inst 0xee300a00");	/* vadd.f32 s0, s0, s0 */
}

static void branch_to_java(void)
{
	asm volatile("adr r0, 1f; .inst 0xe12fff20; 1:" : : : "r0");	/* bxj r0 */
}

static void reverse_bytes(void)
{
	asm volatile(".inst 0xe6bf0f30" : : : "r0");	/* rev r0, r0 */
}

static void try(const char *feature, void (*use)(void))
{
	if (sigsetjmp(after_trap, 1)) {
		printf("%s=SIGILL\n", feature);
		return;
	}
	use();
	printf("%s=works\n", feature);
}

int main(void)
{
	uint32_t words[2] = { 0x44332211, 0x88776655 }, value;
	char *odd = (char *)words + 1;

	signal(SIGILL, on_illegal_instruction);
	try("vfp", add_floats);
	try("jazelle", branch_to_java);
	try("armv6", reverse_bytes);

	asm volatile("ldr %0, [%1]" : "=r" (value) : "r" (odd) : "memory");
	printf("ldr=%x\n", value);
	asm volatile("ldm %1, {%0}" : "=r" (value) : "r" (odd) : "memory");
	printf("ldm=%x\n", value);
	asm volatile("str %0, [%1]" : : "r" (0xaabbccdd), "r" (odd) : "memory");
	printf("str=%x\n", words[0]);
	return 0;
}
