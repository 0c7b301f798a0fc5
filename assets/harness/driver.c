/*
 * Calls the function that ./object.so exports as `mf_entry` on each line of ./inputs, and prints one line of JSON for
 * each on descriptor 3. An input that crashes, exits or runs out of steps ends the process, and the caller starts a new
 * one for the rest. src/execution/instruments/differential/protocol.ts holds the other end.
 *
 * usage: driver STEPS before|after
 * Every array touches a guard page, on the side that the second argument names.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <ucontext.h>
#include <unistd.h>

enum { PAGE = 4096, ARENA = 1 << 26, SHOWN = 4096, OUTPUT = 1 << 20, BLOCKS = 256, INTEGERS = 12, FLOATS = 8 };

/* `pointee` is 0 for plain bytes. Otherwise the block holds pointers to elements of that size. */
static struct block { unsigned char *start, *given; size_t size, pointee; } blocks[BLOCKS];
static struct allocation { unsigned char *start; size_t size; } allocations[ARENA / PAGE];
static size_t block_count, allocation_count, arena_used;
static unsigned char *arena;
/* What memory holds before it is written. It differs between the sides, which shows up a function that reads it. */
static unsigned char fill;
static int guard_before;
static FILE *out;
static long steps;

/* Counting basic blocks makes "does not end" the same verdict on every machine. No register is disturbed, because a
 * function that Ghidra declares void may still hand back what its last call left in one. */
__attribute__((no_caller_saved_registers, target("general-regs-only"))) void __sanitizer_cov_trace_pc(void) {
  if (--steps < 0) raise(SIGALRM);
}

/* gcc counts no steps in a loop with nothing in it. That is a jump to itself, or to a nop before it. */
static void end_empty_loop(int signal, siginfo_t *unused, void *context) {
  const unsigned char *next = (void *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
  if (next[0] == 0x90) next++;
  if (next[0] == 0xeb && (next[1] == 0xfe || (next[1] == 0xfd && next[-1] == 0x90))) raise(SIGALRM);
}

/* Memory between two guard pages. `padded` is the size that ends at the second. */
static unsigned char *place(size_t size, size_t padded) {
  size_t room = (padded + PAGE - 1) / PAGE * PAGE;
  if (size >= ARENA || arena_used + room + 2 * PAGE > ARENA) return NULL;
  unsigned char *pages = arena + arena_used + PAGE;
  arena_used += room + PAGE;
  mprotect(pages, room, PROT_READ | PROT_WRITE);
  memset(pages, fill, room);
  return guard_before ? pages : pages + room - padded;
}

static int written_before(const struct block *block) {
  for (unsigned char *byte = block->start; (uintptr_t)byte % PAGE;)
    if (*--byte != fill) return 1;
  return 0;
}

static const struct allocation *allocation_at(const void *start) {
  for (size_t i = allocation_count; i--;)
    if (allocations[i].start == start) return &allocations[i];
  return NULL;
}

/* The object allocates from the arena, so no input can spoil the heap of the next, and a returned array has a length. */
void *__wrap_malloc(size_t size) {
  unsigned char *start = place(size, (size + 15) / 16 * 16);
  if (start) allocations[allocation_count++] = (struct allocation){start, size};
  return start;
}

void *__wrap_calloc(size_t count, size_t size) {
  void *start = __builtin_mul_overflow(count, size, &size) ? NULL : __wrap_malloc(size);
  return start ? memset(start, 0, size) : NULL;
}

void *__wrap_realloc(void *old, size_t size) {
  const struct allocation *made = allocation_at(old);
  if (old && !made) return realloc(old, size);
  void *start = __wrap_malloc(size);
  return start && made ? memcpy(start, old, made->size < size ? made->size : size) : start;
}

void __wrap_free(void *start) {
  if (!allocation_at(start)) free(start);
}

static void print_hex(const unsigned char *bytes, size_t size) {
  fputc('"', out);
  for (size_t i = 0; i < size && i < SHOWN; i++) fprintf(out, "%02x", bytes[i]);
  fputc('"', out);
}

/* The length of an allocation, less the elements at its end that are zero or were never written. */
static size_t used_length(const unsigned char *start, size_t size, size_t element) {
  size_t length = (size < SHOWN ? size : SHOWN) / element * element;
  for (; length; length -= element) {
    const unsigned char *last = start + length - element;
    if ((*last != 0 && *last != fill) || memcmp(last, last + 1, element - 1)) break;
  }
  return length;
}

/* A pointer as something that does not depend on addresses: null, a place in an input, or what it points to. */
static void print_pointer(const unsigned char *pointer, size_t element, int text) {
  if (!pointer) return (void)fputs("null", out);
  for (size_t i = 0; i < block_count; i++)
    if (pointer >= blocks[i].start && pointer <= blocks[i].start + blocks[i].size)
      return (void)fprintf(out, "[%zu,%td]", i, pointer - blocks[i].start);
  if (text) return print_hex(pointer, strnlen((const char *)pointer, SHOWN));
  const struct allocation *made = allocation_at(pointer);
  print_hex(pointer, made ? used_length(pointer, made->size, element) : element);
}

static void print_rows(const void *start, size_t size, size_t element) {
  fputs("{\"rows\":[", out);
  for (size_t i = 0; i < size / sizeof(void *); i++) {
    if (i) fputc(',', out);
    print_pointer(((unsigned char *const *)start)[i], element, element == 1);
  }
  fputs("]}", out);
}

static void print_block(const struct block *block) {
  if (!memcmp(block->start, block->given, block->size)) fputs("null", out);
  else if (block->pointee) print_rows(block->start, block->size, block->pointee);
  else print_hex(block->start, block->size);
}

/* Of an array of pointers that the function did not allocate, only the first is sure to be there. */
static void print_returned_rows(const unsigned char *start, size_t element) {
  const struct allocation *made = allocation_at(start);
  if (!start) fputs("null", out);
  else print_rows(start, made ? used_length(start, made->size, sizeof start) : sizeof start, element);
}

static char *cursor;
static uint64_t number(void) { return strtoull(cursor, &cursor, 16); }

/* A block of pointers lists earlier blocks by their numbers. */
static void read_block(struct block *block) {
  block->pointee = number();
  size_t width = number(), count = number();
  block->size = width * count;
  block->start = place(block->size, block->size);
  for (size_t i = 0; i < count; i++) {
    uint64_t value = number();
    if (block->pointee) value = (uintptr_t)blocks[value].start;
    memcpy(block->start + i * width, &value, width);
  }
  block->given = memcpy(realloc(block->given, block->size + 1), block->start, block->size);
}

enum argument { INTEGER_ARGUMENT, FLOAT_ARGUMENT, BLOCK_ARGUMENT };
enum result { NO_RESULT, BITS_RESULT, FLOAT_RESULT, ARRAY_RESULT, TEXT_RESULT, ROWS_RESULT };

/* The ABI fills integer and floating registers apart, so one call fits every signature of scalars and pointers. */
struct registers { uint64_t integer; double floating; };
typedef struct registers entry(double, double, double, double, double, double, double, double, ...);

/* The first bytes of what the function printed, and a hash (FNV-1a) of all of it. This ends the line. */
static void print_output(void) {
  static unsigned char bytes[OUTPUT];
  fflush(stdout);
  off_t written = lseek(1, 0, SEEK_CUR);
  ssize_t size = pread(1, bytes, written < OUTPUT ? written : OUTPUT, 0);
  uint64_t hash = 0xcbf29ce484222325;
  for (ssize_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x100000001b3;
  fprintf(out, ",\"outputHash\":\"%lx\",\"output\":", hash);
  print_hex(bytes, size < 0 ? 0 : size < 64 ? size : 64);
  fputs("}\n", out);
  fflush(out);
  lseek(1, 0, SEEK_SET);
  lseek(2, 0, SEEK_SET);
}

static void on_early_exit(int status, void *unused) {
  fprintf(out, "{\"status\":\"exited\",\"code\":%d", status & 255);
  print_output();
}

static __attribute__((noinline)) void fill_stack(void) {
  unsigned char below[8 * PAGE];
  __asm__ volatile("" : : "r"(memset(below, fill, sizeof below)) : "memory");
}

static void run(entry *function) {
  uint64_t n[INTEGERS] = {0}, *next_integer = n;
  double f[FLOATS] = {0}, *next_float = f;
  enum result kind = number();
  size_t element = number();
  for (size_t count = number(); block_count < count;) read_block(&blocks[block_count++]);
  for (size_t count = number(); count--;) {
    enum argument class = number();
    uint64_t value = number();
    if (class == FLOAT_ARGUMENT) memcpy(next_float++, &value, sizeof value);
    else *next_integer++ = class == BLOCK_ARGUMENT ? (uintptr_t)blocks[value].start : value;
  }
  fill_stack();
  struct registers result = function(f[0], f[1], f[2], f[3], f[4], f[5], f[6], f[7],
                                     n[0], n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8], n[9], n[10], n[11]);
  fputs("{\"status\":\"returned\",\"value\":", out);
  if (kind == ROWS_RESULT) print_returned_rows((void *)result.integer, element);
  else if (kind >= ARRAY_RESULT) print_pointer((void *)result.integer, element, kind == TEXT_RESULT);
  else print_hex(kind == FLOAT_RESULT ? (void *)&result.floating : (void *)&result.integer, element);
  fputs(",\"blocks\":[", out);
  for (size_t i = 0; i < block_count; i++) {
    if (written_before(&blocks[i])) raise(SIGSEGV);
    if (i) fputc(',', out);
    print_block(&blocks[i]);
  }
  fputc(']', out);
  print_output();
}

/* fdopen would make a system call that the sandbox refuses. */
static ssize_t report(void *unused, const char *bytes, size_t size) { return write(3, bytes, size); }

int main(int count, char **arguments) {
  guard_before = strcmp(arguments[2], "before") == 0;
  fill = guard_before ? 0x5a : 0xa5;
  out = fopencookie(NULL, "w", (cookie_io_functions_t){.write = report});
  on_exit(on_early_exit, NULL);
  sigaction(SIGVTALRM, &(struct sigaction){.sa_sigaction = end_empty_loop, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
  setitimer(ITIMER_VIRTUAL, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
  FILE *inputs = fopen("inputs", "r");
  size_t capacity = 0;
  for (char *line = NULL; getline(&line, &capacity, inputs) > 0;) {
    arena = mmap(arena, ARENA, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | (arena ? MAP_FIXED : 0), -1, 0);
    arena_used = allocation_count = block_count = 0;
    steps = atol(arguments[1]);
    cursor = line;
    /* Loading it again resets its static variables. */
    void *object = dlopen("./object.so", RTLD_NOW);
    if (!object) {
      fprintf(out, "{\"status\":\"unlinked\"}\n");
      break;
    }
    run(*(entry **)dlsym(object, "mf_entry"));
    dlclose(object);
  }
  fflush(out);
  _exit(0);
}
