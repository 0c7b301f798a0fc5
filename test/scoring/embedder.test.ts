import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeAll, beforeEach, expect, test, vi } from "vitest";
import { silent } from "../../src/base/progress.js";
import { embed } from "../../src/scoring/embedder/embedder.js";
import { EMBEDDER_FILES, embedderPresent, fetchEmbedder, readEmbedderFile } from "../../src/scoring/embedder/files.js";
import { computeVectors } from "../../src/scoring/embedder/model.js";
import { readVectors, storeVectors } from "../../src/scoring/embedder/store.js";
import { scratch } from "../memfloor.js";

const reference = JSON.parse(readFileSync("test/fixtures/minilm-cosines.json", "utf8"));
const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
const bits = (vectors) => vectors.reduce((hash, vector) => hash.update(vector), createHash("sha256")).digest("hex");

const [model, cache] = [scratch(), scratch()];
let vectors;
beforeAll(async () => {
  await fetchEmbedder(silent);
  mkdirSync(join(model, "onnx"));
  for (const file of Object.values(EMBEDDER_FILES)) {
    writeFileSync(join(model, file.file), await readEmbedderFile(file, silent));
  }
  useModel();
  vectors = await embed(reference.texts);
});
function useModel() {
  vi.stubEnv("MEMFLOOR_EMBEDDER_DIR", model);
  vi.stubEnv("MEMFLOOR_CACHE", cache);
}
beforeEach(useModel);
afterEach(() => vi.unstubAllEnvs());

test("cosines match Python sentence-transformers to 1e-5 on 50 identifiers", () => {
  const errors = reference.cosines.flatMap((row, i) =>
    row.map((cosine, j) => Math.abs(dot(vectors.get(reference.texts[i]), vectors.get(reference.texts[j])) - cosine)),
  );
  expect(errors).toHaveLength(1225);
  expect(Math.max(...errors)).toBeLessThan(1e-5);
});

test("the bits are those that this store format was released with", () => {
  // If a new runtime changes them, raise STORE_FORMAT: every published number could move in its last digits.
  expect(bits([...vectors.values()])).toBe("c3ae26844accfe68879b9b3884f9c8ae298eba0b6268bfddc4c491bbf905ba4e");
});

test("a text's bits do not depend on its batch or on the number of threads", async () => {
  const texts = ["count", "local_10", "hourly_rate", reference.texts.at(-1)];
  const alone = new Map();
  for await (const batch of computeVectors(texts, silent, 1)) for (const entry of batch) alone.set(...entry);
  expect(bits(texts.map((text) => alone.get(text)))).toBe(bits(texts.map((text) => vectors.get(text))));
});

test("cached vectors are returned, in the order asked, without the model", async () => {
  vi.stubEnv("MEMFLOOR_EMBEDDER_DIR", scratch());
  expect(embedderPresent()).toBe(false);
  expect([...(await embed(["sum", "i", "sum"]))]).toEqual(["sum", "i"].map((text) => [text, vectors.get(text)]));
  await expect(embed(["not cached"])).rejects.toThrow(/model.onnx does not exist/);
});

test("a folder with other weights is refused", async () => {
  const folder = scratch();
  for (const name of ["tokenizer.json", "tokenizer_config.json"]) symlinkSync(join(model, name), join(folder, name));
  writeFileSync(join(folder, "model.onnx"), "");
  truncateSync(join(folder, "model.onnx"), EMBEDDER_FILES.weights.bytes);
  vi.stubEnv("MEMFLOOR_EMBEDDER_DIR", folder);
  await expect(fetchEmbedder(silent)).rejects.toThrow(/model.onnx does not match its checksum/);
});

test.each([
  ["a cut list", ".texts", (path) => truncateSync(path, 3)],
  ["another list", ".texts", (path) => writeFileSync(path, '["sum","i"]')],
  ["cut vectors", ".vectors", (path) => truncateSync(path, 1536)],
  ["zeroed vectors", ".vectors", (path) => writeFileSync(path, Buffer.alloc(3072))],
])("a stored segment with %s is passed over, and mended by storing again", (_, ending, damage) => {
  const folder = scratch();
  const pair = new Map(["i", "sum"].map((text) => [text, vectors.get(text)]));
  const read = () => readVectors(folder, new Set(pair.keys()));
  storeVectors(folder, pair);
  damage(
    join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(ending)),
    ),
  );
  expect(read().size).toBe(0);
  storeVectors(folder, pair);
  expect(read()).toEqual(pair);
});
