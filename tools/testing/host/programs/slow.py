# SPDX-License-Identifier: GPL-2.0
"""slow.py CAUSE [control]: makes Debian's Python slow for that reason, as slow.c does."""

import os
import sys

IS_CONTROL = len(sys.argv) > 2


def alignment():
    import ctypes
    text = ctypes.create_string_buffer(b"x" * 40000, 40016)
    wcslen = ctypes.CDLL(None).wcslen
    for _ in range(100):
        wcslen(ctypes.byref(text, 0 if IS_CONTROL else 2))


def page_fault():
    import mmap
    memory = mmap.mmap(-1, 12000 * mmap.PAGESIZE, mmap.MAP_PRIVATE)
    for at in range(0, len(memory), mmap.PAGESIZE):
        memory[0 if IS_CONTROL else at] = 1


def context_switch():
    pipes = os.pipe(), os.pipe()
    side = int(os.fork() > 0)
    source, sink = pipes[side if IS_CONTROL else 1 - side][0], pipes[side][1]
    if not side and not IS_CONTROL:
        os.read(source, 1)
    for _ in range(2999 + side):
        os.write(sink, b"x")
        os.read(source, 1)
    if side:
        os.wait()
    else:
        os.write(sink, b"x")
        os._exit(0)


globals()[sys.argv[1]]()
