import { readKey } from "../keys.js";
import type { RemoteSettings } from "../shared-keys.js";

/** The only address that a model's calls go to, and so the only one that sees its key. */
export interface Endpoint {
  baseUrl: string;
  key: string | undefined;
  keyHeader: "authorization" | "x-api-key" | "x-goog-api-key";
  timeoutMs: number;
  /** What to do about a refused key. */
  keyAdvice: string;
}

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** An SDK is given this in place of a key, so that it looks for none of its own and cannot log or forward ours. */
export const NO_KEY = "withheld";

/** SDK options that leave retries, time limits and messages to us. */
export const SDK_OPTIONS = { apiKey: NO_KEY, maxRetries: 0, timeout: 2 ** 31 - 1, logLevel: "off" } as const;

/** Reads the key from the first of `variables` that is set. With no variables, calls carry no key. */
export function endpointOf(spec: RemoteSettings, url: string, variables: readonly string[]): Endpoint {
  const hasKey = variables.length > 0;
  return {
    baseUrl: url.replace(/\/+$/, ""),
    key: hasKey ? readKey(variables, spec.model) : undefined,
    keyHeader: "authorization",
    timeoutMs: Math.ceil(spec.timeout_s * 1000),
    keyAdvice: hasKey
      ? `Check the key in ${variables.join(" or ")}.`
      : "No key was sent: name its variable in the plan's api_key_env.",
  };
}
