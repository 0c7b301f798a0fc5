import { type ClientRequest, request as httpRequest, type RequestOptions } from "node:http";
import { request as httpsRequest } from "node:https";
import { HttpProxyAgent } from "http-proxy-agent";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { InputError } from "../../base/errors.js";
import { memoized } from "../../base/memoized.js";
import { isLoopback } from "./endpoint.js";

const agentFor = memoized(
  (proxy, isSecure) => `${isSecure} ${proxy}`,
  (proxy: string, isSecure: boolean) => new (isSecure ? HttpsProxyAgent : HttpProxyAgent)(proxy, { keepAlive: true }),
);

/** The proxy that HTTP_PROXY, HTTPS_PROXY, ALL_PROXY and NO_PROXY give for an address. Loopback never has one. */
export function proxyFor(url: URL): URL | undefined {
  const proxy = isLoopback(url) ? "" : getProxyForUrl(url.href);
  if (!proxy) return undefined;
  // The message leaves the value out, since it may hold a password.
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy)) {
    throw new InputError(`The proxy that the environment names for ${url.host} is not an http:// or https:// address.`);
  }
  return new URL(proxy);
}

/** Starts a request, through the environment's proxy if there is one. */
export function startRequest(url: URL, options: RequestOptions): ClientRequest {
  const isSecure = url.protocol === "https:";
  const proxy = proxyFor(url);
  return (isSecure ? httpsRequest : httpRequest)(url, { ...options, agent: proxy && agentFor(proxy.href, isSecure) });
}
