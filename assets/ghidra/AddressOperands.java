import ghidra.app.plugin.core.analysis.ElfScalarOperandAnalyzer;
import ghidra.app.util.importer.MessageLog;
import ghidra.program.model.address.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.scalar.Scalar;
import ghidra.util.task.TaskMonitor;

/**
 * Ghidra's analyzer of numbers that are addresses, shown only the instructions in which it can find one. It would look
 * up each byte of every instruction that holds any number in the table of relocations.
 */
public class AddressOperands extends ElfScalarOperandAnalyzer {
  /** An opcode and four bytes. The analyzer runs only on x86-64. */
  private static final int SHORTEST_WITH_ADDRESS = 5;

  @Override
  public boolean added(Program program, AddressSetView set, TaskMonitor monitor, MessageLog log) {
    AddressSet candidates = new AddressSet();
    for (Instruction at : program.getListing().getInstructions(set, true)) {
      if (at.getLength() >= SHORTEST_WITH_ADDRESS && holdsAddress(at)) candidates.add(at.getAddress());
    }
    return super.added(program, candidates, monitor, log);
  }

  private static boolean holdsAddress(Instruction at) {
    for (int operand = 0; operand < at.getNumOperands(); operand++) {
      for (Object part : at.getOpObjects(operand)) {
        if (part instanceof Scalar number && at.getMemory().contains(at.getAddress().getNewAddress(number.getUnsignedValue()))) {
          return true;
        }
      }
    }
    return false;
  }
}
