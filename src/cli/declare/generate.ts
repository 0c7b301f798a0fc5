import type { Command } from "commander";

export function declareGenerate(_parent: Command): void {}
