import ghidra.app.cmd.disassemble.DisassembleCommand;
import ghidra.app.cmd.function.CreateFunctionCmd;
import ghidra.program.model.address.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.mem.*;
import java.util.*;

/**
 * The stubs in an AArch64 binary's PLT, through which it calls what any library exports. Ghidra's own search misses
 * those with branch protection, and those that a tail call has made part of their caller. They would have no name.
 */
class ArmStubs {
  private static final int BTI_C = 0xd503245f;
  /** These two load a stub's destination, with every linker. Each mask leaves out its instruction's number. */
  private static final int ADRP_X16 = 0x90000010, ADRP_MASK = 0x9f00001f;
  private static final int LDR_X17_FROM_X16 = 0xf9400211, LDR_MASK = 0xffc003ff;

  private final Program program;
  private final Map<Address, Address> destinations = new TreeMap<>();

  /** Makes each stub a function. No caller may be one yet. */
  ArmStubs(Program program) throws MemoryAccessException {
    this.program = program;
    Memory memory = program.getMemory();
    MemoryBlock plt = memory.getBlock(".plt");
    if (plt == null || !program.getLanguage().getProcessor().toString().equals("AARCH64")) return;
    AddressSet entries = new AddressSet();
    for (long offset = 0; offset + 8 <= plt.getSize(); offset += 4) {
      Address at = plt.getStart().add(offset);
      int adrp = memory.getInt(at), ldr = memory.getInt(at.add(4));
      if ((adrp & ADRP_MASK) != ADRP_X16 || (ldr & LDR_MASK) != LDR_X17_FROM_X16) continue;
      Address slot = at.getNewAddress(slotOf(at.getOffset(), adrp, ldr));
      // The PLT's header has the same code, and a slot that is empty until the program runs.
      if (!memory.getLoadedAndInitializedAddressSet().contains(slot) || memory.getLong(slot) == 0) continue;
      Address entry = offset > 0 && memory.getInt(at.subtract(4)) == BTI_C ? at.subtract(4) : at;
      entries.add(entry);
      destinations.put(entry, at.getNewAddress(memory.getLong(slot)));
    }
    new DisassembleCommand(entries, null, true).applyTo(program);
    new CreateFunctionCmd(entries).applyTo(program);
  }

  /** `adrp` counts pages of 4 KiB from its own, in a signed number of two pieces. `ldr` adds a count of pointers. */
  private static long slotOf(long address, int adrp, int ldr) {
    long pages = (adrp << 8 >> 13 << 2) | (adrp >> 29 & 3);
    return ((address >> 12) + pages << 12) + (ldr >> 10 & 0xfff) * 8;
  }

  /** Lets each stub stand for its destination, once the binary's own functions are made. */
  void tieToDestinations() {
    destinations.forEach((entry, destination) -> {
      Function stub = program.getListing().getFunctionAt(entry);
      Function target = program.getListing().getFunctionAt(destination);
      if (stub == null || target == null || stub.isThunk()) return;
      boolean isLoop = target == stub || target.getThunkedFunction(true) == stub;
      if (!isLoop) stub.setThunkedFunction(target);
    });
  }
}
