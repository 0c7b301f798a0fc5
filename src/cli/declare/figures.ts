import type { Command } from "commander";

export function declareFigures(_parent: Command): void {}
