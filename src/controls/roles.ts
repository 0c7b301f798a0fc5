import type { Use } from "./uses.js";

type HasAnyUse = (...any: Use[]) => boolean;

/** A role's names, most usual first, and the uses that mark it. */
type RoleRule = readonly [names: string, fits: (has: HasAnyUse) => boolean];

const STEPPED: Use[] = ["stepped-up", "stepped-down"];

/** The first role that fits is taken. */
const PARAMETER_ROLES: readonly RoleRule[] = [
  ["dest out buffer", (has) => has("text") && has("stored-through") && !has("loaded-through")],
  ["str s text", (has) => has("text")],
  ["out result output", (has) => has("stored-through") && !has("loaded-through")],
  ["arr values data", (has) => has("base")],
  ["c ch", (has) => has("character")],
  ["low left", (has) => has("above-midpoint")],
  ["high right", (has) => has("below-midpoint")],
  ["n num", (has) => has("divided", "stepped-down") || (!has("assigned") && has("loop-test"))],
  ["target value key", (has) => !has("assigned") && has("matched") && !has("ordered")],
  ["n limit size", (has) => !has("assigned") && has("ordered")],
  ["a b x y", () => true],
];

const LOCAL_ROLES: readonly RoleRule[] = [
  ["len length size", (has) => has("length")],
  ["result out", (has) => has("allocated") && has("returned")],
  ["buffer buf", (has) => has("allocated")],
  ["mid middle", (has) => has("midpoint")],
  ["low left", (has) => has("above-midpoint")],
  ["high right", (has) => has("below-midpoint")],
  ["max best largest", (has) => has("raised")],
  ["min smallest", (has) => has("lowered")],
  ["ptr p cursor", (has) => has("base") && has(...STEPPED)],
  ["count total", (has) => has("stepped-up") && has("returned") && !has("subscript", "loop-test")],
  ["i j k idx", (has) => has(...STEPPED) && has("subscript", "loop-test")],
  ["count counter depth", (has) => has(...STEPPED) && !has("added-to")],
  ["sum total acc", (has) => has("added-to")],
  ["result product", (has) => has("multiplied") || (has("mixed") && has("returned"))],
  ["n num", (has) => has("divided")],
  ["digit d", (has) => has("digit")],
  ["rem remainder", (has) => has("remainder")],
  ["c ch", (has) => has("character")],
  ["str s", (has) => has("text")],
  ["arr ptr", (has) => has("base")],
  ["result ret", (has) => has("returned")],
  ["flag found", (has) => has("set-to-constant") && !has("computed", "mixed", "subscript")],
  ["idx pos", (has) => has("subscript")],
  ["temp tmp", (has) => has("copied-out")],
  ["value current x", () => true],
];

/** The names that programmers give a variable with these uses. */
export function namesForRole(uses: ReadonlySet<Use>, isParameter: boolean): string[] {
  const has: HasAnyUse = (...any) => any.some((use) => uses.has(use));
  const role = (isParameter ? PARAMETER_ROLES : LOCAL_ROLES).find(([, fits]) => fits(has));
  return role?.[0].split(" ") ?? [];
}
