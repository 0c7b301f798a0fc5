import { Argument, type Command } from "commander";
import { lazy } from "../action.js";

export function declareTools(program: Command): void {
  program
    .command("doctor")
    .description("say which outside programs are present, and what works without the rest")
    .action(lazy(() => import("../commands/doctor.js")));
  program
    .command("setup")
    .description("fetch what is missing: the embedding model, the sandbox and Ghidra")
    .addArgument(new Argument("[parts...]", "default: all").choices(["embedder", "sandbox", "ghidra"]))
    .action(lazy(() => import("../commands/setup.js")));
}
