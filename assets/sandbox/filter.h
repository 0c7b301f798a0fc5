/*
 * What an untrusted program may ask of the kernel. It can compute, allocate, read and print. It cannot start a process
 * or thread, create or change a file, open a socket, or signal anything but itself. So the limits of its one process
 * are the limits of all that it does, for root as for any user, and it leaves nothing behind for the next program.
 */
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/syscall.h>

#if defined __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#elif defined __aarch64__
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#else
#error "the sandbox runs on x86-64 and AArch64 only"
#endif

#define LOAD(field, skip) BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, field) + (skip))
#define IF_EQUAL(value, then, otherwise) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, value, then, otherwise)
#define ACCEPT BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define REFUSE(error) BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | (error))

#define ALLOW(call) IF_EQUAL(SYS_##call, 0, 1), ACCEPT
#define ALLOW_IF(call, argument, mask, value) \
  IF_EQUAL(SYS_##call, 0, 5), LOAD(args[argument], 0), BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask), \
      IF_EQUAL(value, 0, 1), ACCEPT, REFUSE(EPERM)
#define ALLOW_IF_NULL(call, argument) \
  IF_EQUAL(SYS_##call, 0, 6), LOAD(args[argument], 0), IF_EQUAL(0, 0, 3), LOAD(args[argument], 4), \
      IF_EQUAL(0, 0, 1), ACCEPT, REFUSE(EPERM)

static int confine(void) {
  const uint32_t self = getpid(), writing = O_ACCMODE | O_CREAT | O_TRUNC;
  struct sock_filter rules[] = {
      /* The value is not used. Loading it spares the kernel a trial run of the filter on every system call. */
      LOAD(args[0], 0),
      LOAD(arch, 0), IF_EQUAL(ARCHITECTURE, 1, 0), REFUSE(ENOSYS), LOAD(nr, 0),
      ALLOW(mmap), ALLOW(munmap), ALLOW(mremap), ALLOW(mprotect), ALLOW(madvise), ALLOW(brk),
      ALLOW(read), ALLOW(pread64), ALLOW(write), ALLOW(writev), ALLOW(lseek), ALLOW(close), ALLOW(dup), ALLOW(dup3),
      ALLOW(fstat), ALLOW(newfstatat), ALLOW(faccessat), ALLOW(readlinkat), ALLOW_IF(openat, 2, writing, 0),
      ALLOW(execve), ALLOW(exit), ALLOW(exit_group), ALLOW(set_tid_address), ALLOW(futex),
      ALLOW(rt_sigaction), ALLOW(rt_sigprocmask), ALLOW(rt_sigreturn), ALLOW(sigaltstack), ALLOW(setitimer),
      ALLOW(getpid), ALLOW(gettid), ALLOW_IF(kill, 0, ~0u, self), ALLOW_IF(tgkill, 0, ~0u, self),
      ALLOW(clock_gettime), ALLOW(gettimeofday), ALLOW(nanosleep), ALLOW(clock_nanosleep),
      ALLOW(getrandom), ALLOW(sysinfo), ALLOW(uname), ALLOW_IF_NULL(prlimit64, 2),
#ifdef __x86_64__
      ALLOW(arch_prctl), ALLOW(access), ALLOW(stat), ALLOW(readlink), ALLOW(dup2), ALLOW(alarm), ALLOW(time),
      ALLOW_IF(open, 1, writing, 0),
#endif
      REFUSE(ENOSYS),
  };
  struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
}
