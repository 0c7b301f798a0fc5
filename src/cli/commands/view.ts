import { Command, Option } from "@commander-js/extra-typings";
import { wholeNumber } from "../flags.js";
import { currentStudy, print, progress, userPath } from "../program.js";

export const viewCommand = new Command("view")
  .description("read the replies in a browser: each item's inputs, replies, names and tests")
  .option("--port <n>", "on 127.0.0.1 (default: a free one)", wholeNumber({ least: 0, most: 65_535 }))
  .addOption(new Option("--out <dir>", "write it as files that open from disk, and serve nothing").conflicts("port"))
  .action(async ({ port, out }) => {
    const { openExplorer, writeExplorer } = await import("../../workflow/inspect/explorer.js");
    if (out !== undefined) {
      const json = await writeExplorer(currentStudy(), userPath(out), { progress });
      return print({ json, text: `Wrote ${json.items} items. Open ${json.page}` });
    }
    const { url } = await openExplorer(currentStudy(), { port, progress });
    print({ json: { url }, text: `The explorer is at ${url}\nPress Ctrl-C to stop it.` });
  });
