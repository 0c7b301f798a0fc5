import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { InputError, messageOf } from "../base/errors.js";
import { ASSETS, dataScript, itemFile, LISTING, readAsset } from "./files.js";
import type { ItemPage } from "./item-page.js";
import type { ItemListing } from "./listing.js";

const HOST = "127.0.0.1";
const TYPES: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };

export interface ExplorerServer {
  url: string;
  close(): Promise<void>;
}

/** Serves the explorer on loopback. Port 0 is any free one. */
export async function serveExplorer(
  listing: ItemListing,
  pageOf: (tier: string, item: string) => Promise<ItemPage>,
  port: number,
): Promise<ExplorerServer> {
  const items = new Map(listing.rows.map((row) => [itemFile(row), row]));
  const contentOf = async (name: string): Promise<string | Buffer | undefined> => {
    if (ASSETS.includes(name)) return readAsset(name);
    if (name === LISTING) return dataScript(listing);
    const row = items.get(name);
    return row && dataScript(await pageOf(row.tier, row.item).catch((error) => ({ error: messageOf(error) })));
  };
  const server = createServer(async ({ url = "/", headers }, response) => {
    // A study may hold unpublished items. Another site must not read them, by a host name of its own or by a script tag.
    if (!/^(?:127\.0\.0\.1|localhost)(?::\d+)?$/.test(headers.host ?? "")) return void response.writeHead(403).end();
    const name = url.replace(/\?.*/, "").slice(1) || "index.html";
    const content = await contentOf(name);
    if (content === undefined) return void response.writeHead(404).end();
    response.writeHead(200, {
      "content-type": `${TYPES[extname(name)]}; charset=utf-8`,
      "cross-origin-resource-policy": "same-origin",
      "x-content-type-options": "nosniff",
      "cache-control": "no-store",
    });
    response.end(content);
  });
  await once(server.listen(port, HOST), "listening").catch((error) => {
    throw new InputError(`Port ${port} cannot be used (${messageOf(error)}). Name another with --port.`);
  });
  const close = async (): Promise<void> => {
    server.closeAllConnections();
    await once(server.close(), "close");
  };
  return { url: `http://${HOST}:${(server.address() as AddressInfo).port}/`, close };
}
