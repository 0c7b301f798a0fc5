import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { silent } from "../../src/base/progress.js";
import { fetchHubFile, findHubFile, hubPath } from "../../src/models/hub.js";
import { scratch } from "../memfloor.js";

// From `echo hello | sha256sum` and `echo hello | git hash-object --stdin`.
const SHA256 = "5891b5b522d5df086d0ff0b110fbd9d21bb4fc7163af34d08286a2e846f6be03";
const BLOB_ID = "ce013625030ba8dba906f756967f9e9ca394464a";
const COMMIT = "a".repeat(40);
const address = { repository: "owner/model", revision: "main", file: "onnx/my model.bin" };
const file = { ...address, revision: COMMIT, checksum: SHA256, bytes: 6 };

let server;
let answer;
let asked;
beforeEach(async () => {
  asked = [];
  answer = (_, response) => response.end("hello\n");
  server = createServer((request, response) => {
    asked.push(request.url);
    answer(request, response);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  vi.stubEnv("HF_ENDPOINT", `http://127.0.0.1:${server.address().port}/`);
  vi.stubEnv("MEMFLOOR_CACHE", scratch());
  vi.stubEnv("HF_HOME", scratch());
});
afterEach(() => {
  server.close().closeAllConnections();
  vi.unstubAllEnvs();
});

test("a file is downloaded once, at its revision", async () => {
  await fetchHubFile(file, silent);
  expect(readFileSync(await fetchHubFile(file, silent), "utf8")).toBe("hello\n");
  expect(asked).toEqual([`/owner/model/resolve/${COMMIT}/onnx/my%20model.bin`]);
});

test("a git blob id serves as a checksum", async () => {
  expect(readFileSync(await fetchHubFile({ ...file, checksum: BLOB_ID }, silent), "utf8")).toBe("hello\n");
});

test("two downloads of one file at once leave one whole file", async () => {
  await Promise.all([fetchHubFile(file, silent), fetchHubFile(file, silent)]);
  expect(readdirSync(dirname(hubPath(file)))).toEqual(["my model.bin"]);
});

test.each([
  ["other bytes", (response) => response.end("jello\n"), /does not match its checksum/],
  ["too many bytes", (response) => response.end("hello\nmore"), /does not match its checksum/],
  ["a cut connection", (response) => response.write("hel", () => response.destroy()), /Could not download/],
  ["a 404", (response) => response.writeHead(404).end(), /answered 404 .* does not exist/],
])("%s gives a clear error and leaves nothing in the cache", async (_, respond, message) => {
  answer = (_request, response) => respond(response);
  await expect(fetchHubFile(file, silent)).rejects.toThrow(message);
  expect(readdirSync(dirname(hubPath(file)))).toEqual([]);
});

test("with no connection the error names the cause and the way out", async () => {
  server.close();
  await expect(fetchHubFile(file, silent)).rejects.toThrow(/ECONNREFUSED.*HF_ENDPOINT/);
  expect(existsSync(hubPath(file))).toBe(false);
});

test("a large file is pinned from the hub's redirect", async () => {
  const headers = { location: "/store", "x-repo-commit": COMMIT, "x-linked-etag": `"${SHA256}"`, "x-linked-size": 6 };
  answer = (_, response) => response.writeHead(302, { ...headers, "content-length": 999 }).end();
  expect(await findHubFile(address)).toEqual(file);
});

test("a small file's size is read past the redirect", async () => {
  const headers = { location: "/cached", "x-repo-commit": COMMIT, "x-linked-etag": `"${BLOB_ID}"` };
  answer = (request, response) =>
    request.url === "/cached"
      ? response.writeHead(200, { "content-length": 6 }).end()
      : response.writeHead(307, { ...headers, "content-length": 999 }).end();
  expect(await findHubFile(address)).toEqual({ ...file, checksum: BLOB_ID });
});

test("an optional file is absent on a 404, but not when the hub fails", async () => {
  answer = (_, response) => response.writeHead(404).end();
  expect(await findHubFile(address)).toBeUndefined();
  answer = (_, response) => response.writeHead(503).end();
  await expect(findHubFile(address)).rejects.toThrow(/answered 503/);
});

test("a download that a killed process left is removed, and one under way is left alone", async () => {
  const folder = dirname(hubPath(file));
  for (const name of ["old", "live"]) mkdirSync(`${folder}/.staging-${name}`, { recursive: true });
  utimesSync(`${folder}/.staging-old`, 0, 0);
  await fetchHubFile(file, silent);
  expect(readdirSync(folder)).toEqual([".staging-live", "my model.bin"]);
});

test("a renamed repository is followed to its new name", async () => {
  const headers = { "x-repo-commit": COMMIT, etag: `"${SHA256}"`, "content-length": 6 };
  answer = ({ url }, response) =>
    url.startsWith("/owner/")
      ? response.writeHead(307, { location: url.replace("owner", "heir"), etag: "other" }).end()
      : response.writeHead(200, headers).end("hello\n");
  expect(await findHubFile(address)).toEqual(file);
  expect(readFileSync(await fetchHubFile(file, silent), "utf8")).toBe("hello\n");
});

function putInSharedCache(content) {
  const folder = join(process.env.HF_HOME, "hub", "models--owner--model");
  const path = join(folder, "snapshots", COMMIT, file.file);
  for (const made of [dirname(path), join(folder, "refs")]) mkdirSync(made, { recursive: true });
  writeFileSync(join(folder, "refs", "main"), COMMIT);
  writeFileSync(path, content);
  return path;
}

test("with HF_HUB_OFFLINE the hub is never asked, and a file comes from the cache under HF_HOME", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  await expect(findHubFile(address)).rejects.toThrow("HF_HUB_OFFLINE is set");
  await expect(fetchHubFile(file, silent)).rejects.toThrow("HF_HUB_OFFLINE is set");
  const path = putInSharedCache("hello\n");
  expect(await findHubFile(address)).toEqual(file);
  expect(await fetchHubFile(file, silent)).toBe(path);
  expect(asked).toEqual([]);
});

test("a file under HF_HOME with other bytes is neither used nor touched", async () => {
  const path = putInSharedCache("jello\n");
  expect(readFileSync(await fetchHubFile(file, silent), "utf8")).toBe("hello\n");
  expect(readFileSync(path, "utf8")).toBe("jello\n");
});
