import type { Command } from "commander";

export function declareCorpus(_parent: Command): void {}
