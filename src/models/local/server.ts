import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { messageOf, ToolError } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { MEBIBYTE } from "../../base/text.js";
import { transport } from "../http/transport.js";
import { childEnvironment } from "../keys.js";
import type { OpenOptions } from "../model.js";
import { requireProgram, startProgram } from "./program.js";
import { type Launch, LOOPBACK, SERVERS, serverEnvironment } from "./servers.js";

interface RunningServer {
  url: string;
  version: string;
  /** Why the server has exited, or undefined while it runs. */
  exitMessage(): string | undefined;
  stop(): Promise<void>;
}

/** vLLM and TGI download the weights within this time. */
const STARTUP_MINUTES = 120;
const POLL_MS = 50;

/** Binding the port first makes sure that whatever answers on it afterwards is our server. */
async function freePort(wanted = 0): Promise<number> {
  const probe = createServer().listen(wanted, LOOPBACK);
  await once(probe, "listening").catch((error: unknown) => {
    throw new ToolError(
      `Port ${wanted} is not free (${messageOf(error)}). Choose another, or none to have one chosen.`,
    );
  });
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

async function get(url: string): Promise<string | undefined> {
  const request = { url: new URL(url), method: "GET", headers: {}, body: "" };
  const response = await transport(request, { timeoutMs: 30_000, bytes: MEBIBYTE });
  return "status" in response && response.status === 200 ? response.body.toString() : undefined;
}

/** Starts a server on loopback, and resolves once it takes requests. */
export async function startServer(
  launch: Omit<Launch, "port">,
  { cwd, withhold }: OpenOptions,
): Promise<RunningServer> {
  const { spec } = launch;
  const kind = SERVERS[spec.server];
  const port = await freePort(spec.port);
  const argv = [requireProgram(kind.program), ...kind.flags({ ...launch, port }).map(String), ...spec.server_args];
  const program = startProgram(argv, { cwd, env: serverEnvironment(kind, childEnvironment(withhold)) });

  let exitMessage: string | undefined;
  const ended = program.ended.then((status) => {
    const advice = status === 137 ? " It was killed, perhaps for memory: lower concurrency or context." : "";
    exitMessage = `${kind.program} ended with status ${status ?? "unknown"}.${advice} Its last output:\n${program.lastOutput()}`;
  });
  const stop = (): Promise<void> => {
    program.stop();
    return ended;
  };

  const url = `http://${LOOPBACK}:${port}`;
  const deadline = Date.now() + STARTUP_MINUTES * 60_000;
  while ((await get(`${url}/health`)) === undefined) {
    if (exitMessage) throw new ToolError(exitMessage);
    if (Date.now() > deadline) {
      await stop();
      throw new ToolError(`${kind.program} was not ready in ${STARTUP_MINUTES} minutes:\n${program.lastOutput()}`);
    }
    await sleep(POLL_MS);
  }
  const about = z.record(z.string(), z.unknown()).safeParse(parseJson((await get(url + kind.version.route)) ?? ""));
  return { url, version: String(about.data?.[kind.version.field] ?? "unknown"), exitMessage: () => exitMessage, stop };
}
