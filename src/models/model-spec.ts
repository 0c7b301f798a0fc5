import * as z from "zod";
import { present } from "../base/collections.js";
import { InputError } from "../base/errors.js";
import { extraBodyProblems } from "./extra-body.js";
import type { Model, OpenOptions } from "./model.js";
import type { ModelProfile, Provider } from "./provider.js";
import * as providers from "./providers/index.js";

const PROVIDERS = Object.values(providers);
const [firstKeys, ...otherKeys] = PROVIDERS.map(({ keys }) => keys);

/** A refiner or a judge, as a plan describes it. */
export const modelSpec = z.discriminatedUnion("provider", [present(firstKeys), ...otherKeys]);
export type ModelSpec = z.infer<typeof modelSpec>;

const BY_NAME = new Map<string, Provider>(PROVIDERS.map((provider) => [provider.keys.shape.provider.value, provider]));
const providerOf = (spec: ModelSpec): Provider => present(BY_NAME.get(spec.provider));

export function profileOf(spec: ModelSpec): ModelProfile {
  return providerOf(spec).profile(spec);
}

/** How a report names a model. */
export function describeModel(spec: ModelSpec): Pick<ModelProfile, "kind" | "label"> {
  const { kind, label } = profileOf(spec);
  return { kind, label };
}

/** Each setting that the model would reject or ignore, as a sentence that says what to write instead. */
export function settingProblems(spec: ModelSpec): string[] {
  const problems = [
    ...(providerOf(spec).problems?.(spec) ?? []),
    ...("max_tokens" in spec ? extraBodyProblems(spec) : []),
  ];
  return problems.filter((problem) => problem !== false);
}

/** Gets a model ready without calling it. The caller closes it. */
export async function openModel(spec: ModelSpec, options: OpenOptions): Promise<Model> {
  const problems = settingProblems(spec);
  if (problems.length > 0) throw new InputError(problems.join("\n"));
  return providerOf(spec).open(spec, options);
}
