import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename } from "node:path";
import { writeWhole } from "../../base/atomic-write.js";
import { present } from "../../base/collections.js";
import { InputError, Refusal } from "../../base/errors.js";
import { formatUsd } from "../../base/money.js";
import { type Progress, silent } from "../../base/progress.js";
import { MEBIBYTE, readText } from "../../base/text.js";
import { batchRequestLine, readBatchOutputLine, vllmBatchCommand } from "../../models/clients/openai-batch-file.js";
import type { Failure } from "../../models/model.js";
import { type ModelSpec, profileOf } from "../../models/model-spec.js";
import { identityOf, modelsOf, refineRunOf } from "../../plan/design.js";
import type { JudgeRunSpec, RefineRunSpec } from "../../plan/schema.js";
import type { RunFolder } from "../evidence/run-folder.js";
import { type Ledger, withLedger } from "../ledger/ledger.js";
import { ledgerLines, type OpenBatch } from "../ledger/state.js";
import { declaredRun, type OpenStudy, withOpenStudy } from "../open-study.js";
import { commitRun, finishRun, ledgerOf } from "../run-steps.js";
import { beginCalls } from "./begin-calls.js";
import { committedElsewhereUsd, noteExposure } from "./call-run.js";
import { watchModel } from "./model-watch.js";
import { outcomeLine, type PlannedCall, wireId, worstCaseUsd } from "./planned-call.js";
import { errorFor, hitsEveryPrompt } from "./retry.js";

const FILE_LIMIT = 480 * MEBIBYTE;

/** A model that speaks OpenAI's API. */
type OpenaiSpec = Extract<ModelSpec, { api: string }>;

interface BatchFileOptions {
  /** The run. Without it, the plan's first that is not finished. */
  name?: string;
  progress?: Progress;
}

/** The run's name, its spec, and those of its models that speak the OpenAI format. */
function exportableRun(
  { runs, record: { plan } }: OpenStudy,
  given: string | undefined,
): { name: string; spec: RefineRunSpec | JudgeRunSpec; models: Map<string, OpenaiSpec> } {
  const name = given ?? Object.keys(plan.runs).find((run) => !runs.get(run)?.end);
  if (name === undefined || runs.get(name)?.end)
    throw new Refusal(`${name ? `Run ${name}` : "Every run"} is finished already.`);
  const spec = declaredRun(plan, name);
  const models = Object.entries(modelsOf(plan, spec)).filter(
    (entry): entry is [string, OpenaiSpec] => "api" in entry[1],
  );
  if (spec.kind === "execute" || models.length === 0) {
    throw new InputError(`Run ${name} has no model that speaks OpenAI's API, and only those take a batch file.`);
  }
  return { name, spec, models: new Map(models) };
}

/** A request's id in the file. It depends on the study, the run and the model, so another's replies are not accepted. */
function idOf({ id, start }: RunFolder, spec: OpenaiSpec, call: PlannedCall): string {
  return wireId(JSON.stringify([id, start.registration, identityOf(spec)]), call);
}

async function closeExports(ledger: Ledger, which: (batch: OpenBatch) => boolean): Promise<void> {
  for (const [batch, open] of [...ledger.state.batches]) {
    if (open.status === "exported" && which(open)) await ledger.keep({ event: "batch-closed", batch });
  }
}

/** Writes the requests that one model of a run still owes, in the OpenAI batch format that vLLM reads. */
export function exportRequests(
  root: string,
  file: string,
  options: BatchFileOptions & { model?: string } = {},
): Promise<{ run: string; requests: number; command: string }> {
  return withOpenStudy(root, options.progress ?? silent, async (study) => {
    if (existsSync(file)) throw new InputError(`${file} exists. Name a new file.`);
    const { plan } = study.record;
    const { name, spec, models } = exportableRun(study, options.name);
    const model = options.model ?? (models.size === 1 ? [...models.keys()].join() : "");
    const modelSpec = models.get(model);
    if (!modelSpec)
      throw new InputError(`A batch file is for one model. Give --model one of: ${[...models.keys()].join(", ")}`);
    const { run, calls } = await beginCalls(study, name, spec);
    const requests = await withLedger(ledgerOf(study, run), study.progress, async (ledger) => {
      const { state } = ledger;
      const owed = calls.filter((call) => call.model === model && !state.replies.has(call.id));
      const costs = owed.map((call) => [call.id, worstCaseUsd(call, modelSpec)] as const);
      const reserved = (id: string): boolean => [...state.batches.values()].some((batch) => batch.calls.has(id));
      const moreUsd = costs.reduce((sum, [id, usd]) => sum + (reserved(id) ? 0 : usd), 0);
      if (moreUsd > 0 && moreUsd + state.committedUsd + committedElsewhereUsd(study, run) > plan.budget_usd) {
        throw new Refusal(`These requests could cost ${formatUsd(moreUsd)}, which is more than is left of budget_usd.`);
      }
      noteExposure(study, refineRunOf(plan, spec).tiers, `whoever runs a batch file for ${profileOf(modelSpec).label}`);
      const lines = owed.map((call) => `${batchRequestLine(modelSpec, idOf(run, modelSpec, call), call.request)}\n`);
      writeWhole(file, lines.join(""));
      await closeExports(ledger, (earlier) => earlier.model === model);
      const batch = randomUUID();
      await ledger.keep({ event: "batch", batch, model, calls: Object.fromEntries(costs) });
      await ledger.keep({ event: "batch-exported", batch });
      return owed.length;
    });
    await commitRun(study, run, "Pause");
    return { run: run.id, requests, command: vllmBatchCommand(modelSpec, basename(file)) };
  });
}

/** Stores the replies to exported requests. If any line matches no request's id and prompt hash, nothing is stored. */
export function importReplies(
  root: string,
  file: string,
  options: BatchFileOptions = {},
): Promise<{ run: string; replies: number; known: number; failures: number; owed: number }> {
  return withOpenStudy(root, options.progress ?? silent, async (study) => {
    const { name, spec, models } = exportableRun(study, options.name);
    if (!study.runs.has(name))
      throw new Refusal(`Run ${name} has not begun. Export its requests first: memfloor run ${name} --export <file>`);
    const { run, calls } = await beginCalls(study, name, spec);
    const byId = new Map(
      [...models].flatMap(([model, modelSpec]) =>
        calls.filter((call) => call.model === model).map((call) => [idOf(run, modelSpec, call), call] as const),
      ),
    );
    const lines = readText(file, FILE_LIMIT).split("\n");
    const joined = lines.flatMap((line, index) => {
      if (line.trim() === "") return [];
      const place = `${file}:${index + 1}`;
      const { customId } = readBatchOutputLine(present([...models.values()][0]), line, place);
      const call = byId.get(customId);
      if (!call)
        throw new InputError(
          `${place}: no call of run ${run.id} has the id and prompt hash "${customId.slice(0, 80)}". Nothing was imported.`,
        );
      const modelSpec = present(models.get(call.model));
      const { attempt } = readBatchOutputLine(modelSpec, line, place);
      attempt.exchange.request = batchRequestLine(modelSpec, customId, call.request);
      return [{ call, attempt }];
    });
    if (joined.length === 0) throw new InputError(`${file} holds no replies.`);

    const responses = new Set(joined.map(({ attempt }) => attempt.exchange.response));
    const failedElsewhere = new Set<string>();
    for (const { line } of ledgerLines(run.path)) {
      if (line.event === "failure" && !responses.has(line.exchange.response)) failedElsewhere.add(line.call);
    }
    const counts = await withLedger(ledgerOf(study, run), study.progress, async (ledger) => {
      const { replies } = ledger.state;
      const tally = { replies: 0, known: 0, failures: 0 };
      for (const [model, modelSpec] of models) {
        const own = calls.filter((call) => call.model === model);
        const watch = watchModel(model, modelSpec, own, { ledger, progress: study.progress });
        const failures = new Map<PlannedCall, Failure>();
        const lines = joined.filter(({ call }) => call.model === model);
        for (const { call, attempt: received } of lines) {
          const attempt = replies.has(call.id) ? undefined : await watch.store(call, received);
          tally[!attempt ? "known" : attempt.kind === "reply" ? "replies" : "failures"]++;
          if (attempt?.kind !== "failure") continue;
          if (received.kind === "reply") throw errorFor(model, attempt.failure);
          failures.set(call, attempt.failure);
        }
        // A batch file cannot be retried from here. A failure is its call's outcome if it is a rejection in a file where
        // the model answers others, or if the call failed in another file too.
        const answersOthers = lines.some(({ attempt }) => attempt.kind === "reply");
        for (const [call, failure] of failures) {
          if (replies.has(call.id) || hitsEveryPrompt(failure) || !watch.hasReplied()) continue;
          const isFinal = (failure.cause === "rejected" && answersOthers) || failedElsewhere.has(call.id);
          if (isFinal) await ledger.keep(outcomeLine(call, failure));
        }
      }
      await closeExports(ledger, ({ calls }) => calls.size === 0);
      return { ...tally, owed: calls.filter(({ id }) => !replies.has(id)).length };
    });
    await (counts.owed === 0 ? finishRun(study, run) : commitRun(study, run, "Pause"));
    return { run: run.id, ...counts };
  });
}
