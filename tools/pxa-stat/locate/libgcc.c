// SPDX-License-Identifier: GPL-2.0
/*
 * Every program has its own copy of libgcc's helpers, most often without names. Naming them here
 * links the toolchain's into this program too, to compare with. libgcc.ld marks where they lie.
 */
#include "locate.h"

#define HELPERS(X) \
	X(aeabi_dneg) X(aeabi_drsub) X(aeabi_dsub) X(aeabi_dadd) X(aeabi_ui2d) X(aeabi_i2d) \
	X(aeabi_f2d) X(aeabi_ul2d) X(aeabi_l2d) X(aeabi_dmul) X(aeabi_ddiv) X(aeabi_cdrcmple) \
	X(aeabi_cdcmple) X(aeabi_dcmpeq) X(aeabi_dcmplt) X(aeabi_dcmple) X(aeabi_dcmpge) \
	X(aeabi_dcmpgt) X(aeabi_dcmpun) X(aeabi_d2iz) X(aeabi_d2uiz) X(aeabi_d2f) X(aeabi_fneg) \
	X(aeabi_frsub) X(aeabi_fsub) X(aeabi_fadd) X(aeabi_ui2f) X(aeabi_i2f) X(aeabi_ul2f) \
	X(aeabi_l2f) X(aeabi_fmul) X(aeabi_fdiv) X(aeabi_cfrcmple) X(aeabi_cfcmple) \
	X(aeabi_fcmpeq) X(aeabi_fcmplt) X(aeabi_fcmple) X(aeabi_fcmpge) X(aeabi_fcmpgt) \
	X(aeabi_fcmpun) X(aeabi_f2iz) X(aeabi_f2uiz) X(aeabi_d2lz) X(aeabi_d2ulz) X(aeabi_f2lz) \
	X(aeabi_f2ulz) X(aeabi_idiv) X(aeabi_idivmod) X(aeabi_uidiv) X(aeabi_uidivmod) \
	X(aeabi_ldivmod) X(aeabi_uldivmod) X(cmpdf2) X(cmpsf2) X(udivmoddi4)

#define DECLARE(name)	extern const uint32_t name[] asm("__" #name);
#define DESCRIBE(name)	{ name, "__" #name },

HELPERS(DECLARE)
extern const uint32_t soft_float_start[], soft_float_end[], division_end[];

static const struct helper {
	const uint32_t *start;
	const char *name;
} helpers[] = { HELPERS(DESCRIBE) };

const struct helper_code helper_codes[NR_HELPER_CODES] = {
	{ soft_float_start, soft_float_end, SOFT_FLOAT },
	{ soft_float_end, division_end, DIVISION },
};

const char *helper_name(const uint32_t *word)
{
	struct helper nearest = {};

	for (int i = 0; i < ARRAY_SIZE(helpers); i++)
		if (helpers[i].start <= word && helpers[i].start > nearest.start)
			nearest = helpers[i];
	return nearest.name;
}
