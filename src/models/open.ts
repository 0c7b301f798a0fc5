import { match } from "ts-pattern";
import { InputError } from "../base/errors.js";
import type { Progress } from "../base/progress.js";
import type { Model } from "./model.js";
import type { ModelSpec } from "./model-spec.js";
import { settingProblems } from "./settings.js";

export interface OpenOptions {
  /** The study: a command runs there, and a model's path starts there. */
  cwd: string;
  progress: Progress;
  /** Variables that hold the keys of the plan's other models, to keep from child processes whatever their names. */
  withhold?: readonly string[];
}

/** Gets a model ready without calling it. The caller closes it. Each provider is loaded only when it is used. */
export async function openModel(spec: ModelSpec, options: OpenOptions): Promise<Model> {
  const problems = settingProblems(spec);
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  return match(spec)
    .with({ provider: "control" }, async (it) => (await import("./control.js")).openControl(it))
    .with({ provider: "command" }, async (it) => (await import("./clients/command.js")).openCommand(it, options))
    .with({ provider: "anthropic" }, async (it) => (await import("./clients/anthropic.js")).openAnthropic(it))
    .with({ provider: "google" }, async (it) => (await import("./clients/google.js")).openGoogle(it))
    .with({ provider: "openai" }, async (it) => (await import("./clients/openai.js")).openOpenai(it))
    .with({ provider: "tgi" }, async (it) => (await import("./clients/tgi.js")).openTgi(it))
    .with({ provider: "local" }, async (it) => (await import("./local/open.js")).openLocal(it, options))
    .exhaustive();
}
