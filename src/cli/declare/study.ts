import { type Command, Option } from "commander";
import { lazy } from "../action.js";
import { wholeNumber } from "../whole-number.js";

export function declareStart(program: Command): void {
  program
    .command("demo [dir]")
    .description("run a whole study in a new folder, with no key, Java or Ghidra")
    .option("--model <model>", "also refine with an open model on llama-server: a GGUF file, a folder or a hub id")
    .action(lazy(() => import("../commands/demo.js")));
  program
    .command("init <dir>")
    .description("make a study: a git repository with a plan, prompts and a built corpus")
    .addOption(
      new Option("--template <name>", "the plan to start from").choices(["default", "paper"]).default("default"),
    )
    .action(lazy(() => import("../commands/init.js")));
}

export function declareRunning(program: Command): void {
  program
    .command("preflight")
    .description("test the instruments on this corpus, at no cost")
    .action(lazy(() => import("../commands/preflight.js")));
  program
    .command("register")
    .description("commit the plan, its prompts and the corpus's hashes")
    .action(lazy(() => import("../commands/register.js")));
  program
    .command("amend")
    .description("commit a change to what is registered")
    .requiredOption("--reason <text>", "why it changes")
    .action(lazy(() => import("../commands/amend.js")));
  program
    .command("run [name]")
    .description("execute or resume the plan's runs, in order")
    .option("--dry-run", "print the calls and their worst-case cost, and make none")
    .addOption(
      new Option("--export <file>", "write a run's requests as an OpenAI batch file").conflicts(["dryRun", "import"]),
    )
    .addOption(new Option("--import <file>", "read the replies to such a file").conflicts("dryRun"))
    .option("--model <name>", "the refiner to export, where the run has several")
    .option("--batch-id <id>", 'the id of a vendor batch whose submission was never answered, or "none"')
    .option("--no-sandbox", "compile and run model-written C with your own rights; the run records it")
    .action(lazy(() => import("../commands/run.js")));
  program
    .command("status")
    .description("show where the study stands")
    .action(lazy(() => import("../commands/status.js")));
}

export function declareAnalyze(program: Command): void {
  program
    .command("analyze")
    .description("write NUMBERS.md and pairs.csv from the finished runs")
    .option("--reason <text>", "why numbers have changed, if not by an amendment or a new run")
    .action(lazy(() => import("../commands/analyze.js")));
}

export function declareInspection(program: Command): void {
  program
    .command("show <item>")
    .description("follow one item from its source to its scores")
    .option("--run <name>", "only this run")
    .option("--level <level>", "only this optimisation level")
    .action(lazy(() => import("../commands/show.js")));
  program
    .command("explain <key>")
    .description("follow one number back to its calls and its registration")
    .action(lazy(() => import("../commands/explain.js")));
  program
    .command("verify")
    .description("check the whole chain, from registration to figures")
    .action(lazy(() => import("../commands/verify.js")));
}

export function declareRatings(program: Command): void {
  const ratings = program.command("ratings").description("calibrate the judge against a person");
  ratings
    .command("export <file>")
    .description("write a blind sheet, as CSV")
    .option("--run <name>", "the judge run to sample (default: the first)")
    .option("--pairs <n>", "pairs of raw and refined code", wholeNumber(), 20)
    .option("--repeats <n>", "pairs that are shown a second time", wholeNumber(), 4)
    .action(lazy(() => import("../commands/ratings-export.js")));
  ratings
    .command("import <file>")
    .description("store a filled sheet as a numbered run")
    .option("--rater <name>", "a label for the person, which is committed", "rater")
    .action(lazy(() => import("../commands/ratings-import.js")));
}

export function declareSeal(corpus: Command): void {
  corpus
    .command("seal")
    .description("commit the hashes of each complete tier")
    .action(lazy(() => import("../commands/corpus-seal.js")));
}
