import { InputError } from "../base/errors.js";
import { didYouMean } from "../base/suggest.js";
import { promptPath } from "../study/paths.js";

/** A word in double braces. The `{{"a": 1}}` of an example is none. */
const PLACEHOLDER = /\{\{\s*[A-Za-z_][\w.-]*\s*\}\}/g;
const CODE = "{{code}}";
const CALLEES = "{{callees}}";

export const wantsCallees = (template: string): boolean => template.includes(CALLEES);

export function assertPrompt(name: string, template: string): void {
  if (template.split(CODE).length === 2) return;
  assertPlaceholders(name, template, "refine");
  throw new InputError(`${promptPath(name)} must hold ${CODE} exactly once, where the function goes.`);
}

/** Refuses a placeholder that would reach the model as it stands. */
export function assertPlaceholders(name: string, template: string, kind: "refine" | "judge"): void {
  const known = kind === "refine" ? [CODE, CALLEES] : [CODE];
  const unknown = template.match(PLACEHOLDER)?.find((placeholder) => !known.includes(placeholder));
  if (!unknown) return;
  const advice = /asm|assembl/i.test(unknown)
    ? `To show assembly, give the run a level such as asm-O0, whose text takes the place of ${CODE}.`
    : didYouMean(unknown, known);
  throw new InputError(`${promptPath(name)} holds ${unknown}, which is no placeholder of a ${kind} run. ${advice}`);
}

/** Fills every placeholder in one pass, so that none is looked for inside the code. */
export function renderPrompt(template: string, code: string, callees?: string): string {
  return template.replace(PLACEHOLDER, (found) => ({ [CODE]: code, [CALLEES]: callees })[found]?.trim() ?? found);
}
