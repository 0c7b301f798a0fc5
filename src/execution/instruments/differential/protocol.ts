/** What assets/harness/driver.c reads and prints. */

import * as z from "zod";
import { present } from "../../../base/collections.js";
import { parseJson } from "../../../base/json.js";
import { type CallInput, isRows } from "./inputs.js";
import { type CallSignature, isFloatArgument, type ScalarType, type ValueType } from "./signature.js";

/** A piece of memory that the function is given. `rows` are the numbers of the blocks that it points to. */
export interface MemoryBlock {
  name: string;
  type: ScalarType;
  elements: number[];
  rows: boolean;
}

const ARGUMENT = { integer: 0, float: 1, block: 2 };
const RESULT = { none: 0, bits: 1, float: 2, array: 3, text: 4, rows: 5 };

function bitsOf(value: number, { kind, size }: ScalarType): string {
  // A caller widens a narrow integer to 32 bits, and writing those clears the rest of the register.
  if (kind !== "floating") return (size < 8 ? value >>> 0 : BigInt.asUintN(64, BigInt(value))).toString(16);
  const bytes = Buffer.alloc(size);
  if (size === 4) bytes.writeFloatBE(value);
  else bytes.writeDoubleBE(value);
  return bytes.toString("hex");
}

/** The input's blocks, and each argument as its class and its value. */
export function layOut({ parameters }: CallSignature, input: CallInput): { blocks: MemoryBlock[]; words: string[] } {
  const blocks: MemoryBlock[] = [];
  const words = parameters.map((type, at) => {
    const argument = present(input[at]);
    if (typeof argument === "number") {
      return `${isFloatArgument(type) ? ARGUMENT.float : ARGUMENT.integer} ${bitsOf(argument, type)}`;
    }
    const add = (name: string, elements: number[], rows = false) => blocks.push({ name, type, elements, rows }) - 1;
    if (!isRows(argument)) return `${ARGUMENT.block} ${add(type.name, argument).toString(16)}`;
    const rows = argument.map((row, index) => add(`${type.name}[${index}]`, row));
    return `${ARGUMENT.block} ${add(type.name, rows, true).toString(16)}`;
  });
  return { blocks, words };
}

function resultKind(result: ValueType | null): number {
  if (!result) return RESULT.none;
  if (result.depth > 1) return RESULT.rows;
  if (result.depth > 0) return result.kind === "character" ? RESULT.text : RESULT.array;
  return result.kind === "floating" ? RESULT.float : RESULT.bits;
}

const POINTER: ScalarType = { kind: "unsigned", size: 8 };

/** One line of hexadecimal numbers. */
export function encodeInput(signature: CallSignature, input: CallInput): string {
  const { blocks, words } = layOut(signature, input);
  const encoded = blocks.flatMap(({ type, elements, rows }) => {
    const cell = rows ? POINTER : type;
    return [rows ? type.size : 0, cell.size, elements.length.toString(16), ...elements.map((e) => bitsOf(e, cell))];
  });
  const { result } = signature;
  const [blockCount, wordCount] = [blocks.length.toString(16), words.length.toString(16)];
  return `${[resultKind(result), result?.size ?? 0, blockCount, ...encoded, wordCount, ...words].join(" ")}\n`;
}

const hex = z.string().regex(/^(?:[0-9a-f]{2})*$/);
/** Null, a block's number with an offset into it, or the bytes that it points to. */
const pointer = z.union([z.null(), z.tuple([z.int(), z.int()]), hex]);
export type ObservedPointer = z.infer<typeof pointer>;

const rows = z.object({ rows: z.array(pointer) });
export type PointerList = z.infer<typeof rows>;

const printed = { output: hex, outputHash: z.string() };
const observation = z.discriminatedUnion("status", [
  z.object({
    status: z.literal("returned"),
    value: z.union([pointer, rows]),
    /** Null for a block that is as it was given. */
    blocks: z.array(z.union([z.null(), hex, rows])),
    ...printed,
  }),
  z.object({ status: z.literal("exited"), code: z.int(), ...printed }),
  z.object({ status: z.enum(["crashed", "hung", "unlinked"]) }),
]);
export type CallObservation = z.infer<typeof observation>;

/** The candidate shares memory with the driver, so a line may be damaged. That counts as its crash. */
export function readObservations(report: string): CallObservation[] {
  return report
    .split("\n")
    .slice(0, -1)
    .map((line) => observation.safeParse(parseJson(line)).data ?? { status: "crashed" });
}
