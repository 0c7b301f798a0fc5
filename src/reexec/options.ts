import * as z from "zod";
import { InputError } from "../base/errors.js";
import { FLAGS } from "./flags.js";
import { VALUE_CHECKS } from "./value-checks.js";

const schema = z.strictObject(
  Object.fromEntries(Object.entries(FLAGS).map(([name, { check }]) => [name, check(VALUE_CHECKS)])) as {
    [Name in keyof typeof FLAGS]: ReturnType<(typeof FLAGS)[Name]["check"]>;
  },
);
export type ReexecOptions = z.input<typeof schema>;
export type ReexecSettings = z.output<typeof schema>;
export type Shard = NonNullable<ReexecSettings["shard"]>;

export function parseOptions(options: ReexecOptions): ReexecSettings {
  const { data, error } = schema.safeParse(options);
  if (error) {
    throw new InputError(
      error.issues
        .map(({ path, message }) => (path.length > 0 ? `--${String(path[0])}: ${message}` : message))
        .join("\n"),
    );
  }
  if (data.model_path !== undefined && data.candidate !== undefined) {
    throw new InputError(
      "--candidate scores a field of the file, and --model_path a model's replies. Give one of them.",
    );
  }
  if (data.model_path !== undefined && data.outputs !== undefined) {
    throw new InputError("--outputs scores a file of outputs, and --model_path a model's replies. Give one of them.");
  }
  const input =
    data.testset_path ?? data.data_path ?? data.dataset_path ?? data.model_path ?? data.candidate ?? data.outputs;
  if (data.compare && (input ?? data.merge ?? data.shard ?? data.output_path) !== undefined) {
    throw new InputError("--compare only reads saved results. Give it those files, and at most --format.");
  }
  const isSeveral = (data.candidate?.length ?? 1) * (data.outputs?.length ?? 1) > 1;
  if (isSeveral && (data.output_path ?? data.shard) !== undefined) {
    throw new InputError("A saved file holds one system. Score and save each by itself, then give those to --compare.");
  }
  if (data.merge && (input ?? data.shard) !== undefined) {
    throw new InputError("--merge only joins saved results. Give it those files, and at most --output_path.");
  }
  if (data.base_url !== undefined && data.model_path === undefined) {
    throw new InputError("--base_url needs --model_path: the name under which that server knows the model.");
  }
  return data;
}
