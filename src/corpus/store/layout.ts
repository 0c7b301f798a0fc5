import * as z from "zod";
import type { Level } from "../../base/vocabulary.js";
import { DIALECT_NAMES } from "../../decompilers/dialect.js";
import {
  globalSchema,
  importSchema,
  intrinsicSchema,
  storageSchema,
} from "../../decompilers/ghidra/driver/protocol.js";
import { MEASURES, THING_KINDS } from "../item.js";

/** An item's id is its file's name. */
export const ITEM_ID = /^[A-Za-z0-9_][A-Za-z0-9_-]{0,99}$/;

// Paths within a tier's folder.
export const DECOMPILED = "decompiled";
export const SYNONYMS = "synonyms.yaml";
/** How a generated tier came to be. */
export const ORIGIN_FILE = "generated.json";
export const sourceFile = (id: string): string => `${id}.c`;
export const recordFile = (id: string): string => `${DECOMPILED}/${id}.json`;
export const textFile = (id: string, level: Level): string => `${DECOMPILED}/${id}.${level}.c`;

const functionFacts = { address: z.number(), variables: z.array(storageSchema), bitCasts: z.array(z.number()) };

const image = z.object({
  ...functionFacts,
  callees: z.array(z.object({ name: z.string(), text: z.string(), ...functionFacts })),
  imports: z.array(importSchema),
  globals: z.array(globalSchema),
  blocks: z.array(
    z.object({ name: z.string(), address: z.number(), size: z.number(), writable: z.boolean(), hex: z.string() }),
  ),
  pointers: z.array(z.object({ address: z.number(), to: z.number(), symbol: z.string().optional() })),
  shared: z.array(z.object({ name: z.string(), address: z.number(), size: z.number() })),
  intrinsics: z.array(intrinsicSchema),
});

const level = z.object({
  /** Of the level's text file. */
  sha256: z.string(),
  name: z.string(),
  /** Left out where it is the default. */
  dialect: z.enum(DIALECT_NAMES).optional(),
  sites: z.record(z.string(), z.int()).nullable(),
  image: image.optional(),
});
export type StoredLevel = z.infer<typeof level>;

const toolchain = z.object({
  gcc: z.string(),
  binutils: z.string(),
  ghidra: z.string(),
  /** The level is added for the target unit. */
  compile: z.string(),
  link: z.string(),
});
export type Toolchain = z.infer<typeof toolchain>;

/** `decompiled/<id>.json`: all that is known of an item besides its source and Ghidra's texts. */
export const recordSchema = z.object({
  format: z.literal(1),
  /** Of the source that was built. */
  sha256: z.string(),
  target: z.string(),
  variables: z.array(z.object({ name: z.string(), kind: z.enum(THING_KINDS) })),
  difficulty: z.record(z.enum(MEASURES), z.number()),
  /** Null where the texts came with an imported test set. */
  toolchain: toolchain.nullable(),
  levels: z.record(z.string(), level),
});
export type ItemRecord = z.infer<typeof recordSchema>;

/** JSON for people to read: whatever holds no object of its own stands on one line. */
export function formatRecord(value: unknown, indent = ""): string {
  const isObject = (inner: unknown): inner is object => typeof inner === "object" && inner !== null;
  if (!isObject(value) || !Object.values(value).some(isObject)) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, member]) => `${inner}${isList ? "" : `${JSON.stringify(key)}: `}${formatRecord(member, inner)}`,
  );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}
