/*
 * Linked into every test program with --wrap=main. Exit status 0 proves nothing, since a candidate can call exit. So a
 * program says on descriptor 3 that it was the test that ended it.
 */
#include <stdlib.h>
#include <unistd.h>

int __real_main(int count, char **arguments, char **environment);

/* The test's own calls of exit are bound to this. */
void memfloor_finish(int status) {
  static const char mark[] = "the test has finished";
  if (write(3, mark, sizeof mark - 1) < 0) status = 1;
  exit(status);
}

int __wrap_main(int count, char **arguments, char **environment) {
  memfloor_finish(__real_main(count, arguments, environment));
  return 1;
}
