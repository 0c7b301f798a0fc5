import { once } from "node:events";
import { execa } from "execa";
import { packagePath } from "../src/base/locations.js";
import { type Row, timed } from "./row.js";

/** Starts `view` on a study that has been analysed, and times it until the list, and then an item's page, has arrived. */
export async function timeView(root: string, size: string, env: Record<string, string>): Promise<Row[]> {
  const command = execa(process.execPath, [packagePath("dist/cli/main.js"), "-C", root, "--json", "view"], {
    env,
    reject: false,
  });
  let url = "";
  let listing = "";
  const toList = await timed(async () => {
    url = JSON.parse((await once(command.stdout, "data"))[0]).url;
    listing = await (await fetch(`${url}listing.js`)).text();
  });
  const items = [...listing.matchAll(/\\"tier\\":\\"([^\\]+)\\",\\"item\\":\\"([^\\]+)/g)].map(
    ([, tier, item]) => `${tier}/${item}`,
  );
  const open = (item?: string): Promise<number> => timed(async () => (await fetch(`${url}items/${item}.js`)).text());
  const [first, later] = [await open(items[0]), await open(items[1])];
  command.kill();
  return [
    { work: `view, ${size}, from the command to the list`, seconds: toList },
    { work: `view, ${size}, the first item opened`, seconds: first, note: `a later item takes ${later.toFixed(2)} s` },
  ];
}
