import { groupBy } from "../../base/collections.js";
import { memoized } from "../../base/memoized.js";
import { AT, TAG } from "./codes.js";
import { allEntries, type DebugEntry, type DebugInfo, has, namesOf, referenceOf, textOf } from "./entries.js";
import { sourceFileOf } from "./line-table.js";
import { isRecord, membersOf, POINTER_BYTES, sizeOf, typeOf } from "./types.js";

/** The types of the C library and of the compiler, such as `FILE` and `__va_list_tag`, are not the project's. */
const isSystemType = (type: DebugEntry): boolean =>
  /^\/usr\/(include|lib|\w+-linux-\w+)\//.test(sourceFileOf(type)?.path ?? "") ||
  /^__va_list/.test(textOf(type, AT.name) ?? "");

/** The struct or union of the project that a variable holds or points to, and the typedefs that lead there. */
function recordOf(variable: DebugEntry): { record: DebugEntry; typedefs: DebugEntry[] } | undefined {
  const typedefs: DebugEntry[] = [];
  for (let type = referenceOf(variable, AT.type); type && !isSystemType(type); type = referenceOf(type, AT.type)) {
    if (isRecord(type)) return { record: type, typedefs };
    if (type.tag === TAG.typedef) typedefs.push(type);
  }
  return undefined;
}

/**
 * Makes the function that lists, once each, the project's structs and unions that some variables hold or point to. The
 * name is the struct's own typedef, also where a variable is declared without it, or else its tag. The synonym is what
 * else declares the variable, such as zlib's `z_streamp`, or else the tag.
 */
export function structFinder(info: DebugInfo): (variables: DebugEntry[]) => { name: string; synonym?: string }[] {
  const typedefsByTag = groupBy(
    allEntries(info).filter(({ tag }) => tag === TAG.typedef),
    (typedef) => {
      const type = referenceOf(typedef, AT.type);
      return type && isRecord(type) ? textOf(type, AT.name) : undefined;
    },
  );
  return (variables) => {
    const uses = variables.flatMap((variable) => recordOf(variable) ?? []);
    const firstUses = uses.filter((use) => use === uses.find(({ record }) => record === use.record));
    return firstUses.flatMap(({ record, typedefs }) => {
      const own = namesOf(typedefs.filter((typedef) => referenceOf(typedef, AT.type) === record));
      const tag = namesOf([record]);
      const elsewhere = tag.flatMap((each) => namesOf(typedefsByTag.get(each) ?? []).sort());
      const declared = namesOf(typedefs);
      const [name] = [...own, ...elsewhere, ...tag, ...declared];
      return name ? { name, synonym: [...declared, ...tag].find((other) => other !== name) } : [];
    });
  };
}

/**
 * The members of a variable or member that hold all the `bytes` at an offset, outermost first. With 0 bytes, they lead to
 * the outermost one that has this address. Undefined if the bytes are not within one number or pointer, as when a
 * struct is copied or cleared, or if machine code cannot show which was meant.
 */
function membersAt(holder: DebugEntry, wanted: number, bytes: number): DebugEntry[] | undefined {
  if (bytes === 0 && wanted === 0) return [];
  const type = typeOf(holder);
  if (type?.tag === TAG.array) return membersAt(type, wanted % Math.max(1, sizeOf(type)), bytes);
  if (type && isRecord(type)) return membersOfRecordAt(type, wanted, bytes);
  return bytes > 0 && wanted + bytes <= sizeOf(holder) ? [] : undefined;
}

function membersOfRecordAt(record: DebugEntry, wanted: number, bytes: number): DebugEntry[] | undefined {
  // The members of a union share their bytes, and so do bit fields. Those of a system struct are not the project's.
  if (record.tag === TAG.union || isSystemType(record)) return [];
  const found = membersOf(record).find(
    ({ member, offset }) =>
      !has(member, AT.bitSize) && offset <= wanted && wanted < offset + Math.max(1, sizeOf(member)),
  );
  // A system struct that comes first, as a GObject does, is reached by a cast and not by the member's name.
  const base = found?.offset === 0 ? typeOf(found.member) : undefined;
  if (base && isRecord(base) && isSystemType(base)) return undefined;
  const inner = found && membersAt(found.member, wanted - found.offset, bytes);
  return inner && [found.member, ...inner];
}

/** The names of all fields of the project's structs and unions. */
export function projectFields(info: DebugInfo): Set<string> {
  const records = allEntries(info).filter((entry) => isRecord(entry) && !isSystemType(entry));
  return new Set(records.flatMap((record) => namesOf(membersOf(record).map(({ member }) => member))));
}

/**
 * Makes the function that names the fields on a path from a pointer. For `strm->state->status`, the path is the offset
 * of `state` and then that of `status`. `bytes` are read or written at its end, or 0 if only the address is taken.
 */
export function fieldFinder(info: DebugInfo): (pointer: DebugEntry, offsets: number[], bytes: number) => string[] {
  const defined = groupBy(
    allEntries(info).filter((entry) => isRecord(entry) && !has(entry, AT.declaration)),
    (entry) => textOf(entry, AT.name),
  );
  const knownMembersAt = memoized(
    (record, offset, bytes) => `${record.valuesAt} ${record.unit.info === info} ${offset} ${bytes}`,
    (record: DebugEntry, offset: number, bytes: number) => membersOfRecordAt(record, offset, bytes) ?? [],
  );
  const fieldsOn = (holder: DebugEntry | undefined, [offset, ...rest]: number[], bytes: number): string[] => {
    const pointer = holder && typeOf(holder);
    const type = pointer?.tag === TAG.pointer ? typeOf(pointer) : undefined;
    if (!type || offset === undefined) return [];
    if (!isRecord(type)) return fieldsOn(pointer, rest, bytes);
    // A unit that has only seen `struct name;` leaves the members to another.
    const record = has(type, AT.declaration) ? defined.get(textOf(type, AT.name))?.[0] : type;
    if (!record) return [];
    const members = knownMembersAt(record, offset, rest.length > 0 ? POINTER_BYTES : bytes);
    return [...namesOf(members), ...fieldsOn(members.at(-1), rest, bytes)];
  };
  return fieldsOn;
}
