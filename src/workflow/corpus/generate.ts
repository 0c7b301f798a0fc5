import { InputError } from "../../base/errors.js";
import { type Proof, type ProofOptions, proveTier } from "../../generator/prove.js";
import { type GeneratedTier, type GenerateOptions, generateTier } from "../../generator/tier.js";
import { committedHistory } from "../../registration/gate.js";
import { currentRegistration } from "../../registration/history.js";

/** Generates a tier under the registration in force, whose plan gives the default `count`. */
export async function generateCorpus(
  root: string,
  options: Omit<GenerateOptions, "registration" | "count"> & { count?: number },
): Promise<GeneratedTier & { planned: boolean }> {
  const { digest, plan } = currentRegistration(await committedHistory(root));
  const planned = plan.tiers[options.tier];
  const count = options.count ?? planned?.items;
  if (count === undefined) {
    throw new InputError(`The registered plan gives no number of items for ${options.tier}. Give --count.`);
  }
  return { ...generateTier(root, { ...options, count, registration: digest }), planned: planned !== undefined };
}

/** Proves a generated tier against the study's committed registrations. */
export async function proveCorpus(root: string, options: Omit<ProofOptions, "registrations">): Promise<Proof> {
  const history = await committedHistory(root);
  currentRegistration(history); // Refuses an unregistered study.
  return proveTier(root, { ...options, registrations: history.map(({ digest }) => digest) });
}
