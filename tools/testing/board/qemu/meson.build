# SPDX-License-Identifier: GPL-2.0
arm_ss.add(files(
  'control.c',
  'core-counters.c',
  'dram.c',
  'intc.c',
  'machine.c',
  'mc-counters.c',
  'memory.c',
  'predictor.c',
  'signals.c',
  'timer.c',
))
