"""On Windows, which has no process groups, makes all that the program starts end with it."""

from __future__ import annotations

import os

EXTENDED_LIMITS = 9
KILL_ON_JOB_CLOSE = 0x2000


def join_job() -> None:
    """This process holds the job's only handle, so the job closes however the process ends."""
    from ctypes import WinDLL, c_uint32, c_void_p, sizeof

    kernel = WinDLL("kernel32")
    kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = c_void_p
    job = c_void_p(kernel.CreateJobObjectW(None, None))
    # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Its flags follow two times of 64 bits.
    size = 144 if sizeof(c_void_p) == 8 else 112
    limits = (c_uint32 * (size // 4))(0, 0, 0, 0, KILL_ON_JOB_CLOSE)
    kernel.SetInformationJobObject(job, EXTENDED_LIMITS, limits, size)
    kernel.AssignProcessToJobObject(job, c_void_p(kernel.GetCurrentProcess()))


def install() -> None:
    if os.name == "nt":
        try:
            join_job()
        except ImportError:  # Python can be built without ctypes.
            pass
