// The explorer's files. They are the same whether a server sends them or a folder holds them.
import { readFileSync } from "node:fs";
import { packagePath } from "../base/locations.js";
import type { ItemPage } from "./item-page.js";
import type { ItemListing } from "./listing.js";

export const ASSETS = ["index.html", "explorer.css", "explorer.js"];
export const LISTING = "listing.js";

export const readAsset = (name: string): Buffer => readFileSync(packagePath("assets", "explorer", name));

export const itemFile = ({ tier, item }: { tier: string; item: string }): string => `items/${tier}/${item}.js`;

/** Data comes as a script, because a page that is opened from disk may load scripts but may not fetch. */
export const dataScript = (data: ItemListing | ItemPage | { error: string }): string =>
  `document.currentScript.received = JSON.parse(${JSON.stringify(JSON.stringify(data))});\n`;
