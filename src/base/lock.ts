import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { Refusal } from "./errors.js";
import { namesIn, readIfPresent } from "./folder.js";

/**
 * Does `work` while no other process does any under the same `folder` of claims.
 *
 * A claim is alive while its socket accepts, which the kernel ends with the process. Locks that go stale by the clock
 * would let a second run in, and bill twice, whenever the first is suspended.
 */
export async function withLock<T>(folder: string, work: () => Promise<T>): Promise<T> {
  const id = randomUUID().slice(0, 8);
  const socket = join(tmpdir(), `memfloor-${id}.sock`);
  const server = createServer((probe) => probe.destroy()).listen(socket);
  await once(server, "listening");
  const mine = `${hostname()}@${process.pid}@${id}`;
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, ".gitignore"), "*\n");
    writeFileSync(join(folder, mine), socket);
    for (const claim of namesIn(folder).filter((name) => name !== mine)) await clearOrRefuse(folder, claim);
    return await work();
  } finally {
    rmSync(join(folder, mine), { force: true });
    server.close();
  }
}

async function clearOrRefuse(folder: string, claim: string): Promise<void> {
  const [host, pid] = claim.split("@");
  const path = join(folder, claim);
  if (host !== hostname()) {
    throw new Refusal(`Another memfloor is already running here, from ${host}. If it has ended, delete ${path}`);
  }
  if (await accepts(readIfPresent(path)?.toString())) {
    throw new Refusal(`Another memfloor (process ${pid}) is already running here. Wait for it, or stop it.`);
  }
  rmSync(path, { force: true });
}

async function accepts(path: string | undefined): Promise<boolean> {
  if (!path) return false;
  const probe = connect({ path });
  try {
    await once(probe, "connect");
    return true;
  } catch (error) {
    return !["ECONNREFUSED", "ENOENT"].includes((error as NodeJS.ErrnoException).code ?? "");
  } finally {
    probe.destroy();
  }
}
