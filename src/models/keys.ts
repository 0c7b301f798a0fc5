import { markAsSecret, withoutSecrets } from "../base/environment.js";
import { InputError } from "../base/errors.js";

const REMOVED = "[key removed]";

/** The value of the first of `variables` that is set. `neededBy` names the model in the error. */
export function readKey(variables: readonly string[], neededBy: string): string {
  markAsSecret(variables);
  const variable = variables.find((name) => process.env[name]?.trim());
  const key = variable && process.env[variable]?.trim();
  if (!key) {
    throw new InputError(
      `${neededBy} needs a key, and ${variables.join(" or ")} is not set. Run: export ${variables.at(-1)}=<your key>`,
    );
  }
  if (!/^[\x20-\x7e]+$/.test(key)) {
    throw new InputError(`${variable} holds a line break or a character that no key has. Set it to the key alone.`);
  }
  return key;
}

/** This process's environment, less `withheld` and every variable that is named like a secret. */
export function childEnvironment(withheld: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(Object.entries(withoutSecrets()).filter(([name]) => !withheld.includes(name)));
}

/** A shorter key is a placeholder, such as a local server's "test", and may occur in code by chance. */
const SHORTEST_SECRET = 12;

/**
 * Takes keys out of what a server or a command sent back, as they stand and as JSON and URLs spell them.
 * A placeholder key is left in a reply, since removing it could change the model's code.
 */
export function withoutKeys(bytes: Buffer, keys: readonly string[], place: "reply" | "error"): Buffer {
  const spellings = keys
    .filter((key) => place === "error" || key.length >= SHORTEST_SECRET)
    .flatMap((key) => {
      const json = JSON.stringify(key).slice(1, -1);
      return [key, json, json.replaceAll("/", "\\/"), encodeURIComponent(key)];
    })
    .filter((spelling) => bytes.includes(spelling));
  if (spellings.length === 0) return bytes;
  const cleaned = spellings.reduce((text, spelling) => text.replaceAll(spelling, REMOVED), bytes.toString("latin1"));
  return Buffer.from(cleaned, "latin1");
}
