"""The system calls that a notebook may make. Any other fails with "not permitted"."""

import errno
import fcntl
import os
import socket
import termios
from contextlib import suppress

from seccompy import Action, ArgCmp, CmpOp, Filter, supported

_ALLOWED = """
    read write readv writev pread64 pwrite64 lseek close close_range dup dup2 dup3 pipe pipe2
    open openat ftruncate fsync fdatasync flock fcntl ioctl sendfile umask
    stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2
    readlink readlinkat getdents64 getcwd chdir fchdir
    mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2
    mmap munmap mremap mprotect madvise msync brk
    futex set_robust_list set_tid_address rseq arch_prctl sched_yield sched_getaffinity
    clone clone3 fork vfork execve wait4 waitid exit exit_group setsid setpgid
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigtimedwait sigaltstack
    restart_syscall kill tgkill pause alarm setitimer getitimer
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd2
    socketpair sendto recvfrom getsockname
    getpid getppid gettid getpgrp getuid geteuid getgid getegid getrlimit prlimit64
    uname sysinfo getrandom getcpu
""".split()  # noqa: SIM905
_CLONE_NAMESPACES_OR_PARENT = 0x7E028080
_INT = 0xFFFFFFFF  # the kernel ignores the upper half of an int argument


def filters(signals_are_scoped: bool) -> list[Filter]:
    """Two filters, ready to load. A call has to pass both."""
    guards, allowed = Filter(Action.ALLOW), Filter(Action.ERRNO | errno.EPERM)
    for name in _ALLOWED:
        with suppress(ValueError):  # ARM lacks the older calls
            allowed.allow(name)
    _guard_files(guards)
    _guard_processes(guards, signals_are_scoped)
    # A connected pair reaches nothing else, and asyncio needs one.
    guards.allow("socketpair", args=[_is(0, socket.AF_UNIX), _is(1, socket.SOCK_STREAM, 0xF)])
    guards.errno("socketpair", errno.EPERM)
    # Loads libc and compiles the filters here, and not in each child.
    if not (supported() and guards.program and allowed.program):
        raise OSError("This kernel has no seccomp.")
    return [guards, allowed]


def _is(argument: int, value: int, mask: int = _INT) -> ArgCmp:
    return ArgCmp(argument, CmpOp.MASKED_EQ, value, mask)


def _guard_files(guards: Filter) -> None:
    # Before Linux 6.2, Landlock lets a file be emptied by opening it for reading.
    for name, flags in (("open", 1), ("openat", 2)):
        for mode in (os.O_RDONLY, os.O_ACCMODE):
            with suppress(ValueError):
                emptying = _is(flags, os.O_TRUNC | mode, os.O_TRUNC | os.O_ACCMODE)
                guards.errno(name, errno.EPERM, args=[emptying])
    for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
        guards.allow("ioctl", args=[_is(1, request)])
    guards.errno("ioctl", errno.ENOTTY)
    # The commands after these send signals, or hold up other readers of a file.
    guards.allow("fcntl", args=[ArgCmp(1, CmpOp.LE, fcntl.F_SETLKW)])
    guards.allow("fcntl", args=[_is(1, fcntl.F_DUPFD_CLOEXEC)])
    guards.errno("fcntl", errno.EPERM)


def _guard_processes(guards: Filter, signals_are_scoped: bool) -> None:
    guards.errno("clone3", errno.ENOSYS)  # its flags cannot be seen; libc then uses clone
    guards.allow("clone", args=[_is(0, 0, _CLONE_NAMESPACES_OR_PARENT)])
    guards.errno("clone", errno.EPERM)
    # These seem to succeed, but all processes stay in the group that is killed at the end.
    guards.errno("setsid", 0)
    guards.errno("setpgid", 0)
    guards.allow("prlimit64", args={0: 0, 2: 0})  # to read its own limits
    guards.errno("prlimit64", errno.EPERM)
    if not signals_are_scoped:
        guards.allow("kill", args={0: 0})
        guards.errno("kill", errno.EPERM)
        guards.errno("tgkill", errno.EPERM)
