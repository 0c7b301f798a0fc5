import type * as z from "zod";
import { present } from "../base/collections.js";
import { type Endpoint, endpointOf, isLoopback } from "./http/endpoint.js";
import type { Model } from "./model.js";
import { FREE, type Provider, type SettingProblem } from "./provider.js";
import type { Price, RemoteSettings } from "./shared-keys.js";

/** Anthropic and Google both bill a batch at half the list price. */
const BATCH_FACTOR = 0.5;

type RemoteSpec = RemoteSettings & { provider: string; thinking?: string; batch?: boolean };

/** What a vendor publishes about one of its models. */
export interface Listing {
  /** The list price outside batch mode. */
  price: Price;
  maxTokens: number;
  /** The values of `thinking` that the model accepts. Empty where they are not known. */
  thinking: readonly string[];
}

export function listing(input: number, output: number, maxTokens: number, ...thinking: string[]): Listing {
  return { price: { input, output }, maxTokens, thinking };
}

/** The service that is called when a plan gives no `base_url`. */
interface Vendor {
  url: string;
  /** The first that is set is used. */
  keyVariables: readonly string[];
  catalog?: ReadonlyMap<string, Listing>;
}

interface RemoteDefinition<Keys extends z.ZodObject> extends Pick<Provider<Keys>, "keys" | "problems"> {
  /** Without one, `keys` must require a `base_url`. */
  vendor?: Vendor;
  open(spec: z.output<Keys>, endpoint: Endpoint): Promise<Model>;
}

/** A provider whose models are behind an HTTP address, with the rules on keys, prices and addresses that all share. */
export function remoteProvider<Keys extends z.ZodObject & z.ZodType<RemoteSpec>>({
  keys,
  vendor,
  problems,
  open,
}: RemoteDefinition<Keys>): Provider<Keys> {
  const listingOf = (spec: RemoteSpec): Listing | undefined =>
    vendor?.catalog?.get(spec.model.replace(/^models\//, ""));
  // A gateway gets no key unless the plan names one, and it sets its own prices.
  const keyVariables = ({ api_key_env, base_url }: RemoteSpec): readonly string[] =>
    api_key_env ? [api_key_env] : (!base_url && vendor?.keyVariables) || [];
  const listPrice = (spec: RemoteSpec): Price | undefined => (spec.base_url ? undefined : listingOf(spec)?.price);
  return {
    keys,
    profile(spec: RemoteSpec) {
      const host = hostOf(spec);
      const price = spec.price ?? (host ? listPrice(spec) : FREE);
      return {
        kind: "model",
        label: `${spec.model} (${spec.provider})`,
        host,
        keyVariables: keyVariables(spec),
        price: price && spec.batch ? { input: price.input * BATCH_FACTOR, output: price.output * BATCH_FACTOR } : price,
      };
    },
    problems: (spec) => [addressProblem(spec), ...listingProblems(spec, listingOf(spec)), ...(problems?.(spec) ?? [])],
    async open(spec) {
      const url = present(spec.base_url ?? vendor?.url);
      // A bad proxy setting is refused now, because a call never throws.
      (await import("./http/proxy.js")).proxyFor(new URL(url));
      return open(spec, endpointOf(spec, url, keyVariables(spec)));
    },
  };
}

function hostOf({ base_url, provider }: RemoteSpec): string | undefined {
  if (base_url === undefined) return provider;
  const url = new URL(base_url);
  return isLoopback(url) ? undefined : url.host;
}

function addressProblem({ base_url }: RemoteSpec): SettingProblem {
  if (base_url === undefined) return false;
  const { username, password, search, hash } = new URL(base_url);
  return (
    Boolean(username || password || search || hash) &&
    "base_url must hold no user, password, query or fragment. Put a key in the environment and name its variable in api_key_env."
  );
}

function listingProblems({ model, thinking, max_tokens }: RemoteSpec, listed: Listing | undefined): SettingProblem[] {
  if (!listed) return [];
  return [
    thinking !== undefined &&
      listed.thinking.length > 0 &&
      !listed.thinking.includes(thinking) &&
      `${model} rejects thinking: ${thinking}. It takes ${listed.thinking.join(", ")}.`,
    max_tokens > listed.maxTokens && `${model} takes max_tokens up to ${listed.maxTokens}.`,
  ];
}
