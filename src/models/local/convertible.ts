import type * as z from "zod";
import { InputError } from "../../base/errors.js";
import { parseJson } from "../../base/json.js";
import { MEBIBYTE, readText } from "../../base/text.js";
import { excerpt } from "../attempt.js";

const SETTINGS_LIMIT = 128 * MEBIBYTE;

/** A conversion that is nearly right gives a model that runs and is quietly worse, so anything unknown is refused. */
export function unconvertible(reason: string): InputError {
  return new InputError(
    `memfloor cannot convert this model for llama-server: ${reason}. Convert it with llama.cpp's convert_hf_to_gguf.py and give the GGUF file as the model, or set server: vllm.`,
  );
}

/** Reads one of a model's JSON files, of which `shape` accepts only what can be converted. */
export function readSettings<T>(path: string, shape: z.ZodType<T>): T {
  const value = parseJson(readText(path, SETTINGS_LIMIT));
  if (value === undefined) throw new InputError(`${path} is not JSON. Download it again.`);
  const parsed = shape.safeParse(value, { reportInput: true });
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const found = issue?.input === undefined ? "missing" : excerpt(JSON.stringify(issue.input), 120);
  throw unconvertible(`${issue?.path.join(".") || "the whole"} in ${path} is ${found}`);
}
