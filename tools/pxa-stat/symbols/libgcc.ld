/* SPDX-License-Identifier: GPL-2.0 */
/* Gathers libgcc's helpers in assembler, for libgcc.c. The rest of the link is as usual. */
SECTIONS
{
	.text.helpers : ALIGN(4) {
		/* The two that are left out are second copies of the multiplications. */
		*libgcc.a:_arm_*[sd]f*.o(EXCLUDE_FILE(*_arm_mul[sd]f3.o) .text)
		*libgcc.a:_*divsi3.o(.text)
		*libgcc.a:_aeabi_*ldivmod.o(.text)
		helpers_end = .;
	}
}
INSERT BEFORE .text;
