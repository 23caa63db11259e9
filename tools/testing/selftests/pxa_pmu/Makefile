# SPDX-License-Identifier: GPL-2.0
# Static, so that a board needs nothing but busybox.
CFLAGS += -O2 -Wall -Werror -marm -fno-omit-frame-pointer -mapcs-frame -D_FILE_OFFSET_BITS=64
CFLAGS += -I../../../../include/uapi
LDFLAGS += -static

TEST_GEN_PROGS := core_events mc_events refusals scheduling counting sampling sampling_rate
TEST_GEN_PROGS += sharing estimates profiles throttling neighbours timing l2
TEST_GEN_PROGS += sampling_control modes permissions suspend crowds fuzz models overhead
TEST_GEN_PROGS_EXTENDED := workload bottleneck survey count_event
TEST_PROGS := module.sh sysfs.sh perf_stat.sh perf_record.sh pxa_stat.sh perf_json.sh
TEST_FILES := lib.sh tap.sh settings
LOCAL_HDRS := $(wildcard lib/*.h) ../../board/control.h ../../../../include/uapi/linux/pxa_pmu.h

include ../lib.mk

HELPERS := $(patsubst lib/%.c,$(OUTPUT)/%.o,$(wildcard lib/*.c))
EXTRA_CLEAN := $(HELPERS)

$(OUTPUT)/%.o: lib/%.c $(LOCAL_HDRS)
	$(COMPILE.c) $< -o $@

# The workloads run unprivileged too, and the helpers map the board's test registers.
$(filter-out %/workload %/bottleneck,$(TEST_GEN_PROGS) $(TEST_GEN_PROGS_EXTENDED)): $(HELPERS)
