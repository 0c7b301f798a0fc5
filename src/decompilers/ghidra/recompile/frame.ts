import { present } from "../../../base/collections.js";
import { depthChange } from "../../../c/brackets.js";
import { edit } from "../../../c/editor.js";
import { localDeclarations } from "../../../c/locals.js";
import { definitionsIn } from "../../../c/outline.js";
import { isFreeName } from "../../../c/tokens.js";
import type { Storage } from "../image.js";
import type { Counterparts } from "./counterparts.js";

/** A variable's place in the original stack frame, under the candidate's name. A bare `stack0x...` has no size. */
export interface FrameSlot {
  name: string;
  offset: number;
  size?: number;
}

const MAX_FRAME = 1 << 20;

/** The slots of a function's stack frame. None if it takes no address in the frame, as their layout cannot matter. */
export function frameSlotsOf(variables: readonly Storage[], { ghidra, nameOf }: Counterparts): FrameSlot[] {
  const declared = variables.flatMap(({ name, stack, size, type }) =>
    stack !== undefined && stack < 0 ? { name, offset: stack, size, isArray: type.includes("[") } : [],
  );
  const unnamed = ghidra
    .filter(({ text }) => /^stack0xf[0-9a-f]{15}$/.test(text))
    .map(({ text }) => ({ name: text, offset: Number(BigInt.asIntN(64, BigInt(text.slice("stack".length)))) }));
  const addressed = new Set(ghidra.filter((_, at) => ghidra[at - 1]?.text === "&").map(({ text }) => text));
  if (unnamed.length === 0 && !declared.some(({ name, isArray }) => isArray || addressed.has(name))) return [];
  const slots = new Map<string, FrameSlot>();
  for (const slot of [...declared, ...unnamed]) {
    const name = nameOf(slot.name);
    if (name && !slots.has(name) && slot.offset > -MAX_FRAME) slots.set(name, { ...slot, name });
  }
  return [...slots.values()];
}

/**
 * Ghidra cuts an array on the stack into the pieces that the code names, and relies on their being neighbours. This
 * puts the pieces into one array at their original offsets. Correct C keeps its meaning, because slots never overlap
 * and a variable whose size the candidate changed is not moved.
 */
export function withFrame(code: string, entry: string, slots: readonly FrameSlot[]): string {
  if (slots.length === 0) return code;
  const { tokens, replace, wrap, result } = edit(code);
  const definition = definitionsIn(tokens).find(({ name }) => name === entry);
  if (!definition) return code;
  const { tokens: own, bodyAt } = definition;
  const first = tokens.indexOf(present(own[0]));
  const declarations = localDeclarations(own, bodyAt);
  // The return address lies 8 bytes past a multiple of 16.
  const size = 8 + 16 * Math.ceil(Math.max(...slots.map(({ offset }) => -offset)) / 16);
  wrap(first + bodyAt, first + bodyAt, "", ` _Alignas(16) char mf_frame[${size}];`);

  for (const slot of slots) {
    const { name } = slot;
    const address = `mf_frame + ${size + slot.offset}`;
    const places = [...own.keys()].filter((at) => own[at]?.text === name && isFreeName(own, at));
    const [declaration, ...others] = declarations.filter(({ variables }) => variables.some((v) => v.name === name));
    if (others.length > 0 || places.some((at) => at < bodyAt) || !declaration !== (slot.size === undefined)) continue;
    let access = `(*(unsigned char *)(${address}))`;
    if (declaration) {
      const statement = own.slice(declaration.from, declaration.to);
      const depth = own.slice(0, declaration.from).reduce((sum, token) => sum + depthChange(token), 0);
      const isPlain = !statement.some(({ text }) => /^(?:static|extern|register)$/.test(text));
      if (depth !== 1 || !isPlain || places.filter((at) => at < declaration.to).length !== 1) continue;
      access = `(*(__typeof__(${name}) *)(sizeof ${name} == ${slot.size} ? ${address} : (char *)&${name}))`;
      if (statement.some(({ text }) => text === "=")) {
        const end = first + declaration.to;
        wrap(end, end, "", ` __builtin_memmove((void *)&${access}, &${name}, sizeof ${name});`);
      }
    }
    for (const at of places) if (at > (declaration?.to ?? 0)) replace(first + at, first + at, access);
  }
  return result();
}
