import { InputError } from "../../base/errors.js";
import { readDefinitions } from "../../c/functions.js";
import { type FileRecord, valueIn } from "../records.js";

/** The names under which public data sets give the function's name. */
const NAME_FIELDS = ["func_name", "function", "function_name", "name", "func", "symbol"];

/**
 * Which function of a record's `source` its `text` is a decompilation of: the one that the record names, else the one
 * that the text defines too, else the only one, `main` aside.
 */
export function targetOfPair({ fields, place }: FileRecord, source: string, text: string): string {
  const definitions = readDefinitions(source);
  // As in zlib's `int inflate OF((int level))`, where the macro would be taken for the function.
  const macro = definitions.find(({ parameters }) => parameters[0]?.[0]?.text === "(");
  if (macro) throw new InputError(`${place}: its source has a function's parameters inside the macro ${macro.name}.`);
  const defined = [...new Set(definitions.map(({ name }) => name))];
  const [first, ...others] = defined.length > 1 ? defined.filter((name) => name !== "main") : defined;
  if (!first) throw new InputError(`${place}: its source holds no complete C function.`);
  if (defined.length === 1) return first;
  const named = [
    ...NAME_FIELDS.map((field) => valueIn(fields, field)),
    ...readDefinitions(text).map(({ name }) => name),
  ];
  const target = named.flatMap((name) => defined.filter((each) => each === name))[0] ?? (others.length === 0 && first);
  if (target) return target;
  throw new InputError(`${place}: its source defines ${defined.join(", ")}. Name the right one in a field "function".`);
}
