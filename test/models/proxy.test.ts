import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { sha256 } from "../../src/base/digest.js";
import { silent } from "../../src/base/progress.js";
import { proxyFor } from "../../src/models/http/proxy.js";
import { fetchHubFile } from "../../src/models/hub.js";
import { scratch } from "../memfloor.js";
import { completion, openaiStandIn } from "../stand-ins/openai.js";
import { opened, REQUEST, serving, withEnv } from "./open.js";

const BODY = JSON.stringify(completion({ model: "m", messages: [] }, { text: "from the proxy" }));

/** A proxy that answers every request itself, refuses every tunnel, and so reaches no other host. */
async function proxy() {
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request);
    request.resume().on("end", () => response.end(BODY));
  });
  server.on("connect", (request, socket) => {
    seen.push(request);
    socket.end("HTTP/1.1 407 Proxy Authentication Required\r\ncontent-length: 0\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const url = `http://me:secret@127.0.0.1:${server.address().port}`;
  withEnv({ http_proxy: url, https_proxy: url, no_proxy: "", NO_PROXY: "", GATE: "0123456789abcdef" });
  return seen;
}

const hosted = (base_url) => opened({ provider: "openai", model: "m", base_url, api_key_env: "GATE" });

it("a call goes through HTTP_PROXY, with the proxy's password in no stored byte", async () => {
  const seen = await proxy();
  const attempt = await (await hosted("http://model.invalid/v1")).call(REQUEST);
  expect(attempt.reply.text).toBe("from the proxy");
  expect(seen).toMatchObject([
    {
      url: "http://model.invalid/v1/chat/completions",
      headers: { "proxy-authorization": `Basic ${btoa("me:secret")}` },
    },
  ]);
  expect(JSON.stringify(attempt)).not.toContain("secret");
});

it("an https call asks HTTPS_PROXY for a tunnel, and does not show it the key", async () => {
  const seen = await proxy();
  expect((await (await hosted("https://model.invalid/v1")).call(REQUEST)).failure.message).toContain("407");
  expect(seen).toMatchObject([{ method: "CONNECT", url: "model.invalid:443" }]);
  expect(seen[0].headers.authorization).toBeUndefined();
});

it("a download goes through the proxy too", async () => {
  await proxy();
  withEnv({ HF_ENDPOINT: "http://hub.invalid", MEMFLOOR_CACHE: scratch() });
  const file = { repository: "o/m", revision: "r", file: "f", checksum: sha256(BODY), bytes: BODY.length };
  expect(readFileSync(await fetchHubFile(file, silent), "utf8")).toBe(BODY);
});

it("loopback and the hosts in NO_PROXY are reached directly", async () => {
  const seen = await proxy();
  const { url } = await serving(openaiStandIn(() => "direct"));
  expect((await (await hosted(url)).call(REQUEST)).reply.text).toBe("direct");
  expect(seen).toEqual([]);
  withEnv({ NO_PROXY: "other.invalid,.lab.invalid" });
  expect(proxyFor(new URL("https://gpu.lab.invalid"))).toBeUndefined();
});

it("a proxy of another kind is refused before any call", async () => {
  withEnv({ https_proxy: "socks5://127.0.0.1:1", no_proxy: "", NO_PROXY: "", GATE: "0123456789abcdef" });
  await expect(hosted("https://model.invalid/v1")).rejects.toThrow("not an http:// or https:// address");
});
