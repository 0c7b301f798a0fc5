import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import { ledgerLines } from "../src/run/ledger/state.js";
import { runStudy } from "../src/run/run-study.js";
import { PATHS } from "../src/study/paths.js";
import { initStudy } from "../src/workflow/init.js";
import { pythonWith } from "./python.js";
import { type Row, timed } from "./row.js";
import { registerUnchecked } from "./stand-in-study.js";
import { timeCommand } from "./time-command.js";

const CALLS = 2000;
const IN_FLIGHT = 32;
const LATENCY_MS = 200;

async function withServer<T>(delayMs: number, work: (url: string) => Promise<T>): Promise<T> {
  const server = execa(process.execPath, ["--import", "tsx", "bench/loopback-server.ts", String(delayMs)], {
    reject: false,
  });
  const [url] = await once(server.stdout, "data");
  return work(String(url).trim()).finally(() => server.kill());
}

/** 25 items at 2 levels, under 5 inputs, 8 times. */
async function registered(folder: string, base_url: string): Promise<string> {
  const root = await initStudy(folder);
  await registerUnchecked(root, {
    tiers: { T1: { levels: ["O0", "O3"] } },
    refiners: { a: { provider: "openai", model: "m", base_url, concurrency: IN_FLIGHT } },
    runs: { floor: { refiners: ["a"], tiers: ["T1"], draws: 2, repeats: 8 } },
  });
  return root;
}

export default async function (): Promise<Row[]> {
  const python = await pythonWith("inspect", ["inspect-ai", "openai"]);
  const folder = mkdtempSync(join(tmpdir(), "memfloor-bench-"));
  const bothWays = async (name: string, url: string) => {
    const [first, second] = [
      await registered(join(folder, `${name}-1`), url),
      await registered(join(folder, `${name}-2`), url),
    ];
    const { seconds: command } = await timeCommand(["-C", first, "run"]);
    return { root: first, times: Object.entries({ command, library: await timed(() => runStudy(second)) }) };
  };
  const work = (way: string, latency: number): string =>
    `\`run\`, ${CALLS} calls, ${IN_FLIGHT} in flight, ${latency} ms latency (${way})`;

  try {
    const ideal = { name: "the ideal", seconds: ((CALLS / IN_FLIGHT) * LATENCY_MS) / 1000 };
    const slow = await withServer(LATENCY_MS, (url) => bothWays("slow", url));
    return await withServer(0, async (url) => {
      const fast = await bothWays("fast", url);
      const prompts = [...ledgerLines(join(fast.root, PATHS.runs, "0001-floor"))].flatMap(({ line }) =>
        line.event === "reply" ? [JSON.parse(line.exchange.request).messages[0].content] : [],
      );
      if (prompts.length !== CALLS) throw new Error(`The run made ${prompts.length} calls.`);
      writeFileSync(join(folder, "prompts.json"), JSON.stringify(prompts));
      const args = [
        "bench/peers/inspect_calls.py",
        join(folder, "prompts.json"),
        url,
        String(IN_FLIGHT),
        join(folder, "logs"),
      ];
      const { stdout } = await execa(python, args, { env: { LOOPBACK_API_KEY: "none" } });
      const inspect = { name: "Inspect AI, without its start-up", seconds: Number(stdout.split("\n").at(-1)) };
      return [
        ...slow.times.map(([way, seconds]) => ({
          work: work(way, LATENCY_MS),
          seconds,
          peer: ideal,
          target: { within: 1.1 },
        })),
        ...fast.times.map(([way, seconds]) => ({ work: work(way, 0), seconds, peer: inspect, target: { faster: 10 } })),
      ];
    });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
