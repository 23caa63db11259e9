/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The helpers that translated code calls. The graft script adds this file to target/arm/helper.h,
 * which QEMU includes several times with different macros, so it must have no include guard.
 */
DEF_HELPER_FLAGS_2(pxa168_fetch, TCG_CALL_NO_RWG, void, i32, i32)
DEF_HELPER_FLAGS_1(pxa168_load, TCG_CALL_NO_RWG, void, i32)
DEF_HELPER_FLAGS_0(pxa168_bare_load, TCG_CALL_NO_RWG, void)
DEF_HELPER_FLAGS_1(pxa168_store, TCG_CALL_NO_RWG, void, i32)
DEF_HELPER_FLAGS_0(pxa168_jump, TCG_CALL_NO_RWG, void)
DEF_HELPER_FLAGS_2(pxa168_branch, TCG_CALL_NO_RWG, void, i32, i32)
DEF_HELPER_FLAGS_3(pxa168_cache_operation, TCG_CALL_NO_RWG, void, i32, i32, i32)
DEF_HELPER_FLAGS_3(pxa168_range_operation, TCG_CALL_NO_RWG, void, i32, i32, i32)
DEF_HELPER_FLAGS_3(pxa168_tlb_operation, TCG_CALL_NO_RWG, void, i32, i32, i32)
