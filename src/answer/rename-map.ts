import type { LooseJson } from "../c/reply/json-values.js";
import { tokenize } from "../c/tokens.js";

/** The keys that plug-ins use. They need no exact list, since an old name is known by standing in the input. */
const KEYS = {
  newName: /new|^to$|suggest|renamed|propos|after|better|target|replace/i,
  names: /renam|^(?!.*type).*names?$/i,
  plainName: /^name$/i,
  functionName: /^_*(?:new|suggested|proposed)?_?func(?:tion)?_?(?:name)?_*$/i,
  noName: /type|reason|comment|descri|explan|rationale|confidence|kind|note|purpose|meaning|role|usage/i,
};

const isIdentifier = (text: string): boolean =>
  /^[A-Za-z_$][\w$]*$/.test(text) && tokenize(text)[0]?.kind === "identifier";

/**
 * The renames in the JSON of a reply, from names that are in `known` to new ones. `target` is the function's name.
 * It finds these shapes at any depth, and a later rename of a name replaces an earlier one:
 *
 *     { "param_1": "count" }    { "param_1": { "new_name": "count" } }    { "function_name": "sum" }
 *     [["param_1", "count"]]    [{ "old": "param_1", "new": "count" }]
 */
export function renamesIn(values: LooseJson[], known: ReadonlySet<string>, target: string): Map<string, string> {
  const renames = new Map<string, string>();
  const add = (old: LooseJson | undefined, name: LooseJson | undefined): void => {
    if (typeof old === "string" && known.has(old) && typeof name === "string" && isIdentifier(name.trim())) {
      renames.set(old, name.trim());
    }
  };
  /** `owner` is the key that holds an object, which may be the old name that the object is about. */
  const visit = (value: LooseJson, owner?: string, inList = false): void => {
    if (typeof value === "string") return;
    if (Array.isArray(value)) {
      if (inList && value.length > 1) add(value[0], value[1]);
      for (const element of value) visit(element, undefined, true);
    } else {
      const texts = [...value].filter(([key, field]) => typeof field === "string" && !KEYS.noName.test(key));
      const named = texts.find(([key]) => KEYS.newName.test(key)) ?? texts.find(([key]) => KEYS.plainName.test(key));
      const old = texts.find((entry) => entry !== named && !known.has(entry[0]) && known.has(String(entry[1])));
      add(old?.[1] ?? (owner && KEYS.functionName.test(owner) ? target : owner), named?.[1]);
      // A map of types or comments has the same shape as one of names. Those that say they hold names have the last word.
      const fields = [...value].filter(([key]) => known.has(key) || KEYS.names.test(key) || !KEYS.noName.test(key));
      for (const [key, field] of fields.sort(([a], [b]) => Number(KEYS.names.test(a)) - Number(KEYS.names.test(b)))) {
        const isTarget = KEYS.functionName.test(key) && !old && !known.has(String(field));
        add(isTarget ? target : key, field);
        visit(field, key);
      }
    }
  };
  for (const value of values) visit(value);
  return renames;
}
