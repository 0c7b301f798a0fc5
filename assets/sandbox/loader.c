/*
 * Part of runner.c. Runs an image that src/execution/fast/memory-image.ts wrote, in a process that the runner has forked
 * and confined. That takes a fifth of the time of starting a program, since the C library is loaded already.
 */
#include <dlfcn.h>

#define MEMFLOOR_RUNNER
#include "finish.c"

#define BASE ((char *)0x500000000000)
enum { CANNOT_LOAD = 125 };

/* Offsets from BASE. Code and constants come before `data`, which is at a page boundary, as `end` is. */
struct header {
  uint32_t data, end, main, imports;
};

static void *library_symbol(const char *name) {
#ifdef __x86_64__
  /* dlsym finds only those names of finish.c that the C library has too. */
  extern char __return__[];
  if (!strcmp(name, "__return__")) return __return__;
#endif
  return strcmp(name, "memfloor_finish") ? dlsym(RTLD_DEFAULT, name) : (void *)memfloor_finish;
}

/* Puts the C library's addresses into an image. The runner does this before it forks, where dlsym's pages are mapped already. */
static void bind_imports(char *bytes) {
  struct header image;
  memcpy(&image, bytes, sizeof image);
  /* After the header, for each import: the offset of a word that its address is added to, then its name. */
  const char *import = bytes + sizeof image;
  for (uint32_t i = 0, offset; i < image.imports; i++) {
    memcpy(&offset, import, sizeof offset);
    const char *name = import + sizeof offset;
    *(uintptr_t *)(bytes + offset) += (uintptr_t)library_symbol(name);
    import = name + strlen(name) + 1;
  }
}

/* Maps an image, in place of any earlier one. */
static struct header load(const char *bytes, size_t size) {
  struct header image;
  memcpy(&image, bytes, sizeof image);
  const int fixed = MAP_PRIVATE | MAP_FIXED | MAP_ANONYMOUS;
  if (mmap(BASE, image.end, PROT_READ | PROT_WRITE, fixed, -1, 0) == MAP_FAILED) _exit(CANNOT_LOAD);
  memcpy(BASE, bytes, size);
  mprotect(BASE, image.data, PROT_READ | PROT_EXEC);
  return image;
}

/*
 * The arguments are fills. While `main` returns 0 and has allocated little, the image is loaded afresh and run under the
 * next, which is noted by a plus sign on descriptor 3. With an empty image, prints those of the arguments that the C
 * library does not define, each followed by a space.
 */
static void run_image(const char *bytes, size_t size, char **arguments) {
  if (size == 0) {
    for (char **name = arguments + 1; *name; name++)
      if (!library_symbol(*name)) printf("%s ", *name);
    exit(0);
  }
  char *name_alone[] = {arguments[0], NULL};
  for (char **fill = arguments + 1;; fill++) {
    struct header image = load(bytes, size);
    /* With no fill, it finds zeroes below `main` as a real program does, and not what the runner left there. */
    fill_stack(*fill ? start_filling(*fill, BASE, BASE + image.data) : 0);
    errno = 0;
    int status = ((int (*)(int, char **, char **))(BASE + image.main))(1, name_alone, environ);
    int goes_on = status == 0 && fill[0] && fill[1] && allocated < FILLED_ALLOCATION;
    if (!goes_on || write(3, "+", 1) < 0) memfloor_finish(status);
  }
}
