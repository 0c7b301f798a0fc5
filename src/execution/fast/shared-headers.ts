/**
 * Units that include different headers cannot simply share a compiler, since each would see the others'. But a header
 * makes no difference to a unit that uses none of its names, so most units can be given every header of their batch.
 */

import { unique } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { wordsIn } from "../../base/text.js";
import type { Sandbox } from "../../sandbox/sandbox.js";
import { succeeded } from "../gcc/diagnosis.js";
import { pinnedFlags } from "../gcc/object-file.js";
import type { CMember } from "./batch-text.js";

export interface HeaderSharing {
  /** Starts to read a unit's headers, which `widen` will need. */
  prepare(member: CMember): void;
  /** Adds to each member those headers of the others that it cannot notice. */
  widen(members: readonly CMember[]): Promise<CMember[]>;
}

export function createHeaderSharing(sandbox: Sandbox): HeaderSharing {
  /** Every word in a header's declarations, and the names of its macros. Undefined if gcc cannot read it. */
  const wordsOf = memoized(String, async (header: string): Promise<ReadonlySet<string> | undefined> => {
    const argv = ["gcc", ...pinnedFlags("c"), "-E", "-dD", "-P", "header.c"];
    const finished = await sandbox.run({ kind: "tool", argv, files: { "header.c": `#include <${header}>` } });
    const text = finished.stdout.toString().replace(/^#define (\w+).*/gm, "$1");
    return succeeded(finished) ? new Set(wordsIn(text)) : undefined;
  });

  return {
    prepare({ includes }) {
      // A failure is reported when `widen` asks again.
      for (const header of includes) wordsOf(header).catch(() => {});
    },
    async widen(members) {
      const headers = unique(members.flatMap(({ includes }) => includes)).sort();
      const words = new Map(await Promise.all(headers.map(async (header) => [header, await wordsOf(header)] as const)));
      return members.map((member) => {
        const { includes, plain } = member;
        const foreign = [...plain.identifiers].filter((name) => !includes.some((own) => words.get(own)?.has(name)));
        const isUnnoticed = (header: string): boolean =>
          foreign.every((name) => words.get(header)?.has(name) === false);
        return { ...member, includes: headers.filter((header) => includes.includes(header) || isUnnoticed(header)) };
      });
    },
  };
}
