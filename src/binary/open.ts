// Opens a user's binary with its debug information. The binary is only ever read as data.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { crc32 } from "node:zlib";
import { InputError } from "../base/errors.js";
import { MEBIBYTE } from "../base/text.js";
import { type DebugInfo, hasDebugInfo, readDebugInfo } from "./dwarf/entries.js";
import {
  type ElfFile,
  HEADER_BYTES,
  type Machine,
  machineOf,
  readElfFile,
  SECTION_FLAGS,
  SECTION_TYPES,
  sectionNamed,
  stringAt,
} from "./elf-file.js";

export interface ElfOnDisk {
  path: string;
  bytes: Buffer;
  machine: Machine;
  elf: ElfFile;
}

export interface OpenBinary extends ElfOnDisk {
  /** The file that holds the debug information and the symbol table. It may be the binary itself. */
  debugFile: ElfOnDisk;
  info: DebugInfo;
}

const MOST_BYTES = 1024 * MEBIBYTE;
const RELOCATABLE = 1;

const GIVE_BINARY = "Give an executable or a shared library that was built for Linux.";
const GIVE_DEBUG_FILE =
  "--debug takes a debug file or a folder. Unpack a package first, as with `dpkg -x <package> <folder>`, and give the folder.";

/** `remedy` is the advice for a file of another kind. */
function readElfOnDisk(path: string, remedy = GIVE_BINARY): ElfOnDisk {
  const refuse = (cause: string): InputError => new InputError(`${path} ${cause}`);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw refuse(stats ? "is not a file." : "does not exist.");
  if (stats.size > MOST_BYTES) throw refuse(`is larger than the limit of ${MOST_BYTES / MEBIBYTE} MiB.`);
  const bytes = readFileSync(path);
  if (bytes.toString("latin1", 0, 4) !== "\x7fELF") throw refuse(`is not an ELF file. ${remedy}`);
  const truncated = refuse(`is truncated: it ends after ${bytes.length} bytes. Copy or build it again.`);
  if (bytes.length < HEADER_BYTES) throw truncated;
  const machine = machineOf(bytes);
  if (!machine) throw refuse("is for another processor. memfloor reads 64-bit files for x86-64 and AArch64.");
  if (Number(bytes.readBigUInt64LE(40)) + HEADER_BYTES * bytes.readUInt16LE(60) > bytes.length) throw truncated;
  const elf = readingDamaged(path, () => readElfFile(bytes, machine));
  if (!elf) throw refuse("lists no sections, so it has no debug information. Import the file as the linker wrote it.");
  if (elf.sections.some(({ type, start, size }) => type !== SECTION_TYPES.zeroes && start + size > bytes.length))
    throw truncated;
  return { path, bytes, machine, elf };
}

/** Runs a reader of the file's tables. It trusts their offsets, so any error that it meets means damage. */
export function readingDamaged<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${path}: ${error.message}`);
    throw new InputError(
      `${path} is damaged: its tables or its debug information cannot be read. Copy or build it again.`,
      { cause: error },
    );
  }
}

/** The note's header and the word "GNU" take 16 bytes. */
const buildIdOf = ({ elf }: ElfOnDisk): string | undefined =>
  sectionNamed(elf, ".note.gnu.build-id")?.bytes.toString("hex", 16);

function ancestorsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...ancestorsOf(parent)];
}

/** Where a distribution keeps the debug file with this id, if its packages were installed or unpacked under `roots`. */
function pathsByBuildId(id: string | undefined, roots: string[]): string[] {
  const tail = id && join(".build-id", id.slice(0, 2), `${id.slice(2)}.debug`);
  return tail ? roots.flatMap((root) => [join(root, "usr/lib/debug", tail), join(root, tail)]) : [];
}

/** Looks where gdb does: by build id, then by the name in .gnu_debuglink. `folder` is searched first. */
function findDebugFile(binary: ElfOnDisk, folder?: string): ElfOnDisk {
  const real = realpathSync(binary.path);
  const given = folder ? [folder] : [];
  const link = sectionNamed(binary.elf, ".gnu_debuglink");
  const roots = [...given, ...ancestorsOf(real)];
  // A package repeats the binary's installed folder under usr/lib/debug. Any end of its folder here may be that one.
  const installed = ancestorsOf(real)
    .map((root) => relative(root, dirname(real)))
    .reverse();
  const debugRoots = [...roots.map((root) => join(root, "usr/lib/debug")), ...given];
  const linkFolders = [
    ...given,
    dirname(real),
    join(dirname(real), ".debug"),
    ...debugRoots.flatMap((root) => installed.map((each) => join(root, each))),
  ];
  const found = [
    ...pathsByBuildId(buildIdOf(binary), roots),
    ...(link ? linkFolders.map((each) => join(each, stringAt(link.bytes, 0))) : []),
  ].find((path) => path !== real && existsSync(path));
  if (found) return readElfOnDisk(found);
  if (folder) {
    throw new InputError(
      `${folder} holds no debug file for ${binary.path}, whose build id is ${buildIdOf(binary) ?? "none"}. Give the ` +
        "folder into which you unpacked the debug package of this very package, version and processor, or the debug file itself.",
    );
  }
  throw new InputError(
    `${binary.path} has no debug information, and no debug file was found for it. Build it with -g and do not strip ` +
      "it, or install its -dbg or -dbgsym package, or name its debug file with --debug.",
  );
}

/** Why a debug file cannot describe this binary, if it cannot. Names from another build would be silently wrong. */
function mismatchOf(binary: ElfOnDisk, debug: ElfOnDisk): string | undefined {
  const [ours, theirs] = [buildIdOf(binary), buildIdOf(debug)];
  if (ours || theirs)
    return ours === theirs ? undefined : `its build id is ${theirs ?? "none"}, and the binary's is ${ours ?? "none"}`;
  const link = sectionNamed(binary.elf, ".gnu_debuglink")?.bytes;
  if (link && link.readUInt32LE(link.length - 4) === crc32(debug.bytes)) return undefined;
  const [code, debugCode] = [binary, debug].map(({ elf }) => sectionNamed(elf, ".text")?.bytes);
  if (debugCode?.length) return code?.equals(debugCode) ? undefined : "their machine code differs";
  if (link) return "its checksum is not the one that the binary records";
  const layoutOf = ({ elf }: ElfOnDisk): string =>
    elf.sections
      .flatMap(({ name, flags, address, size }) => (flags & SECTION_FLAGS.alloc ? `${name} ${address} ${size}` : []))
      .join();
  return layoutOf(binary) === layoutOf(debug) ? undefined : "their sections differ in size";
}

/** The file into which `dwz` moved what several debug files have in common. */
function readSharedInfo(debug: ElfOnDisk): DebugInfo | undefined {
  const link = sectionNamed(debug.elf, ".gnu_debugaltlink")?.bytes;
  if (!link) return undefined;
  const name = stringAt(link, 0);
  const id = link.toString("hex", link.indexOf(0) + 1);
  const roots = ancestorsOf(realpathSync(debug.path));
  const places = [
    ...roots.flatMap((root) => [join(root, name), join(root, name.split("/").at(-1) ?? "")]),
    ...pathsByBuildId(id, roots),
  ];
  for (const path of places.filter((each) => statSync(each, { throwIfNoEntry: false })?.isFile())) {
    const shared = readElfOnDisk(path);
    if (buildIdOf(shared) === id) return readingDamaged(path, () => readDebugInfo(shared.elf));
  }
  throw new InputError(
    `${debug.path} keeps part of its debug information in ${name}, which is missing or of another build. ` +
      "Install or unpack the whole debug package.",
  );
}

/** `debug` names a separate debug file, or a folder that holds it, such as an unpacked debug package. */
export function openBinary(path: string, debug?: string): OpenBinary {
  const binary = readElfOnDisk(path);
  if (binary.bytes.readUInt16LE(16) === RELOCATABLE) {
    throw new InputError(`${path} is an object file. Link it into an executable or a shared library, and import that.`);
  }
  if (sectionNamed(binary.elf, ".text")?.type === SECTION_TYPES.zeroes) {
    throw new InputError(`${path} is a debug file, with no code. Import the binary, and name this file with --debug.`);
  }
  let debugFile = binary;
  if (debug !== undefined && !statSync(debug, { throwIfNoEntry: false })?.isDirectory())
    debugFile = readElfOnDisk(debug, GIVE_DEBUG_FILE);
  else if (!hasDebugInfo(binary.elf)) debugFile = findDebugFile(binary, debug && resolve(debug));
  if (!hasDebugInfo(debugFile.elf)) throw new InputError(`${debugFile.path} has no debug information. Build with -g.`);
  const mismatch = debugFile !== binary && mismatchOf(binary, debugFile);
  if (mismatch) throw new InputError(`${debugFile.path} belongs to another build than ${path}: ${mismatch}.`);
  const shared = readSharedInfo(debugFile);
  return { ...binary, debugFile, info: readingDamaged(debugFile.path, () => readDebugInfo(debugFile.elf, shared)) };
}
