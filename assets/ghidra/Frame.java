import ghidra.program.model.address.*;
import ghidra.program.model.lang.Register;
import ghidra.program.model.listing.*;
import ghidra.program.model.pcode.PcodeOp;
import ghidra.program.model.pcode.Varnode;
import java.util.*;
import java.util.function.LongBinaryOperator;

/**
 * Finds where the stack pointer and the frame pointer stand in a function's body, counted from the stack pointer on
 * entry. It follows the function's flow and works out each register whose value depends on nothing else.
 */
class Frame {
  /** Stands for the stack pointer on entry. */
  private static final long ENTRY = 1L << 44;
  private static final long MOST_FRAME_BYTES = 1L << 30;

  private record Step(Instruction instruction, Map<Address, Long> known) {}

  /** Those of `sp` and `fp` that are known. */
  final Map<String, Long> depths = new TreeMap<>(Map.of("sp", 0L));

  private final Map<Address, Integer> stores = new HashMap<>();

  /** The stack offset that an instruction writes to, or null. */
  Integer slotStoredBy(Instruction instruction) {
    return stores.get(instruction.getAddress());
  }

  Frame(Function function) {
    Program program = function.getProgram();
    Register sp = program.getCompilerSpec().getStackPointer();
    Register fp = program.getRegister("RBP") != null ? program.getRegister("RBP") : program.getRegister("x29");
    Map<String, Register> wanted = Map.of("sp", sp, "fp", fp);
    Map<String, Map<Long, Integer>> counts = Map.of("sp", new TreeMap<>(), "fp", new TreeMap<>());
    Set<Address> seen = new HashSet<>();
    Deque<Step> waiting = new ArrayDeque<>();
    Listing listing = program.getListing();
    waiting.add(new Step(listing.getInstructionAt(function.getEntryPoint()), Map.of(sp.getAddress(), ENTRY)));
    AddressSetView body = function.getBody();
    boolean spIsLost = false;
    while (!waiting.isEmpty()) {
      Step step = waiting.pop();
      Instruction at = step.instruction();
      if (at == null || !body.contains(at.getAddress()) || !seen.add(at.getAddress())) continue;
      // A call leaves both registers as they were.
      Map<Address, Long> known = at.getFlowType().isCall() ? step.known() : after(at, step.known());
      // As after alloca.
      spIsLost |= !known.containsKey(sp.getAddress());
      wanted.forEach((name, register) -> {
        long depth = known.getOrDefault(register.getAddress(), 0L) - ENTRY;
        if (depth < 0 && depth > -MOST_FRAME_BYTES) counts.get(name).merge(depth, 1, Integer::sum);
      });
      if (at.getFlowType().isJump()) for (Address to : at.getFlows()) waiting.push(new Step(listing.getInstructionAt(to), known));
      if (at.getFallThrough() != null) waiting.push(new Step(listing.getInstructionAt(at.getFallThrough()), known));
    }
    // Each push of the prologue or of an argument gives a depth of its own. The body's is the most frequent.
    counts.forEach((name, each) ->
        each.entrySet().stream().max(Map.Entry.comparingByValue()).ifPresent(most -> depths.put(name, most.getKey())));
    if (spIsLost) depths.remove("sp");
  }

  private Map<Address, Long> after(Instruction instruction, Map<Address, Long> before) {
    Map<Address, Long> known = new HashMap<>(before);
    for (PcodeOp op : instruction.getPcode()) {
      if (op.getOpcode() == PcodeOp.STORE) {
        long slot = known.getOrDefault(op.getInput(1).getAddress(), 0L) - ENTRY;
        if (Math.abs(slot) < MOST_FRAME_BYTES) stores.put(instruction.getAddress(), (int) slot);
      }
      if (op.getOutput() == null) continue;
      Long value = evaluate(op, known);
      if (value == null) known.remove(op.getOutput().getAddress());
      else known.put(op.getOutput().getAddress(), value);
    }
    known.keySet().removeIf(address -> !address.isRegisterAddress());
    return known;
  }

  /** Null if an input is not known, or if the operation is none that moves a stack pointer. */
  private static Long evaluate(PcodeOp op, Map<Address, Long> known) {
    LongBinaryOperator compute = switch (op.getOpcode()) {
      case PcodeOp.COPY, PcodeOp.INT_ZEXT -> (only, same) -> only;
      case PcodeOp.INT_ADD -> (left, right) -> left + right;
      case PcodeOp.INT_SUB -> (left, right) -> left - right;
      // Ghidra too counts an aligned stack as if it had been aligned on entry.
      case PcodeOp.INT_AND -> (left, right) -> left & right;
      case PcodeOp.INT_LEFT -> (left, right) -> left << right;
      default -> null;
    };
    if (compute == null) return null;
    Long first = valueOf(op.getInput(0), known);
    Long last = valueOf(op.getInput(op.getNumInputs() - 1), known);
    return first == null || last == null ? null : compute.applyAsLong(first, last);
  }

  private static Long valueOf(Varnode input, Map<Address, Long> known) {
    return input.isConstant() ? Long.valueOf(input.getOffset()) : known.get(input.getAddress());
  }
}
