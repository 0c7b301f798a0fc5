/** Where a variable lives. A stack offset counts from the return address, as the digits of `local_1c` do. */
export interface Storage {
  name: string;
  /** As Ghidra prints it, such as `undefined4` or `char[16]`. */
  type: string;
  size: number;
  parameter: boolean;
  /** The whole register, such as `RDI` or `XMM0`. */
  register?: string;
  stack?: number;
}

/** One function as Ghidra printed it. Every address is the one that Ghidra shows, image base included. */
export interface PrintedFunction {
  name: string;
  address: number;
  text: string;
  variables: Storage[];
  /** The offsets in `text` of the casts, such as `(float)`, that copy bits between a float and an integer. */
  bitCasts: number[];
}

/** A section of the binary that holds data. */
export interface DataBlock {
  name: string;
  address: number;
  size: number;
  writable: boolean;
  /** Its first bytes. The rest are zero. */
  hex: string;
}

/** What Ghidra's text needs around it to run again. */
export interface Image extends Omit<PrintedFunction, "name" | "text"> {
  /** The flags with which the target unit was compiled, the level among them. */
  flags: string[];
  /** Every other function of the binary that the target reaches: helpers, split parts, callbacks. */
  callees: PrintedFunction[];
  /** The library functions that these texts name, each with the prototype that Ghidra assumed. */
  imports: { name: string; prototype: string }[];
  /** The global names in these texts. `_DAT_x`, a wider access to `DAT_x`, has an entry of its own. */
  globals: { name: string; address: number; size: number; type: string }[];
  /** Empty when no function refers to data. */
  blocks: DataBlock[];
  /** Cells of `blocks` that hold an address: of data, of a callee, or of the import called `symbol`. */
  pointers: { address: number; to: number; symbol?: string }[];
  /** The source's globals that the self-test uses too. The test unit defines them. */
  shared: { name: string; address: number; size: number }[];
  /** Operand and result sizes in bytes, for names such as `CONCAT44` and `SUB168`. */
  intrinsics: { name: string; inputs: number[]; output: number }[];
}
