import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const SERVER = `
const { createServer } = require("node:http");
const { appendFileSync, writeFileSync } = require("node:fs");
const args = process.argv.slice(2);
const flag = (name) => args[args.indexOf(name) + 1];
if (args[0] === "--version") { console.log(OPTIONS.version); process.exit(0); }
writeFileSync(RECORD, JSON.stringify({ args, env: process.env, pid: process.pid }) + "\\n");
if (OPTIONS.fail) { console.error(OPTIONS.fail); process.exit(1); }
let unready = 2;
createServer(async (request, response) => {
  const send = (status, body) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  if (request.url === "/health") return send(unready-- > 0 ? 503 : 200, {});
  if (request.method === "GET") return send(request.url === VERSION_ROUTE ? 200 : 404, { version: OPTIONS.version });
  let body = "";
  for await (const chunk of request) body += chunk;
  appendFileSync(RECORD, JSON.stringify({ path: request.url, json: JSON.parse(body) }) + "\\n");
  const text = OPTIONS.text;
  if (request.url === "/generate") return send(200, { generated_text: text, details: { finish_reason: "eos_token", generated_tokens: 1 } });
  const answer = request.url === "/v1/completions" ? { text } : { message: { role: "assistant", content: text } };
  send(200, { model: JSON.parse(body).model, choices: [{ ...answer, finish_reason: "stop" }] });
}).listen(flag("--port"), flag(HOST_FLAG));
`;

const LAUNCHERS = {
  vllm: { program: "vllm", HOST_FLAG: "--host", VERSION_ROUTE: "/version" },
  tgi: { program: "text-generation-launcher", HOST_FLAG: "--hostname", VERSION_ROUTE: "/info" },
};

/**
 * Writes a fake `vllm` or `text-generation-launcher` into `folder`, for the front of PATH. It answers every prompt with
 * `text`, or prints `fail` and exits. Returns a function that reads `{ args, env, pid, requests }` of its last launch.
 */
export function fakeLauncher(folder, server, { text = "int f(void) { return 0; }", fail, version = "9.9.9" } = {}) {
  const { program, ...constants } = LAUNCHERS[server];
  const record = join(folder, `${program}.jsonl`);
  const header = Object.entries({ ...constants, RECORD: record, OPTIONS: { text, fail, version } })
    .map(([name, value]) => `const ${name} = ${JSON.stringify(value)};`)
    .join("\n");
  writeFileSync(join(folder, program), `#!/usr/bin/env node\n${header}${SERVER}`, { mode: 0o755 });
  return () => {
    const [launch, ...requests] = readFileSync(record, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    return { ...launch, requests };
  };
}
