/*
 * Maps the file "image", which src/execution/fast/memory-image.ts wrote, binds its imports to the C library and calls its main.
 * Where there is no image, its exit status says whether the library has the symbol that its argument names.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "finish.c"

#define BASE ((char *)0x500000000000)
enum { CANNOT_LOAD = 125 };

/* Offsets from BASE. The parts follow each other in this order, and each ends on a page boundary. */
struct header {
  uint32_t code_end, constants_end, data_end, zeroes_end, main, imports;
};

int main(int count, char **arguments, char **environment) {
  int file = open("image", O_RDONLY);
  if (file < 0) return !dlsym(RTLD_DEFAULT, arguments[1]);

  struct header image;
  const int writable = PROT_READ | PROT_WRITE, fixed = MAP_PRIVATE | MAP_FIXED;
  if (read(file, &image, sizeof image) != sizeof image) return CANNOT_LOAD;
  if (mmap(BASE, image.zeroes_end, writable, fixed | MAP_ANONYMOUS, -1, 0) == MAP_FAILED) return CANNOT_LOAD;
  if (pread(file, BASE, image.data_end, 0) < 0) return CANNOT_LOAD;
  close(file);

  /* After the header, for each import: the offset of a word that its address is added to, then its name. */
  const char *import = BASE + sizeof image;
  for (uint32_t i = 0, offset; i < image.imports; i++) {
    memcpy(&offset, import, sizeof offset);
    const char *name = import + sizeof offset;
    void *address = strcmp(name, "memfloor_finish") ? dlsym(RTLD_DEFAULT, name) : (void *)memfloor_finish;
    *(uintptr_t *)(BASE + offset) += (uintptr_t)address;
    import = name + strlen(name) + 1;
  }
  mprotect(BASE, image.code_end, PROT_READ | PROT_EXEC);
  mprotect(BASE + image.code_end, image.constants_end - image.code_end, PROT_READ);
  return ((int (*)(int, char **, char **))(BASE + image.main))(count, arguments, environment);
}
