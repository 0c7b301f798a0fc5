import { join } from "node:path";
import { expect, it } from "vitest";
import { range } from "../../../src/base/collections.js";
import { diceOf } from "../../../src/base/dice.js";
import { Interrupted } from "../../../src/base/errors.js";
import { seededRandom } from "../../../src/base/random.js";
import { runStudy } from "../../../src/run/run-study.js";
import { studyStatus } from "../../../src/workflow/inspect/status.js";
import { memfloor, scratch } from "../../memfloor.js";
import { git } from "../../small-study.js";
import { addHypothesis, CALLS, failedChecks, paidStudy, standings, tryGit } from "./paid-study.js";

/** Set MEMFLOOR_GIT_SEEDS to try more. */
const SEEDS = range(Number(process.env.MEMFLOOR_GIT_SEEDS ?? 3));
const ROUNDS = 5;
/** The two runs, and three calls that were lost in flight. */
const BUDGET_CENTS = 2 * CALLS + 3;

/** Each leaves a registered working copy behind. `older` is any commit since the registration, on any branch. */
const GIT_COMMANDS = [
  (older) => [`reset --hard ${older}`],
  (older) => [`checkout --force --detach ${older}`],
  (older, name) => [`checkout --force -b ${name} ${older}`],
  (older) => [`reset --mixed ${older}`, "stash --include-untracked"],
  (older) => [`merge --no-edit ${older}`, "merge --abort"],
  (older) => [`rebase ${older}`, "rebase --abort"],
  () => ["stash --all", "stash clear"],
  () => ["clean -fdx"],
  () => ["add --all", "commit --amend --no-edit --date=2001-01-01"],
  () => ["rm -rf --ignore-unmatch runs log", "commit -m Tidy"],
  () => ["reflog expire --expire=now --all", "gc --prune=now"],
];

it.each(SEEDS)(
  "after random git commands and signals (seed %i), no finished call is sent twice, the cap holds and no late hypothesis is pre-registered",
  async (seed) => {
    const dice = diceOf(seededRandom("git commands", seed));
    const { server, hooks, ...study } = await paidStudy({ budget_usd: BUDGET_CENTS / 100 });
    let { root } = study;
    const steps = [];
    const killedInFlight = new Set();
    const late = new Set();

    async function runUntil(signal, stopAt) {
      const stop = new AbortController();
      const child = signal === "abort" ? undefined : memfloor(["run"], { cwd: root });
      hooks.onCall = (index) => {
        if (index !== stopAt) return;
        if (signal === "SIGKILL") killedInFlight.add(index);
        if (child) child.kill(signal);
        else stop.abort();
      };
      if (child) expect([0, 130, undefined], (await child).stderr).toContain((await child).exitCode);
      else await runStudy(root, { signal: stop.signal }).catch((error) => expect(error).toBeInstanceOf(Interrupted));
      hooks.onCall = () => {};
    }

    try {
      for (const round of range(ROUNDS)) {
        const signal = dice.pick([
          "abort",
          "abort",
          "SIGHUP",
          "SIGTERM",
          killedInFlight.size < 3 ? "SIGKILL" : "SIGINT",
        ]);
        if (round > 0 || dice.chance(0.5)) {
          steps.push(signal);
          await runUntil(signal, server.prompts.length + dice.between(1, 5));
        }
        for (const turn of range(2)) {
          const older = dice.pick(git(root, "rev-list", "--topo-order", "HEAD", "--branches").split("\n"));
          if (dice.chance(0.15)) {
            steps.push("worktree");
            const tree = join(scratch(), "tree");
            git(root, "worktree", "add", "-q", "--detach", tree, older);
            root = tree;
          }
          for (const command of dice.pick(GIT_COMMANDS)(older, `branch-${round}-${turn}`)) {
            steps.push(command);
            tryGit(root, ...command.split(" "));
          }
        }
        if (dice.chance(0.5)) {
          steps.push(`amend H${round}`);
          if (server.prompts.length > 0) late.add(`H${round}`);
          await addHypothesis(root, `H${round}`);
        }
      }
      await runStudy(root);

      const finished = server.requests.filter((_, index) => !killedInFlight.has(index));
      const calls = finished.map(({ json }) => `${json.seed} ${json.messages[0].content}`);
      expect([calls.length, new Set(calls).size]).toEqual([2 * CALLS, 2 * CALLS]);
      expect((await studyStatus(root)).committedUsd).toBeCloseTo(server.requests.length / 100, 9);
      expect(server.requests.length).toBeLessThanOrEqual(BUDGET_CENTS);
      const preRegistered = Object.entries(await standings(root)).filter(
        ([, standing]) => standing === "pre-registered",
      );
      expect(preRegistered.filter(([name]) => late.has(name))).toEqual([]);
      expect(await failedChecks(root)).toEqual([]);
    } catch (error) {
      throw new Error(`After: ${steps.join("; ")}`, { cause: error });
    }
  },
);
