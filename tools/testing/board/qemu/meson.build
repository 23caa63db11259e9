# SPDX-License-Identifier: GPL-2.0
arm_ss.add(files(
  'chips.c',
  'control.c',
  'core-counters.c',
  'dram.c',
  'intc.c',
  'kirkwood.c',
  'machine.c',
  'mc-counters.c',
  'memory.c',
  'mmp.c',
  'orion-intc.c',
  'orion-timer.c',
  'predictor.c',
  'signals.c',
  'timer.c',
))
