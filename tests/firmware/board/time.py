"""The Pico's clock. It wraps at 2**30 soon after boot, and skips the time that a busy test machine steals."""

import utime

_PERIOD = 1 << 30
_LONGEST_STALL = 15
since_boot = 0
after_sleep = None
_before = utime.ticks_ms()


def sleep_ms(milliseconds):
    global since_boot, _before
    utime.sleep_ms(milliseconds)
    now = utime.ticks_ms()
    since_boot += min(now - _before, milliseconds + _LONGEST_STALL)
    _before = now
    if after_sleep:
        after_sleep()


def ticks_ms():
    return (since_boot - 150) % _PERIOD


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2
