import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

/**
 * What a stand-in does with one prompt. A script returns this, a promise of it, or a string for `{ text }`.
 *
 *   { text, stop, thinking, usage }   a reply in the vendor's shape; `stop` is the vendor's own word
 *   { status, headers, body }         this response as it stands; an object is sent as JSON
 *   { drop: true }                    the connection is closed with no response
 *
 * Any of them may have `delayMs`.
 */
export const DEFAULT_SCRIPT = () => "int f(void) { return 0; }";

/**
 * A loopback server. `route(request, answer)` gives the response, where `answer(prompt)` asks the script.
 * Resolves to `{ url, requests, prompts, close }`: every request received, and every prompt that the script was asked.
 */
export async function standIn(route, script = DEFAULT_SCRIPT, port = 0) {
  const requests = [];
  const prompts = [];
  const server = createServer(async (incoming, outgoing) => {
    const chunks = [];
    try {
      for await (const chunk of incoming) chunks.push(chunk);
    } catch {
      return;
    }
    const body = Buffer.concat(chunks).toString();
    const { method, url, headers } = incoming;
    const request = { method, path: url, headers, body, json: body ? JSON.parse(body) : undefined };
    requests.push(request);

    const answer = async (prompt) => {
      const index = prompts.push(prompt) - 1;
      const scripted = await script({ prompt, index, request });
      const turn = typeof scripted === "string" ? { text: scripted } : scripted;
      if (turn.delayMs) await sleep(turn.delayMs);
      return { usage: { input: 100, output: 20 }, ...turn, isRaw: "status" in turn || "drop" in turn };
    };
    const response = (await route(request, answer)) ?? { status: 404, body: { error: { message: "Not found" } } };
    if (response.drop) return void outgoing.destroy();
    const isJson = typeof response.body === "object" && !Buffer.isBuffer(response.body);
    request.response = isJson ? JSON.stringify(response.body) : response.body;
    outgoing.writeHead(response.status ?? 200, {
      "content-type": isJson ? "application/json" : "text/html",
      ...response.headers,
    });
    outgoing.end(request.response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    prompts,
    async close() {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}
