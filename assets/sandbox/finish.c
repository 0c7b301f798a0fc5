/*
 * Part of every test program. It does two things that make a pass mean something.
 *
 * Exit status 0 proves nothing, since a candidate can call exit. So a program says on descriptor 3 that it was the test
 * that ended it.
 *
 * Given a byte as its argument, a program finds that byte in all memory that it has not written: in each new stack frame
 * and each new allocation. It also finds it in the frame of a function that has returned. A result that changes with the
 * byte rests on uninitialised memory or a dangling pointer.
 */
#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

/* Filling stops at these, so that it adds little to the time and memory of a heavy test. */
enum { FILLED_CALLS = 100000, FILLED_ALLOCATION = 1 << 20, FILLED_STACK = 24 << 10 };

static int filling;
static __attribute__((used)) uint64_t fill_word;
static __attribute__((used)) int64_t calls_to_fill;
/* The low end of the newest frame that was filled, until a function returns. */
static __attribute__((used)) char *frame_end;

/* The test's own calls of exit are bound to this. */
void memfloor_finish(int status) {
  static const char mark[] = "the test has finished";
  if (write(3, mark, sizeof mark - 1) < 0) status = 1;
  exit(status);
}

#ifdef __x86_64__
/*
 * Code that was compiled with -pg -mfentry calls this before each function's first instruction. It fills the frame that
 * the function is about to make: the size in its `sub $size, %rsp`, if that is a large one, and 1 KiB more for small
 * frames and arrays of variable length. It may use no stack, and must keep the registers that hold arguments.
 */
__asm__(".pushsection .text\n.globl __fentry__\n.type __fentry__, @function\n__fentry__:\n"
        "  decq calls_to_fill(%rip); js 5f\n"
        "  movq %rcx, %xmm14; movq %rdx, %xmm15\n"
        "  mov (%rsp), %r11; mov $20, %ecx\n"
        "1:mov (%r11), %edx; and $0xffffff, %edx; cmp $0xec8148, %edx; je 2f\n"
        "  inc %r11; dec %ecx; jnz 1b\n"
        "  jmp 3f\n"
        "2:mov 3(%r11), %ecx; cmp $0x100000, %ecx; jbe 3f; mov $0x100000, %ecx\n"
        "3:add $1024, %ecx; and $-8, %ecx; neg %rcx\n"
        "  lea (%rsp,%rcx), %r11; mov %r11, frame_end(%rip); mov fill_word(%rip), %r11\n"
        "4:mov %r11, (%rsp,%rcx); add $8, %rcx; jnz 4b\n"
        "  movq %xmm14, %rcx; movq %xmm15, %rdx\n"
        "5:ret\n.popsection");

/*
 * Code that was compiled with -minstrument-return=call calls this after each function has given up its frame. It fills
 * that frame again: down to `frame_end`, and at least 1 KiB. It must keep every register that may hold a result or,
 * before a tail call, an argument or the callee.
 */
__asm__(".pushsection .text\n.globl __return__\n.type __return__, @function\n__return__:\n"
        "  cmpq $0, calls_to_fill(%rip); jle 3f\n"
        "  movq %rcx, %xmm14; movq %r11, %xmm15\n"
        "  mov frame_end(%rip), %rcx; mov %rsp, frame_end(%rip); sub %rsp, %rcx\n"
        "  lea 0x110000(%rcx), %r11; cmp $0x110000 - 1024, %r11; jbe 1f; mov $-1024, %rcx\n"
        "1:mov fill_word(%rip), %r11\n"
        "2:mov %r11, (%rsp,%rcx); add $8, %rcx; js 2b\n"
        "  movq %xmm14, %rcx; movq %xmm15, %r11\n"
        "3:ret\n.popsection");
#endif

#ifdef __GLIBC__
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t);

static void *filled_from(size_t kept, char *block) {
  size_t size = filling && block ? malloc_usable_size(block) : 0;
  if (size > kept) memset(block + kept, (char)fill_word, size - kept < FILLED_ALLOCATION ? size - kept : FILLED_ALLOCATION);
  return block;
}

/* The C library's own takes longer than most tests, since it looks for a translation of its message. */
__attribute__((weak)) void __assert_fail(const char *assertion, const char *file, unsigned line, const char *function) {
  struct iovec message[] = {{"Assertion `", 11}, {(void *)assertion, strlen(assertion)}, {"' failed.\n", 10}};
  writev(2, message, 3);
  abort();
}

/* These are weak so that a program may still bring its own. */
__attribute__((weak)) void *malloc(size_t size) { return filled_from(0, __libc_malloc(size)); }

/* A block may be larger than was asked for, and realloc keeps those bytes too. */
__attribute__((weak)) void *calloc(size_t count, size_t size) { return filled_from(count * size, __libc_calloc(count, size)); }

__attribute__((weak)) void *memalign(size_t step, size_t size) { return filled_from(0, __libc_memalign(step, size)); }

__attribute__((weak)) void *aligned_alloc(size_t step, size_t size) { return filled_from(0, __libc_memalign(step, size)); }

__attribute__((weak)) int posix_memalign(void **result, size_t step, size_t size) {
  if (step < sizeof(void *) || (step & (step - 1))) return EINVAL;
  void *block = filled_from(0, __libc_memalign(step, size));
  if (block) *result = block;
  return block ? 0 : ENOMEM;
}

__attribute__((weak)) void *realloc(void *old, size_t size) {
  size_t kept = filling ? malloc_usable_size(old) : 0;
  return filled_from(kept, __libc_realloc(old, size));
}
#endif

/* While filling, the clock stands still, so that `srand(time(NULL))` gives the same verdict every time. */
__attribute__((weak)) time_t time(time_t *result) {
  struct timespec now = {1700000000, 0};
  if (!filling) clock_gettime(CLOCK_REALTIME, &now);
  if (result) *result = now.tv_sec;
  return now.tv_sec;
}

static __attribute__((noinline)) void fill_stack(int byte) {
  char below[FILLED_STACK];
  __asm__ volatile("" : : "r"(memset(below, byte, sizeof below)) : "memory");
}

/* Takes the byte in decimal. The caller of `main` gives the result to `fill_stack`. */
static int start_filling(const char *fill) {
  int byte = atoi(fill);
  fill_word = 0x0101010101010101u * byte;
  calls_to_fill = FILLED_CALLS;
  filling = 1;
  return byte;
}

#ifndef MEMFLOOR_RUNNER
/* The system's linker is given --wrap=main. */
int __real_main(int, char **, char **);

int __wrap_main(int count, char **arguments, char **environment) {
  if (arguments[1]) fill_stack(start_filling(arguments[1]));
  arguments[1] = NULL;
  memfloor_finish(__real_main(1, arguments, environment));
  return 1;
}
#endif
