import { parse } from "yaml";
import * as z from "zod";
import { InputError, messageOf } from "../../base/errors.js";
import { decodeText } from "../../base/text.js";

const schema = z.strictObject({
  format: z.literal("1"),
  items: z.record(z.string(), z.record(z.string(), z.string().min(1))),
});

/** The synonyms by item id, then by variable name. `name` is the file's, for messages. */
export function parseSynonyms(bytes: Buffer | undefined, name: string): Map<string, Map<string, string>> {
  if (!bytes) return new Map();
  const text = decodeText(bytes, name);
  try {
    // The failsafe schema keeps names such as `null` and `true` as text. Looking for repeated keys takes quadratic time.
    const { items } = schema.parse(parse(text, { schema: "failsafe", uniqueKeys: false }));
    return new Map(Object.entries(items).map(([id, synonyms]) => [id, new Map(Object.entries(synonyms))]));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw new InputError(`${name} must hold "format: 1" and "items: {<id>: {<variable>: <synonym>}}".\n${cause}`);
  }
}
