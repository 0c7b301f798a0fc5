import { present } from "../../base/collections.js";
import { localDeclarations } from "../../c/declarations.js";
import { readDefinitions, readFunctions } from "../../c/functions.js";
import type { Definition } from "../../c/outline.js";
import { replaceSpans, type Token } from "../../c/tokens.js";
import { findSynthetic } from "../../decompilers/synthetic.js";
import type { Ablation } from "../condition.js";
import { measureSurvival } from "../survival.js";

/** One space wherever the text had any, or had an initialiser. */
function print(tokens: readonly Token[]): string {
  return tokens
    .map(({ text, start }, at) => (at > 0 && start > present(tokens[at - 1]).end ? ` ${text}` : text))
    .join("");
}

function emptyBody({ tokens, bodyAt, end }: Definition) {
  const lines = localDeclarations(tokens, bodyAt).map((declaration) => `  ${print(declaration.tokens)};\n`);
  return { start: present(tokens[bodyAt]).start, end, text: `{\n${lines.join("")}}` };
}

function holdsStatement({ tokens, bodyAt }: Definition): boolean {
  const declared = localDeclarations(tokens, bodyAt).reduce((sum, each) => sum + each.tokens.length + 1, 0);
  return bodyAt + 1 + declared + 1 !== tokens.length;
}

function prototypesAndLocals(text: string): string {
  const described = readFunctions(text).map(({ name, returnType, parameters, locals }) => [
    [returnType, name],
    ...[parameters, locals].map((variables) => variables.map((each) => [each.type, each.name])),
  ]);
  return JSON.stringify(described);
}

/** The prototype and the declarations, with no statement: what a refiner's prior gives by itself. */
export const signature: Ablation = {
  transform: (text) => replaceSpans(text, readDefinitions(text).map(emptyBody)),
  observe({ intact, ablated }) {
    const [before = [], after = []] = [intact, ablated].map((text) => {
      const { tokens, places } = findSynthetic(text);
      return places.map((at) => present(tokens[at]).text);
    });
    // Occurrences are removed here, not renamed, so the pairs that survive are those still in the text.
    const survival = { ...measureSurvival(before, before), kept: measureSurvival(after, after).kept };
    if (readDefinitions(ablated).some(holdsStatement)) return { survival, fault: "left a statement" };
    const same = prototypesAndLocals(intact) === prototypesAndLocals(ablated);
    return { survival, fault: same ? undefined : "changed the prototype or a declaration" };
  },
  judge: () => ({ status: "pass", detail: "every prototype and declaration is kept, and no statement" }),
};
