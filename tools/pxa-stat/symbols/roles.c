// SPDX-License-Identifier: GPL-2.0
/* What the name of a frame, of its library or of its source file says about it. */
#include <fnmatch.h>

#include "symbols.h"

struct role {
	enum work work;
	const char *const *patterns;
};

/* The helpers of libgcc and compiler-rt, then Rust's, then Go's. The first match counts. */
static const struct role helpers[] = {
	{ DOUBLE_FLOAT, PATTERNS("__aeabi_d*", "__aeabi_cd*", "__aeabi_*2d", "__*df[23]", "__*dc3",
				 "__truncdfsf2", "__fix*df[sd]i", "__float*[sd]idf",
				 "_*compiler_builtins*float*",
				 "runtime.fadd64", "runtime.fsub64", "runtime.fmul64",
				 "runtime.fdiv64", "runtime.fneg64", "runtime.fcmp64",
				 "runtime.f[eg][eqt]64", "runtime.f*pack64", "runtime.f64to*",
				 "runtime.f*to64", "runtime.mullu", "runtime.divlu") },
	{ SINGLE_FLOAT, PATTERNS("__aeabi_f*", "__aeabi_cf*", "__aeabi_*2f", "__*sf[23]", "__*sc3",
				 "__fix*sf[sd]i", "__float*[sd]isf",
				 "runtime.fadd32", "runtime.fmul32", "runtime.fdiv32",
				 "runtime.f[eg][eqt]32", "runtime.f*pack32", "runtime.f32to*",
				 "runtime.f*to32") },
	{ LONG_DIVISION, PATTERNS("__aeabi_*ldivmod", "__gnu_*ldivmod_helper", "__*div[dt]i3",
				  "__*mod[dt]i3", "__*divmod[dt]i4",
				  "_*compiler_builtins*u64_div*", "_*compiler_builtins*u128_div*",
				  "runtime.*int64div", "runtime.*int64mod", "runtime.*dodiv") },
	{ DIVISION, PATTERNS("__aeabi_*idiv*", "__*divsi3", "__*modsi3", "__*divmodsi4",
			     "_*compiler_builtins*div*",
			     "runtime.udiv", "runtime._div*", "runtime._mod*") },
	{}
};

/* The ways into the kernel, the scheduler, and perf itself. */
static const struct role kernel_paths[] = {
	{ INTERRUPT, PATTERNS("__do_softirq", "handle_softirqs", "irq_exit*", "__irq_usr",
			      "__irq_svc", "kthread", "do_idle") },
	{ ALIGNMENT, PATTERNS("do_alignment*") },
	{ PAGE_FAULT, PATTERNS("do_page_fault", "do_translation_fault") },
	{ SWITCH, PATTERNS("schedule", "__schedule", "preempt_schedule*", "finish_task_switch",
			   "cpu_*_switch_mm", "try_to_wake_up", "wake_up_q", "__wake_up*",
			   "prepare_to_wait*") },
	{ FORK_EXEC_EXIT, PATTERNS("kernel_clone", "do_execveat_common", "do_exit") },
	{ SIGNAL, PATTERNS("do_undefinstr", "__und_usr*", "force_sig*", "do_signal", "get_signal",
			   "setup_*frame", "setup_return", "copy_siginfo_to_user",
			   "signal_setup_done", "sys_*sigreturn") },
	/*
	 * A system call returns to the first instruction of the entry code, so the byte before that
	 * return address belongs to the symbol in front of it, which is __idmap_text_end.
	 */
	{ SYSTEM_CALL, PATTERNS("sys_*", "__se_sys_*", "*ret_fast_syscall", "__idmap_text_end",
				"do_work_pending") },
	{ MEASURING, PATTERNS("perf_event_mmap", "perf_event_comm", "perf_event_exec",
			      "perf_event_fork", "perf_event_init_task", "perf_event_exit_task",
			      "__perf_sw_event") },
	{}
};

/* What the C library, the C++ library and the runtimes of Rust and Go link into a program. */
static const char *const *const runtime_names =
	PATTERNS("__*", "_start", "_IO_*", "_dl_*", "_int_*", "memcpy", "memmove", "memset",
		 "memcmp", "memchr", "strlen", "strcmp", "strncmp", "strchr", "strcpy",
		 "_ZS[tabsiod]*", "_ZNS[tabsiod]*", "_ZNKS[tabsiod]*", "_ZN9__gnu_cxx*",
		 "_Zn[wa]j*", "_Zd[la]Pv*",
		 "_ZN3std*", "_ZN4core*", "_ZN5alloc*", "_ZN9hashbrown*", "_ZN*_$LT$std..*",
		 "_ZN*_$LT$core..*", "_ZN*_$LT$alloc..*", "_*compiler_builtins*",
		 "runtime.*", "runtime/*", "syscall.*", "internal/*");

static const char *const *const runtime_libraries =
	PATTERNS("lib[cm].so*", "lib[cm]-[0-9]*", "libuClibc*", "libpthread[.-]*", "librt[.-]*",
		 "libdl[.-]*", "ld-*.so*", "libgcc_s.so*", "libatomic.so*", "libstdc++.so*",
		 "libc++*.so*", "libstd-*.so*");

static const char *const *const system_sources =
	PATTERNS("*/usr/include/*", "/usr/*-linux-*/include/*", "*/include/c++/*", "*/lib/gcc/*",
		 "*/lib/gcc-cross/*", "*/lib/clang/*", "*/sysdeps/*",
		 "/rustc/*", "/usr/src/rustc-*", "*library/core/src/*", "*library/std/src/*",
		 "*library/alloc/src/*",
		 "/usr/lib/go-*", "/usr/share/go-*", "/usr/local/go/*");

bool name_matches(const char *const *patterns, const char *name)
{
	/* Compare the first character before calling fnmatch(), which is slow. */
	for (; *patterns; patterns++)
		if ((**patterns == *name || **patterns == '*') && !fnmatch(*patterns, name, 0))
			return true;
	return false;
}

static enum work work_in(const struct role *role, const char *name)
{
	while (role->patterns && !name_matches(role->patterns, name))
		role++;
	return role->work;
}

enum work helper_work(const char *name)
{
	return work_in(helpers, name);
}

enum work kernel_work(const char *name)
{
	return work_in(kernel_paths, name);
}

bool is_runtime_name(const char *name)
{
	return name_matches(runtime_names, name);
}

bool is_runtime_library(const char *path)
{
	return name_matches(runtime_libraries, base_name(path));
}

bool is_system_source(const char *path)
{
	return name_matches(system_sources, path);
}
