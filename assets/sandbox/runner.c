/*
 * Runs commands one at a time, each under limits, in a folder that holds only that command's files. Requests come on
 * stdin and answers go to stdout, in the layout that src/sandbox/runner.ts describes.
 *
 * usage: runner strict|lenient FOLDER_TEMPLATE [NAME=VALUE ...]
 * It calls neither malloc nor stdio, and keeps each request in memory of its own that it unmaps afterwards. So a child
 * that it forks to run an image finds the C library as at the start of a program, and nothing of any other request.
 *
 * `lenient` goes on where the kernel refuses the system-call filter. The variables are the environment of tools.
 */
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "filter.h"
#include "loader.c"

enum { TOOL, PROGRAM, IMAGE };
enum { EXITED, SIGNALLED, OUT_OF_CPU, OUT_OF_TIME, OUT_OF_SPACE, NOT_STARTED };
/* Standard input, output and error, and a channel on which a program can report apart from what it prints. */
enum { STREAMS = 4 };

struct request {
  uint32_t kind, bytes, cpu_ms, wall_ms, memory_mib, file_bytes, output_bytes, arguments, files, wanted;
};

/*
 * Waking memfloor for each answer would add a third to the time of an image. So while more images are queued, a few small
 * answers wait here, in memory that a forked child does not inherit.
 */
enum { HELD_ANSWERS = 12, HELD_BYTES = 4096 };
static struct {
  char *bytes;
  size_t size, count;
} held;

static char *folder;
static char **tool_environment;
static int strict, child_events, streams[STREAMS];
/* Set by a child that could not start. It lies in memory that is shared with the child, until that runs an image. */
static volatile int *start_error;

static void empty_folder(void) {
  _Alignas(8) char names[4096];
  int entries = open(".", O_RDONLY | O_DIRECTORY);
  for (long size; (size = syscall(SYS_getdents64, entries, names, sizeof names)) > 0;)
    for (struct dirent *entry = (void *)names; (char *)entry < names + size; entry = (void *)entry + entry->d_reclen)
      unlink(entry->d_name);
  close(entries);
}

static void leave(int status) {
  empty_folder();
  rmdir(folder);
  _exit(status);
}

static void require(int holds, const char *what) {
  if (holds) return;
  perror(what);
  leave(1);
}

static void *new_memory(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(memory != MAP_FAILED, "mmap");
  return memory;
}

/* If either of these fails, memfloor has gone. */
static void receive(char *into, size_t size) {
  for (ssize_t done; size; into += done, size -= done)
    if ((done = read(0, into, size)) <= 0) leave(0);
}

static void send_all(const char *bytes, size_t size) {
  for (ssize_t done; size; bytes += done, size -= done)
    if ((done = write(1, bytes, size)) <= 0) leave(0);
}

/* The next part of a request. It stands after its size, and before a zero byte. */
static char *next_part(char **cursor, uint32_t *size) {
  memcpy(size, *cursor, sizeof *size);
  char *part = *cursor + sizeof *size;
  *cursor = part + *size + 1;
  return part;
}

static int is_image_next(void) {
  uint32_t kind;
  return recv(0, &kind, sizeof kind, MSG_PEEK | MSG_DONTWAIT) == sizeof kind && kind == IMAGE;
}

/* Sends the answer's size, how the command ended, then the start of each file after its size. A missing one is empty. */
static void send_answer(const struct request *request, const uint32_t ending[3], const int *files, uint32_t count) {
  uint32_t sizes[count];
  size_t total = sizeof(uint32_t[4]);
  for (uint32_t i = 0; i < count; i++) {
    struct stat facts;
    uint32_t most = i < STREAMS - 1 ? request->output_bytes : request->file_bytes;
    sizes[i] = fstat(files[i], &facts) ? 0 : facts.st_size < most ? facts.st_size : most;
    total += sizeof *sizes + sizes[i];
  }
  const uint32_t head[] = {total, ending[0], ending[1], ending[2]};
  int can_wait = held.size + total <= HELD_BYTES;
  char *answer = can_wait ? held.bytes + held.size : new_memory(total), *end = mempcpy(answer, head, sizeof head);
  for (uint32_t i = 0; i < count; end += sizes[i++]) {
    end = mempcpy(end, &sizes[i], sizeof *sizes);
    require(!sizes[i] || pread(files[i], end, sizes[i], 0) == (ssize_t)sizes[i], "reading a file");
  }
  if (can_wait) held.size += total;
  if (!can_wait || ++held.count == HELD_ANSWERS || !is_image_next()) {
    send_all(held.bytes, held.size);
    held.size = held.count = 0;
  }
  if (!can_wait) {
    send_all(answer, total);
    munmap(answer, total);
  }
}

/* A limit that is already lower stays as it is. */
static void limit(int resource, rlim_t soft, rlim_t hard) {
  struct rlimit now;
  getrlimit(resource, &now);
  if (hard < now.rlim_max) now.rlim_max = hard;
  now.rlim_cur = soft < now.rlim_max ? soft : now.rlim_max;
  setrlimit(resource, &now);
}

static void become(const struct request *request, char **command, const char *image, size_t image_size) {
  static char *no_environment[] = {NULL};
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int i = 0; i < STREAMS; i++) dup2(streams[i], i);

  /* The timer is exact but can be ignored. The limit is coarse, cannot be, and passes to a tool's children. */
  rlim_t seconds = request->cpu_ms / 1000 + 1, memory = (rlim_t)request->memory_mib << 20;
  struct itimerval timer = {{0, 0}, {request->cpu_ms / 1000, request->cpu_ms % 1000 * 1000}};
  setitimer(ITIMER_PROF, &timer, NULL);
  limit(RLIMIT_CPU, seconds, seconds + 1);
  limit(RLIMIT_AS, memory, memory);
  limit(RLIMIT_FSIZE, request->file_bytes, request->file_bytes);
  limit(RLIMIT_CORE, 0, 0);
  if (request->kind != TOOL) {
    limit(RLIMIT_STACK, 8 << 20, 8 << 20);
    limit(RLIMIT_NOFILE, 32, 32);
    if (confine() == 0 || !strict) {
      if (request->kind == PROGRAM) execve(command[0], command, no_environment);
      else {
        for (int i = 0; i < STREAMS; i++) close(streams[i]);
        munmap((void *)start_error, sizeof *start_error);
        environ = no_environment;
        run_image(image, image_size, command);
      }
    }
  } else {
    execvpe(command[0], command, tool_environment);
  }
  *start_error = errno;
  _exit(127);
}

static void run(const struct request *request, char **command, const char *image, size_t image_size, uint32_t ending[3]) {
  *start_error = 0;
  pid_t child = request->kind == IMAGE ? fork() : vfork();
  if (child == 0) become(request, command, image, image_size);
  require(child > 0, "fork");

  /* With no events asked for, stdin wakes us only when memfloor has gone. */
  struct pollfd events[] = {{child_events, POLLIN, 0}, {0, 0, 0}};
  int woken = poll(events, 2, request->wall_ms), status;
  struct rusage usage;
  /* A forked child may not have made its process group yet. */
  kill(child, SIGKILL);
  kill(-child, SIGKILL);
  wait4(child, &status, 0, &usage);
  while (wait(NULL) > 0) continue;
  struct signalfd_siginfo event;
  while (read(child_events, &event, sizeof event) > 0) continue;
  if (events[1].revents) leave(0);

  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  long cpu_ms = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
                (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
  ending[2] = cpu_ms;
  ending[1] = *start_error ? *start_error : signal ? signal : WEXITSTATUS(status);
  if (*start_error) ending[0] = NOT_STARTED;
  else if (signal == SIGKILL && woken == 0) ending[0] = OUT_OF_TIME;
  else if (signal == SIGPROF || signal == SIGXCPU || (status && cpu_ms >= request->cpu_ms)) ending[0] = OUT_OF_CPU;
  else if (signal == SIGXFSZ) ending[0] = OUT_OF_SPACE;
  else ending[0] = signal ? SIGNALLED : EXITED;
}

/* Every command uses the same streams, since new ones would add a tenth to the time of a small program. */
static void empty_streams(void) {
  for (int i = 0; i < STREAMS; i++)
    if (lseek(streams[i], 0, SEEK_END)) require(!ftruncate(streams[i], 0) && !lseek(streams[i], 0, SEEK_SET), "ftruncate");
}

static void serve(void) {
  struct request request;
  receive((char *)&request, sizeof request);
  size_t list_bytes = (request.arguments + 1) * sizeof(char *);
  char **command = new_memory(list_bytes + request.bytes), *cursor = (char *)command + list_bytes;
  receive(cursor, request.bytes);

  uint32_t size, ending[3];
  for (uint32_t i = 0; i < request.arguments; i++) command[i] = next_part(&cursor, &size);
  char *wanted = cursor;
  for (uint32_t i = 0; i < request.wanted; i++) next_part(&cursor, &size);
  for (uint32_t i = 0; i < request.files; i++) {
    int file = open(next_part(&cursor, &size), O_WRONLY | O_CREAT | O_EXCL, 0700);
    const char *content = next_part(&cursor, &size);
    require(file >= 0 && write(file, content, size) == (ssize_t)size, "writing a file");
    close(file);
  }

  char *image = next_part(&cursor, &size);
  if (size) bind_imports(image);
  run(&request, command, image, size, ending);
  int files[STREAMS + request.wanted];
  memcpy(files, streams, sizeof streams);
  for (uint32_t i = 0; i < request.wanted; i++) files[STREAMS + i] = open(next_part(&wanted, &size), O_RDONLY | O_NOFOLLOW);
  send_answer(&request, ending, files + 1, STREAMS - 1 + request.wanted);
  for (uint32_t i = 0; i < request.wanted; i++) close(files[STREAMS + i]);
  empty_streams();
  if (request.kind != IMAGE) empty_folder();
  munmap(command, list_bytes + request.bytes);
}

int main(int count, char **arguments) {
  if (count < 3) return 2;
  /* Fixed addresses make a program that reads stray memory give the same verdict every time. They take effect at the
   * next exec, so the runner starts itself again for the sake of the children that it forks. */
  int before = personality(ADDR_NO_RANDOMIZE), after = personality(0xffffffff);
  if (before != -1 && after != before) execv(arguments[0], arguments);
  strict = strcmp(arguments[1], "strict") == 0;
  tool_environment = environ = arguments + 3;
  if (!(folder = mkdtemp(arguments[2])) || chdir(folder)) return perror(arguments[2]), 1;

  /* A child that stops itself raises no event, and so runs into the wall-clock limit. */
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL, .sa_flags = SA_NOCLDSTOP}, NULL);
  sigset_t blocked;
  sigemptyset(&blocked);
  sigaddset(&blocked, SIGCHLD);
  require((child_events = signalfd(-1, &blocked, SFD_CLOEXEC | SFD_NONBLOCK)) >= 0, "signalfd");
  sigaddset(&blocked, SIGPIPE);
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  for (int i = 0; i < STREAMS; i++) require((streams[i] = memfd_create("stream", MFD_CLOEXEC)) >= 0, "memfd_create");
  start_error = mmap(NULL, sizeof *start_error, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(start_error != MAP_FAILED, "mmap");
  held.bytes = new_memory(HELD_BYTES);
  require(!madvise(held.bytes, HELD_BYTES, MADV_DONTFORK), "madvise");
  send_all((char *)&(uint32_t){sizeof(uint32_t)}, sizeof(uint32_t));
  for (;;) serve();
}
