import { once } from "node:events";
import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import { openSandbox } from "../../src/sandbox/sandbox.js";
import { probeSandbox } from "../../src/sandbox/setup.js";
import { scratch } from "../memfloor.js";
import { withoutSandbox } from "./without-sandbox.js";

/** Each probe tries a bounded amount of something, and prints how far it got. */
const PROBES = `
#include <arpa/inet.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
extern char **environ;
int main(int count, char **words) {
  int done = 0;
#define PROBE(name) if (!strcmp(words[1], name))
  PROBE("fork") for (int i = 0; i < 20; i++) { int child = fork(); if (!child) _exit(0); done += child > 0; }
  PROBE("allocate") while (done < 200 && malloc(1 << 20)) done++;
  PROBE("raise-limit") done = !setrlimit(RLIMIT_AS, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY});
  PROBE("print") for (; done < 3000; done++) printf("%1000d", 0);
  PROBE("spin") { signal(SIGPROF, SIG_IGN); signal(SIGXCPU, SIG_IGN); for (volatile long i = 0; i < 2e10; i++); }
  PROBE("sleep") sleep(atoi(words[2]));
  PROBE("environment") while (environ[done]) done++;
  PROBE("read") done = fopen(words[2], "r") != 0;
  PROBE("write") done = fopen(words[2], "w") != 0;
  PROBE("signal") done = !kill(1, 0);
  PROBE("connect") {
    struct sockaddr_in address = {AF_INET, htons(atoi(words[2])), {htonl(INADDR_LOOPBACK)}};
    done = !connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address);
  }
  printf("%d", done);
}`;

afterEach(() => vi.unstubAllEnvs());

describe.skipIf(await withoutSandbox())("the sandbox", () => {
  let sandbox;
  let program;
  const probe = (args, limits, box = sandbox) =>
    box.run({ kind: "program", argv: ["./probe", ...args], files: { probe: program }, limits });
  const reached = async (...given) => Number((await probe(...given)).stdout);
  const tool = (argv, box = sandbox) => box.run({ kind: "tool", argv });

  beforeAll(async () => {
    vi.stubEnv("MEMFLOOR_TEST_SECRET", "hidden");
    sandbox = await openSandbox({ workers: 1 });
    const argv = ["gcc", "probe.c", "-o", "probe"];
    [program] = (await sandbox.run({ kind: "tool", argv, files: { "probe.c": PROBES }, wanted: ["probe"] })).files;
  });
  afterAll(() => sandbox.close());

  it("lets a program start no process and signal no other", async () => {
    expect([await reached(["fork"]), await reached(["signal"])]).toEqual([0, 0]);
  });

  it("holds a program to its memory limit, which it cannot raise", async () => {
    expect(await reached(["allocate"])).toBe(200);
    const held = await reached(["allocate"], { memoryMiB: 64 });
    expect(held).toBeGreaterThan(32);
    expect(held).toBeLessThan(64);
    expect(await reached(["raise-limit"])).toBe(0);
  });

  it("ends a program that prints past its limit, and hands back only the start", async () => {
    const { ending, stdout } = await probe(["print"], { fileBytes: 1e6, outputBytes: 100 });
    expect([ending.kind, stdout.length]).toEqual(["output-limit", 100]);
  });

  it("ends a program that ignores the signals of its time limit", async () => {
    expect((await probe(["spin"], { cpuMs: 50 })).ending).toEqual({ kind: "timeout", clock: "cpu" });
  });

  it("does not count waiting as processor time, and ends a long wait by the clock", async () => {
    expect((await probe(["sleep", "1"], { cpuMs: 100 })).ending).toEqual({ kind: "exit", code: 0 });
    expect((await probe(["sleep", "60"], { wallMs: 100 })).ending).toEqual({ kind: "timeout", clock: "wall" });
  });

  it("gives a program no environment, and a tool none of ours", async () => {
    expect(await reached(["environment"])).toBe(0);
    expect(String((await tool(["env"])).stdout).match(/^\w+/gm)).toEqual(["PATH", "LC_ALL", "TMPDIR"]);
  });

  it("hides the user's files from programs and tools, which --no-sandbox does not", async () => {
    const canary = join(scratch(), "canary");
    writeFileSync(canary, "secret");
    expect([await reached(["read", canary]), await reached(["write", canary])]).toEqual([0, 0]);
    await tool(["sh", "-c", 'echo changed > "$0"', canary]);
    expect(String((await tool(["cat", canary, resolve("package.json")])).stdout)).toBe("");
    expect(readFileSync(canary, "utf8")).toBe("secret");

    const open = await openSandbox({ sandboxed: false });
    expect([open.sandboxed, await reached(["read", canary], {}, open)]).toEqual([false, 1]);
    await open.close();
  });

  it("lets a program write no file, and leaves none of one command to the next", async () => {
    expect(await reached(["write", "note"])).toBe(0);
    await tool(["touch", "note"]);
    expect(String((await tool(["ls"])).stdout)).toBe("");
  });

  it("lets a program reach no listener on loopback", async () => {
    let connections = 0;
    const server = createServer((socket) => socket.destroy()).on("connection", () => connections++);
    await once(server.listen(0, "127.0.0.1"), "listening");
    expect([await reached(["connect", String(server.address().port)]), connections]).toEqual([0, 0]);
    server.close();
  });

  it.each([true, false])("ends with memfloor, even when that is killed (sandboxed: %s)", async (sandboxed) => {
    const seconds = `600.${process.pid}${Number(sandboxed)}`;
    const script = `
      const { openSandbox } = await import("./dist/sandbox/sandbox.js");
      await (await openSandbox({ sandboxed: ${sandboxed} })).run({ kind: "program", argv: ["/bin/sleep", "${seconds}"] });`;
    const commandOf = (pid) => (existsSync(`/proc/${pid}/cmdline`) ? readFileSync(`/proc/${pid}/cmdline`, "utf8") : "");
    const sleeping = () => readdirSync("/proc").some((pid) => commandOf(pid) === `/bin/sleep\0${seconds}\0`);
    const parent = execa(process.execPath, ["--input-type=module", "-e", script], { reject: false });
    await expect.poll(sleeping, { timeout: 60_000 }).toBe(true);
    parent.kill("SIGKILL");
    await expect.poll(sleeping, { timeout: 20_000 }).toBe(false);
  });

  it("explains itself where bubblewrap cannot make namespaces", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "bwrap"), "#!/bin/sh\necho 'bwrap: No permissions to create new namespace' >&2; exit 1");
    chmodSync(join(folder, "bwrap"), 0o755);
    vi.stubEnv("PATH", `${folder}:${process.env.PATH}`);
    const { works, detail } = await probeSandbox();
    expect(works).toBe(false);
    expect(detail).toMatch(/No permissions to create new namespace.*Docker.*--no-sandbox/s);
  });

  it("gives the line that installs a missing bubblewrap", async () => {
    const folder = scratch();
    writeFileSync(join(folder, "dnf"), "", { mode: 0o755 });
    vi.stubEnv("PATH", folder);
    expect((await probeSandbox()).detail).toContain("sudo dnf install -y bubblewrap");
  });
});
