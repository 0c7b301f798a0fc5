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
/* A frame's size does not show its arrays of variable length. A program that has any gets a wide margin in its first calls. */
enum { MARGIN = 1 << 10, WIDE_MARGIN = 256 << 10, WIDE_CALLS = 200 };

static int filling;
static size_t allocated;
static __attribute__((used)) uint64_t fill_word;
static __attribute__((used)) int64_t calls_to_fill, calls_with_wide_margin, margin;
/* The low end of the newest frame that was filled, until a function returns. */
static __attribute__((used)) char *frame_end;

/* The test's own calls of exit are bound to this. */
void memfloor_finish(int status) {
  static const char mark[] = "the test has finished";
  if (write(3, mark, sizeof mark - 1) < 0) status = 1;
  exit(status);
}

#ifdef __x86_64__
/* The two hooks below may use no stack. They keep every register, since an optimising gcc does not expect them to use any. */
static __attribute__((used)) uint64_t kept_registers[3];
#define KEEP "mov %rcx, kept_registers(%rip); mov %rdx, kept_registers+8(%rip); mov %r11, kept_registers+16(%rip)\n"
#define RESTORE "mov kept_registers(%rip), %rcx; mov kept_registers+8(%rip), %rdx; mov kept_registers+16(%rip), %r11\n"

/*
 * Code that was compiled with -pg -mfentry calls this before each function's first instruction. It fills the frame that
 * the function is about to make: the size in its `sub $size, %rsp`, if that is a large one, and `margin` more.
 */
__asm__(".pushsection .text\n.globl __fentry__\n.type __fentry__, @function\n__fentry__:\n"
        "  decq calls_to_fill(%rip); js 5f\n" KEEP
        "  decq calls_with_wide_margin(%rip); jnz 0f; movq $1024, margin(%rip)\n"
        "0:mov (%rsp), %r11; mov $20, %ecx\n"
        "1:mov (%r11), %edx; and $0xffffff, %edx; cmp $0xec8148, %edx; je 2f\n"
        "  inc %r11; dec %ecx; jnz 1b\n"
        "  jmp 3f\n"
        "2:mov 3(%r11), %ecx; cmp $0x100000, %ecx; jbe 3f; mov $0x100000, %ecx\n"
        "3:add margin(%rip), %rcx; and $-8, %ecx; neg %rcx\n"
        "  lea (%rsp,%rcx), %r11; mov %r11, frame_end(%rip); mov fill_word(%rip), %r11\n"
        "4:mov %r11, (%rsp,%rcx); add $8, %rcx; jnz 4b\n" RESTORE
        "5:ret\n.popsection");

/*
 * Code that was compiled with -minstrument-return=call calls this after each function has given up its frame. It fills
 * that frame again: down to `frame_end`, if that is near, and at least by `margin`.
 */
__asm__(".pushsection .text\n.globl __return__\n.type __return__, @function\n__return__:\n"
        "  cmpq $0, calls_to_fill(%rip); jle 4f\n" KEEP
        "  mov %rsp, %rcx; sub frame_end(%rip), %rcx; mov %rsp, frame_end(%rip)\n"
        "  cmp $0x180000, %rcx; ja 1f; cmp margin(%rip), %rcx; jae 2f\n"
        "1:mov margin(%rip), %rcx\n"
        "2:neg %rcx; mov fill_word(%rip), %r11\n"
        "3:mov %r11, (%rsp,%rcx); add $8, %rcx; js 3b\n" RESTORE
        "4:ret\n.popsection");
#endif

#ifdef __GLIBC__
void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t);

static void *filled_from(size_t kept, char *block) {
  size_t size = filling && block ? malloc_usable_size(block) : 0;
  allocated += size;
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

/* Whether this machine code holds `sub %rax, %rsp`, or the same with another register, as `alloca` and such arrays need. */
static int has_variable_frames(const unsigned char *code, const unsigned char *end) {
  for (code++; (code = memchr(code, 0x29, end - code - 1)); code++)
    if ((code[-1] & 0xfb) == 0x48 && (code[1] & 0xc7) == 0xc4) return 1;
  return 0;
}

/* Takes the byte in decimal, and the program's code. The caller of `main` gives the result to `fill_stack`. */
static int start_filling(const char *fill, const void *code, const void *end) {
  int byte = atoi(fill);
  fill_word = 0x0101010101010101u * byte;
  calls_to_fill = FILLED_CALLS;
  calls_with_wide_margin = WIDE_CALLS;
  margin = has_variable_frames(code, end) ? WIDE_MARGIN : MARGIN;
  filling = 1;
  return byte;
}

#ifndef MEMFLOOR_RUNNER
/* The system's linker is given --wrap=main. */
int __real_main(int, char **, char **);
extern char __executable_start[], __etext[];

int __wrap_main(int count, char **arguments, char **environment) {
  if (arguments[1]) fill_stack(start_filling(arguments[1], __executable_start, __etext));
  arguments[1] = NULL;
  memfloor_finish(__real_main(1, arguments, environment));
  return 1;
}
#endif
