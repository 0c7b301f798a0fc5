import { realpathSync } from "node:fs";
import { homedir, hostname } from "node:os";
import { unique } from "../../base/collections.js";
import { git, NoHistory } from "../../registration/git-process.js";
import type { Evidence } from "../../run/evidence/evidence.js";

/** Takes out of a text whatever could tell a reviewer who made a study, or what its withheld items are. */
export interface Anonymiser {
  /** For code and replies, which must otherwise stay as they are: only this study's own folders, servers and e-mails. */
  code(text: string): string;
  /** For settings and messages: also any other address, and all but the last part of any path. */
  setting(text: string): string;
  /** For what the authors wrote: also their names, and the names of withheld items. */
  prose(text: string): string;
  /** What a withheld item is called in the bundle. These keep the order of the ids, on which seeded draws depend. */
  item(id: string): string;
  /** Renames each run of ratings, which is named after its rater. */
  raters(text: string): string;
  /** What stands for a command, which could name anything. Equal commands stay equal. */
  command(words: string[]): string;
}

const HIDDEN = "[withheld]";
const ADDRESS = /\b[a-z][a-z+.-]{0,20}:\/\/[^\s"'`)]+|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/gi;
const FOLDERS = /(?<![\w/*)\]])(?:~|\.\.?|[A-Z]:)?[/\\](?:[\w.@+-]+[/\\])+/g;

/** Makes a function that replaces each of these texts wherever it is not part of a longer word. */
function replacer(replacements: Iterable<readonly [string, string]>): (text: string) => string {
  const byText = new Map([...replacements].filter(([from]) => from !== ""));
  if (byText.size === 0) return (text) => text;
  const texts = [...byText.keys()]
    .sort((a, b) => b.length - a.length)
    .map((text) => text.replace(/[^\w\s-]/g, (sign) => (sign < "\x80" ? `\\${sign}` : sign)));
  const pattern = new RegExp(`(?:(?<!\\w)|(?=/))(?:${texts.join("|")})(?!\\w)`, "g");
  return (text) => text.replace(pattern, (found) => byText.get(found) ?? found);
}

async function authorsOf(root: string): Promise<{ names: string[]; emails: string[] }> {
  const log = await git(root, "log", "--no-show-signature", "--format=%an%n%ae%n%cn%n%ce").catch((error) =>
    error instanceof NoHistory ? "" : Promise.reject(error),
  );
  const lines = unique(log.split("\n"));
  const names = lines.filter((line) => !line.includes("@"));
  const parts = names.flatMap((name) => name.split(" ").filter((part) => /^\p{Lu}.{2}/u.test(part)));
  return { names: [...names, ...parts], emails: lines.filter((line) => line.includes("@")) };
}

function serversOf({ history }: Evidence): string[] {
  const urls = history.flatMap(({ plan }) => [
    plan.timestamp_url,
    ...[...Object.values(plan.refiners), ...Object.values(plan.judges)].map(
      (spec) => "base_url" in spec && spec.base_url,
    ),
  ]);
  return urls.flatMap((url) => {
    if (!url) return [];
    const { host, hostname: name } = new URL(url);
    return /^(localhost|127\.|\[::1)/.test(name) ? [url, ...(host === name ? [] : [host])] : [url, host, name];
  });
}

export async function disguiseFor(root: string, evidence: Evidence, withheld: readonly string[]): Promise<Anonymiser> {
  const { names, emails } = await authorsOf(root);
  const hide = (texts: string[]): [string, string][] => texts.map((text) => [text, HIDDEN]);
  const folders = [root, realpathSync(root), homedir()].filter((folder) => folder.length > 1);
  const code = replacer(hide([...folders, ...emails, ...serversOf(evidence)]));
  const machine = replacer(hide([hostname()].filter((name) => name !== "localhost")));
  const setting = (text: string): string =>
    machine(code(text.replace(ADDRESS, HIDDEN)).replaceAll(`${HIDDEN}/`, "/").replace(FOLDERS, ""));

  const inRuns = evidence.runs.flatMap((run) => (run.kind === "refine" ? run.tiers.flatMap(({ items }) => items) : []));
  const items = [...[...evidence.corpus.values()].flat(), ...inRuns].filter(({ tier }) => withheld.includes(tier));
  const piloted = evidence.history.flatMap(({ leftOut }) => withheld.flatMap((tier) => leftOut?.[tier] ?? []));
  const ids = unique([...items.map(({ id }) => id), ...piloted]).sort();
  const aliases = new Map(
    ids.map((id, index) => [id, `item-${String(index + 1).padStart(String(ids.length).length, "0")}`]),
  );
  const item = (id: string): string => aliases.get(id) ?? "item";

  const raters = evidence.runs.flatMap((run) => (run.kind === "ratings" ? run.rater : []));
  const people = replacer([
    ...hide([...names, ...raters]),
    ...aliases,
    ...items.map(({ id, target }) => [target, item(id)] as const),
  ]);
  const commands: string[] = [];
  return {
    code,
    setting,
    prose: (text) => people(setting(text)),
    item,
    raters: replacer(raters.map((rater, index) => [`ratings-${rater}`, `ratings-${index + 1}`])),
    command(words) {
      const whole = words.join(" ");
      if (!commands.includes(whole)) commands.push(whole);
      return `command-${commands.indexOf(whole) + 1}`;
    },
  };
}
