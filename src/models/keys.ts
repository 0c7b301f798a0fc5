import { withoutSecrets } from "../base/environment.js";
import { InputError } from "../base/errors.js";
import type { ModelSpec, RemoteSpec } from "./model-spec.js";

/** The first that is set is used. */
const VENDOR_VARIABLES: Record<RemoteSpec["provider"], readonly string[]> = {
  anthropic: ["ANTHROPIC_API_KEY"],
  google: ["GOOGLE_API_KEY", "GEMINI_API_KEY"],
  openai: ["OPENAI_API_KEY"],
  tgi: [],
};

const REMOVED = "[key removed]";

/** The variables that may hold a model's key. A custom `base_url` gets none unless the plan names one. */
export function keyVariables(spec: ModelSpec): readonly string[] {
  if (spec.provider === "control" || spec.provider === "local") return [];
  if (spec.provider === "command") return spec.keys_env;
  if (spec.api_key_env !== undefined) return [spec.api_key_env];
  return spec.base_url === undefined ? VENDOR_VARIABLES[spec.provider] : [];
}

/** The value of the first of `variables` that is set. `user` names what needs it. */
export function readKey(variables: readonly string[], user: string): string {
  const variable = variables.find((name) => process.env[name]?.trim());
  const key = variable && process.env[variable]?.trim();
  if (!key) {
    throw new InputError(
      `${user} needs a key, and ${variables.join(" or ")} is not set. Run: export ${variables.at(-1)}=<your key>`,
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

/** A key this short, such as a local server's "test", also turns up in honest code. */
const SHORTEST_SECRET = 12;

/**
 * Takes keys out of what a server or a command sent back, as they stand and as JSON and URLs spell them.
 * A reply is evidence, so there a placeholder too short to be a secret is left alone.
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
