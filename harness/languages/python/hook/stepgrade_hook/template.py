"""Forks copies of this process into sandboxes. See harness/host/sandbox/templates.ts, which checks each copy."""

from __future__ import annotations

import ctypes
import fcntl
import os
import resource
import signal
import struct
import sys

libc = ctypes.CDLL(None, use_errno=True)
PIDFD_SEND_SIGNAL, PIDFD_OPEN, PIDFD_GETFD = 424, 434, 438
SET_DUMPABLE, SET_SECCOMP, DROP_FROM_BOUNDING_SET, NO_NEW_PRIVILEGES = 4, 22, 24, 38
FILTER_MODE, CAPABILITIES_V3, OWNING_NAMESPACE = 2, 0x20080522, 0xB701
LIMITS = 16
# Where the sandbox's shell holds a server's first four descriptors.
DESCRIPTORS = (0, 4, 2, 3)


def call(name: str, *args: object) -> int:
    words = [ctypes.c_long(arg) if isinstance(arg, int) else arg for arg in (*args, 0, 0, 0, 0)]
    result = getattr(libc, name)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), name)
    return result


def join_namespaces(model: int) -> None:
    """bubblewrap may make a second user namespace inside the one that owns the others."""
    names = ("cgroup", "ipc", "uts", "net", "pid", "mnt", "user")
    wanted = {name: os.open(f"/proc/{model}/ns/{name}", os.O_RDONLY) for name in names}
    current = {name: os.stat(f"/proc/self/ns/{name}").st_ino for name in names}
    for name, namespace in [("user", fcntl.ioctl(wanted["mnt"], OWNING_NAMESPACE)), *wanted.items()]:
        if os.fstat(namespace).st_ino != current[name]:
            call("setns", namespace)
            current[name] = os.fstat(namespace).st_ino


def give_up_rights(user: os.stat_result | None, limits: list[tuple[int, int]], program: bytes) -> None:
    os.setsid()
    for kind, limit in enumerate(limits):
        resource.setrlimit(kind, limit)
    with open("/proc/sys/kernel/cap_last_cap") as file:
        for capability in range(int(file.read()) + 1):
            call("prctl", DROP_FROM_BOUNDING_SET, capability)
    if user:
        os.setgroups([])
        os.setgid(user.st_gid)
        os.setuid(user.st_uid)
    call("capset", ctypes.create_string_buffer(struct.pack("Ii", CAPABILITIES_V3, 0)), bytes(24))
    call("prctl", SET_DUMPABLE, 1)
    call("prctl", NO_NEW_PRIVILEGES, 1)
    instructions = ctypes.create_string_buffer(program)
    call("prctl", SET_SECCOMP, FILTER_MODE, struct.pack("HP", len(program) // 8, ctypes.addressof(instructions)))


def close_from(first: int) -> None:
    for descriptor in map(int, os.listdir("/proc/self/fd")):
        if descriptor >= first:
            os.closerange(descriptor, descriptor + 1)


def enter(model: int, program: bytes) -> None:
    """Returns only in the copy. This process stays outside as its parent, and ends the sandbox when the copy ends."""
    handle, copy = None, None
    try:
        handle = call("syscall", PIDFD_OPEN, model)
        user = os.stat(f"/proc/{model}") if os.getuid() == 0 else None
        with open(f"/proc/{model}/limits") as file:
            rows = [row[26:].split()[:2] for row in file.readlines()[1 : 1 + LIMITS]]
        limits = [tuple(resource.RLIM_INFINITY if word == "unlimited" else int(word) for word in row) for row in rows]
        theirs = [call("syscall", PIDFD_GETFD, handle, descriptor) for descriptor in DESCRIPTORS]
        join_namespaces(model)
        is_ready, when_ready = os.pipe()
        copy = os.fork()
        if copy == 0:
            give_up_rights(user, limits, program)
            for number, descriptor in enumerate(theirs):
                os.dup2(descriptor, number)
            os.dup2(when_ready, 4)
            close_from(5)
            os.close(4)
            return
        for descriptor in (*theirs, when_ready):
            os.close(descriptor)
        os.read(is_ready, 1)
    except BaseException:
        if copy == 0:
            os._exit(1)
    try:
        os.write(1, b"%d\n" % model)
        os.closerange(0, 3)
        if copy:
            os.waitpid(copy, 0)
            call("syscall", PIDFD_SEND_SIGNAL, handle, int(signal.SIGKILL))
    finally:
        os._exit(0)


def multiply() -> None:
    """Returns once for each request on standard input, in a copy that is inside the sandbox which it names."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    requests = os.fdopen(os.dup(0), "rb")
    for line in requests:
        if os.fork() == 0:
            requests.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            model, program = line.split()
            return enter(int(model), bytes.fromhex(program.decode()))
    sys.exit()
