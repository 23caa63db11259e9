// SPDX-License-Identifier: GPL-2.0
/*
 * Every program has its own copy of libgcc's helpers, usually without symbols. To recognise them,
 * we compare the code with the toolchain's copy. Referring to the helpers here links them into
 * pxa-stat, and libgcc.ld puts them together. Helpers that are written in C are left out, because
 * their code differs from one compiler to the next.
 */
#include "symbols.h"

#define HELPERS(X) \
	X(aeabi_dneg) X(aeabi_drsub) X(aeabi_dsub) X(aeabi_dadd) X(aeabi_ui2d) X(aeabi_i2d) \
	X(aeabi_f2d) X(aeabi_ul2d) X(aeabi_l2d) X(aeabi_dmul) X(aeabi_ddiv) X(aeabi_cdrcmple) \
	X(aeabi_cdcmple) X(aeabi_dcmpeq) X(aeabi_dcmplt) X(aeabi_dcmple) X(aeabi_dcmpge) \
	X(aeabi_dcmpgt) X(aeabi_dcmpun) X(aeabi_d2iz) X(aeabi_d2uiz) X(aeabi_d2f) X(aeabi_fneg) \
	X(aeabi_frsub) X(aeabi_fsub) X(aeabi_fadd) X(aeabi_ui2f) X(aeabi_i2f) X(aeabi_ul2f) \
	X(aeabi_l2f) X(aeabi_fmul) X(aeabi_fdiv) X(aeabi_cfrcmple) X(aeabi_cfcmple) \
	X(aeabi_fcmpeq) X(aeabi_fcmplt) X(aeabi_fcmple) X(aeabi_fcmpge) X(aeabi_fcmpgt) \
	X(aeabi_fcmpun) X(aeabi_f2iz) X(aeabi_f2uiz) X(aeabi_idiv) X(aeabi_idivmod) \
	X(aeabi_uidiv) X(aeabi_uidivmod) X(aeabi_ldivmod) X(aeabi_uldivmod) X(gedf2) X(ledf2) \
	X(cmpdf2) X(gesf2) X(lesf2) X(cmpsf2)

#define DECLARE(name)	extern const uint32_t name[] asm("__" #name);
#define DESCRIBE(name)	{ "__" #name, name },

HELPERS(DECLARE)
extern const uint32_t helpers_end[];

const struct routine libgcc_routines[] = { HELPERS(DESCRIBE) { NULL, helpers_end } };
const int nr_libgcc_routines = ARRAY_SIZE(libgcc_routines) - 1;
