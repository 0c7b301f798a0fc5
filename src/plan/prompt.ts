import { InputError } from "../base/errors.js";
import { promptPath } from "../study/paths.js";

const PLACEHOLDER = "{{code}}";

export function assertPrompt(name: string, template: string): void {
  if (template.split(PLACEHOLDER).length !== 2) {
    throw new InputError(`${promptPath(name)} must hold ${PLACEHOLDER} exactly once, where the function goes.`);
  }
}

export function renderPrompt(template: string, code: string): string {
  // The replacement is a function, because in a string `$&` would have a special meaning.
  return template.replace(PLACEHOLDER, () => code.trim());
}
