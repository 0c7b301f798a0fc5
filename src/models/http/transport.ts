import type { IncomingHttpHeaders } from "node:http";
import { messageOf } from "../../base/errors.js";
import { MEBIBYTE } from "../../base/text.js";
import type { Failure } from "../model.js";
import { proxyFor, startRequest } from "./proxy.js";

export interface HttpRequest {
  url: URL;
  method: string;
  headers: Record<string, string>;
  body: string;
}

interface HttpResponse {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

/**
 * One request, on node:http because `fetch` follows redirects and gives up after 300 s of silence, which a slow
 * model often takes. A failure counts as possibly billed once the whole request has been written.
 */
export function transport(
  request: Omit<HttpRequest, "body"> & { body: string | Buffer },
  limits: { timeoutMs: number; bytes: number },
): Promise<HttpResponse | Failure> {
  const { url, method, headers, body } = request;
  return new Promise((resolve) => {
    let written = false;
    const outgoing = startRequest(url, { method, headers });
    const giveUp = (reason: string, cause: Failure["cause"] = "transient"): void => {
      clearTimeout(timer);
      const proxy = proxyFor(url);
      const message = `${url.host}${proxy ? ` through the proxy ${proxy.host}` : ""}: ${reason}`;
      resolve({ cause, message, possiblyBilled: written, anyPrompt: !written });
      outgoing.destroy();
    };
    const timer = setTimeout(
      () => giveUp(`no reply within timeout_s (${limits.timeoutMs / 1000} s).`),
      limits.timeoutMs,
    );

    outgoing.on("finish", () => {
      written ||= !outgoing.destroyed;
    });
    outgoing.on("error", (error: NodeJS.ErrnoException) => giveUp(messageOf(error) || `${error.code}`));
    outgoing.on("response", (incoming) => {
      written = true;
      const chunks: Buffer[] = [];
      let size = 0;
      incoming.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size <= limits.bytes) chunks.push(chunk);
        else giveUp(`the response is larger than the limit of ${limits.bytes / MEBIBYTE} MiB.`, "rejected");
      });
      incoming.on("error", () => giveUp("the connection dropped before the response was whole."));
      incoming.on("end", () => {
        clearTimeout(timer);
        resolve({ status: incoming.statusCode ?? 0, headers: incoming.headers, body: Buffer.concat(chunks) });
      });
    });
    outgoing.end(body);
  });
}
