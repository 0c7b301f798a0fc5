import { existsSync, readFileSync, rmSync, statSync } from "node:fs";
import { basename, resolve } from "node:path";
import { sha256 } from "../../base/digest.js";
import { InputError, ToolError } from "../../base/errors.js";
import type { Progress } from "../../base/progress.js";
import { fetchHubFile, type HubFile, hubPath, isDownloaded } from "../../models/hub.js";

const origin = { repository: "Xenova/all-MiniLM-L6-v2", revision: "751bff37182d3f1213fa05d7196b954e230abad9" };

export const EMBEDDER_FILES = {
  weights: {
    ...origin,
    file: "onnx/model.onnx",
    checksum: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    bytes: 90_387_606,
  },
  tokenizer: {
    ...origin,
    file: "tokenizer.json",
    checksum: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    bytes: 711_661,
  },
  tokenizerConfig: {
    ...origin,
    file: "tokenizer_config.json",
    checksum: "9261e7d79b44c8195c1cada2b453e55b00aeb81e907a6664974b4d7776172ab3",
    bytes: 366,
  },
} as const satisfies Record<string, HubFile>;

/** Identifies the model behind every cosine. */
export const EMBEDDER_DIGEST = sha256(
  Object.values(EMBEDDER_FILES)
    .map(({ checksum }) => checksum)
    .join("\n"),
);

/** A user's folder may be laid out as the repository is, or be flat. */
function pathOf(file: HubFile): string {
  const folder = process.env.MEMFLOOR_EMBEDDER_DIR;
  if (!folder) return hubPath(file);
  const flat = resolve(folder, basename(file.file));
  return existsSync(flat) ? flat : resolve(folder, file.file);
}

/** Whether embedding can start with no download. */
export function embedderPresent(): boolean {
  return Object.values(EMBEDDER_FILES).every((file) =>
    process.env.MEMFLOOR_EMBEDDER_DIR ? existsSync(pathOf(file)) : isDownloaded(file),
  );
}

function verifiedBytes(file: HubFile): Buffer | undefined {
  const path = pathOf(file);
  if (statSync(path, { throwIfNoEntry: false })?.size !== file.bytes) return undefined;
  const bytes = readFileSync(path);
  return sha256(bytes) === file.checksum ? bytes : undefined;
}

/** One of the model's files, checked each time it is read: other weights would silently change every cosine. */
export async function readEmbedderFile(file: HubFile, progress: Progress): Promise<Buffer> {
  const bytes = verifiedBytes(file);
  if (bytes) return bytes;
  const path = pathOf(file);
  if (process.env.MEMFLOOR_EMBEDDER_DIR) {
    const fault = existsSync(path) ? "does not match its checksum" : "does not exist";
    throw new InputError(
      `${path} ${fault}. MEMFLOOR_EMBEDDER_DIR must hold ${file.file} of ${file.repository} at revision ` +
        `${file.revision}, byte for byte. Unset it to have memfloor download the model.`,
    );
  }
  rmSync(path, { force: true });
  try {
    return readFileSync(await fetchHubFile(file, progress));
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    throw new ToolError(
      `${error.message}\nTo work offline, set MEMFLOOR_EMBEDDER_DIR to a copy of ${file.repository}.`,
    );
  }
}

/** Downloads whichever of the model's files are missing or damaged. */
export async function fetchEmbedder(progress: Progress): Promise<void> {
  for (const file of Object.values(EMBEDDER_FILES)) await readEmbedderFile(file, progress);
}
