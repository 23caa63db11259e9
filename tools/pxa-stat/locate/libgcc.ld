/* SPDX-License-Identifier: GPL-2.0 */
/* Gathers libgcc's helpers by their kind, for libgcc.c. The rest of the link is as usual. */
SECTIONS
{
	.text.helpers : ALIGN(4) {
		soft_float_start = .;
		/* The two that are left out are second copies of the multiplications. */
		*libgcc.a:_*[sd]f*.o(EXCLUDE_FILE(*_arm_mul[sd]f3.o) .text)
		soft_float_end = .;
		*libgcc.a:_*div*.o(.text)
		division_end = .;
	}
}
INSERT BEFORE .text;
