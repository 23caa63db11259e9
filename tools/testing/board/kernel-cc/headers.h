/* SPDX-License-Identifier: GPL-2.0 */
/* What most of the kernel's files include, directly or not. The first two must come first. */
#include <linux/kconfig.h>
#include <linux/compiler_types.h>

#include <linux/cpu.h>
#include <linux/device.h>
#include <linux/fs.h>
#include <linux/highmem.h>
#include <linux/interrupt.h>
#include <linux/io.h>
#include <linux/kallsyms.h>
#include <linux/kthread.h>
#include <linux/memcontrol.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/of.h>
#include <linux/sched/signal.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <linux/uaccess.h>
