/*
 * Runs commands one at a time, each under limits, in a folder that holds only that command's files. Requests come on
 * stdin and answers go to stdout, in the layout that src/sandbox/runner.ts describes.
 *
 * usage: runner strict|lenient FOLDER_TEMPLATE [NAME=VALUE ...]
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
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "filter.h"

enum { EXITED, SIGNALLED, OUT_OF_CPU, OUT_OF_TIME, OUT_OF_SPACE, NOT_STARTED };
/* Standard input, output and error, and a channel on which a program can report apart from what it prints. */
enum { STREAMS = 4 };

struct request {
  uint32_t confined, cpu_ms, wall_ms, memory_mib, file_bytes, output_bytes, arguments, files, wanted;
};

static char *folder;
static char **tool_environment;
static int strict, child_events;
/* Set by a child that could not start: after vfork it shares this memory. */
static volatile int start_error;

static void empty_folder(void) {
  DIR *entries = opendir(".");
  if (!entries) return;
  for (struct dirent *entry; (entry = readdir(entries));) unlink(entry->d_name);
  closedir(entries);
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

static void receive(void *into, size_t size) {
  if (size && fread(into, size, 1, stdin) != 1) leave(0);
}

static char *receive_bytes(uint32_t *size) {
  receive(size, sizeof *size);
  char *bytes = malloc((size_t)*size + 1);
  require(bytes != NULL, "malloc");
  receive(bytes, *size);
  bytes[*size] = 0;
  return bytes;
}

static char **receive_texts(uint32_t count) {
  char **texts = calloc(count + 1, sizeof *texts);
  require(texts != NULL, "calloc");
  for (uint32_t i = 0, size; i < count; i++) texts[i] = receive_bytes(&size);
  return texts;
}

static void free_texts(char **texts) {
  for (char **text = texts; *text; text++) free(*text);
  free(texts);
}

static void receive_into(int file) {
  uint32_t size;
  char *bytes = receive_bytes(&size);
  require(file >= 0 && pwrite(file, bytes, size, 0) == (ssize_t)size, "writing a file");
  free(bytes);
}

/* Sends the start of a file and closes it. A file that is missing is sent as empty. */
static void send_file(int file, uint32_t limit) {
  struct stat facts;
  uint32_t size = fstat(file, &facts) ? 0 : facts.st_size < limit ? facts.st_size : limit;
  char *bytes = malloc((size_t)size + 1);
  require(bytes && (!size || pread(file, bytes, size, 0) == (ssize_t)size), "reading a file");
  fwrite(&size, sizeof size, 1, stdout);
  fwrite(bytes, 1, size, stdout);
  free(bytes);
  close(file);
}

/* A limit that is already lower stays as it is. */
static void limit(int resource, rlim_t soft, rlim_t hard) {
  struct rlimit now;
  getrlimit(resource, &now);
  if (hard < now.rlim_max) now.rlim_max = hard;
  now.rlim_cur = soft < now.rlim_max ? soft : now.rlim_max;
  setrlimit(resource, &now);
}

static void become(const struct request *request, char **command, const int *streams) {
  static char *no_environment[] = {NULL};
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  setsid();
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
  if (request->confined) {
    limit(RLIMIT_STACK, 8 << 20, 8 << 20);
    limit(RLIMIT_NOFILE, 32, 32);
    if (confine() == 0 || !strict) execve(command[0], command, no_environment);
  } else {
    execvpe(command[0], command, tool_environment);
  }
  start_error = errno;
  _exit(127);
}

static void run(const struct request *request, char **command, const int *streams, uint32_t ending[2]) {
  start_error = 0;
  pid_t child = vfork();
  if (child == 0) become(request, command, streams);
  require(child > 0, "vfork");

  /* With no events asked for, stdin wakes us only when memfloor has gone. */
  struct pollfd events[] = {{child_events, POLLIN, 0}, {0, 0, 0}};
  int woken = poll(events, 2, request->wall_ms), status;
  struct rusage usage;
  kill(-child, SIGKILL);
  wait4(child, &status, 0, &usage);
  while (wait(NULL) > 0) continue;
  struct signalfd_siginfo event;
  while (read(child_events, &event, sizeof event) > 0) continue;
  if (events[1].revents) leave(0);

  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  long cpu_ms = (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000 +
                (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1000;
  ending[1] = start_error ? start_error : signal ? signal : WEXITSTATUS(status);
  if (start_error) ending[0] = NOT_STARTED;
  else if (signal == SIGKILL && woken == 0) ending[0] = OUT_OF_TIME;
  else if (signal == SIGPROF || signal == SIGXCPU || (status && cpu_ms >= request->cpu_ms)) ending[0] = OUT_OF_CPU;
  else if (signal == SIGXFSZ) ending[0] = OUT_OF_SPACE;
  else ending[0] = signal ? SIGNALLED : EXITED;
}

static void serve(void) {
  struct request request;
  receive(&request, sizeof request);
  int streams[STREAMS];
  for (int i = 0; i < STREAMS; i++) require((streams[i] = memfd_create("stream", MFD_CLOEXEC)) >= 0, "memfd_create");
  char **command = receive_texts(request.arguments), **wanted = receive_texts(request.wanted);
  for (uint32_t i = 0, size; i < request.files; i++) {
    char *name = receive_bytes(&size);
    int file = open(name, O_WRONLY | O_CREAT | O_EXCL, 0700);
    receive_into(file);
    close(file);
    free(name);
  }

  uint32_t ending[2];
  run(&request, command, streams, ending);
  fwrite(ending, sizeof ending, 1, stdout);
  close(streams[0]);
  for (int i = 1; i < STREAMS; i++) send_file(streams[i], request.output_bytes);
  for (char **name = wanted; *name; name++) send_file(open(*name, O_RDONLY | O_NOFOLLOW), request.file_bytes);
  empty_folder();
  if (fflush(stdout)) leave(0);
  free_texts(command);
  free_texts(wanted);
}

int main(int count, char **arguments) {
  if (count < 3) return 2;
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
  /* Fixed addresses make a program that reads stray memory give the same verdict every time. */
  personality(ADDR_NO_RANDOMIZE);
  fputc('!', stdout);
  fflush(stdout);
  for (;;) serve();
}
