import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** The licence and notice files of the packages that these paths lie in. A text that several share is given once. */
export function licenceNotices(paths) {
  const folders = new Set(paths.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
  const packagesByText = new Map();
  for (const folder of [...folders].sort()) {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    // A package without such a file, as seedrandom is, has its licence in its README.
    for (const file of files.length > 0 ? files : ["README.md"]) {
      const text = readFileSync(join(folder, file), "utf8").trim();
      packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version}`]);
    }
  }
  const notices = [...packagesByText].map(([text, packages]) => `${packages.join("\n")}\n\n${text}\n`);
  return ["This folder holds code of the packages below.\n", ...notices].join(`\n${"=".repeat(80)}\n`);
}
