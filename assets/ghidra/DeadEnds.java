import ghidra.program.model.address.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.symbol.*;
import java.util.*;

/**
 * Finds the calls that never return, from where each function ends. Ghidra knows those of the C library, and guesses
 * others only from several calls. After any that it misses, it would read on into the code that happens to follow.
 */
class DeadEnds {
  /** An address with no code. The decompiler ends a path that leads there with `halt_baddata()`. */
  private static final long NOWHERE = 0;

  private final Program program;
  private final Listing listing;
  private final Set<Address> neverReturning;

  /**
   * Ends the flow at each such call, and at each function's end. The code must be disassembled, and its functions not
   * yet made. `declared` are those that are known never to return.
   */
  DeadEnds(Program program, List<AddressRange> functions, List<Address> declared) {
    neverReturning = new TreeSet<>(declared);
    this.program = program;
    listing = program.getListing();
    for (AddressRange code : functions) {
      Instruction last = listing.getInstructionContaining(code.getMaxAddress());
      endFlowAt(last);
      // Code just stops where the source has `__builtin_unreachable()`.
      if (last != null && last.hasFallthrough()) last.setFallThrough(last.getAddress().getNewAddress(NOWHERE));
      if (!hasWayOut(code)) neverReturning.add(code.getMinAddress());
    }
    for (Address entry : neverReturning) {
      for (Reference use : program.getReferenceManager().getReferencesTo(entry)) {
        if (use.getReferenceType().isCall()) endFlowAt(listing.getInstructionAt(use.getFromAddress()));
      }
    }
  }

  /** Tells the decompiler which functions never return, once they are made. */
  void markFunctions(Set<String> neverReturningImports) {
    for (Function imported : program.getFunctionManager().getExternalFunctions()) {
      if (neverReturningImports.contains(imported.getName())) imported.setNoReturn(true);
    }
    for (Address entry : neverReturning) {
      Function function = listing.getFunctionAt(entry);
      if (function != null) function.setNoReturn(true);
    }
  }

  private static void endFlowAt(Instruction at) {
    if (at != null && at.getFlowType().isCall() && at.hasFallthrough()) at.setFlowOverride(FlowOverride.CALL_RETURN);
  }

  /** Whether the code returns, or goes on to somewhere that is unknown or outside it. Most show that near their end. */
  private boolean hasWayOut(AddressRange code) {
    for (Instruction at : listing.getInstructions(new AddressSet(code), false)) {
      FlowType flow = at.getFlowType();
      if (!flow.isCall() && (flow.isTerminal() || flow.isComputed())) return true;
      if (flow.isJump() && Arrays.stream(at.getFlows()).anyMatch(to -> leaves(code, to))) return true;
      if (at.hasFallthrough() && leaves(code, at.getFallThrough())) return true;
    }
    return leaves(code, code.getMinAddress());
  }

  private boolean leaves(AddressRange code, Address to) {
    return !code.contains(to) || listing.getInstructionAt(to) == null;
  }
}
