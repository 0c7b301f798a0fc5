import ghidra.program.model.pcode.HighVariable;
import ghidra.program.model.pcode.PcodeOp;
import ghidra.program.model.pcode.Varnode;
import java.util.*;

/**
 * Finds the casts that copy bits between a float and an integer. Ghidra prints them as `(float)x`, exactly like a
 * conversion. It links no token of a cast to its p-code operation, so we find the operand and look in front of it.
 */
class Casts {
  private record Word(String text, int offset) {}

  private static final Set<Integer> PRINTED_AS_CASTS = Set.of(PcodeOp.CAST, PcodeOp.SUBPIECE, PcodeOp.INT_ZEXT,
      PcodeOp.INT_SEXT, PcodeOp.FLOAT_INT2FLOAT, PcodeOp.FLOAT_FLOAT2FLOAT, PcodeOp.FLOAT_TRUNC);

  private final String text;
  private final Map<PcodeOp, List<Word>> words = new HashMap<>();

  Casts(String text) {
    this.text = text;
  }

  void note(PcodeOp op, String word, int offset) {
    words.computeIfAbsent(op, unused -> new ArrayList<>()).add(new Word(word, offset));
  }

  /** If this operation is a cast that copies bits, the offset of each place where the text shows it. */
  List<Integer> bitCopiesBy(PcodeOp op) {
    boolean copies = op.getOpcode() == PcodeOp.CAST || op.getOpcode() == PcodeOp.SUBPIECE;
    if (!copies || isFloat(op.getOutput()) == isFloat(op.getInput(0))) return List.of();
    PcodeOp printed = op;
    while (!words.containsKey(printed) && !operands(printed).isEmpty()) printed = operands(printed).get(0);
    return printings(printed).stream().map(near -> start(op, near))
        .filter(at -> text.startsWith(castOf(op), at)).toList();
  }

  /** The offsets at which an operation's tokens begin. There are several if Ghidra repeats it for each use. */
  private List<Integer> printings(PcodeOp op) {
    List<Word> all = words.getOrDefault(op, List.of());
    String[] texts = all.stream().map(Word::text).toArray(String[]::new);
    int count = texts.length;
    int period = 1;
    while (period < count && (count % period != 0 || !Arrays.equals(texts, period, count, texts, 0, count - period))) {
      period++;
    }
    List<Integer> offsets = new ArrayList<>();
    for (int at = 0; at < count; at += period) offsets.add(all.get(at).offset());
    return offsets;
  }

  /** The operations that are printed inside this one. */
  private static List<PcodeOp> operands(PcodeOp op) {
    return Arrays.stream(op.getInputs()).filter(input -> !FunctionFacts.explicit(input)).map(Varnode::getDef)
        .filter(source -> source != null && source.getOpcode() != PcodeOp.MULTIEQUAL)
        .filter(source -> source.getOpcode() != PcodeOp.INDIRECT).toList();
  }

  /** The offset at which an expression begins. If it is printed several times, the one closest to `near` counts. */
  private int start(PcodeOp op, int near) {
    Optional<Integer> own = printings(op).stream().min(Comparator.comparingInt(at -> Math.abs(at - near)));
    int start = own.orElse(text.length());
    for (PcodeOp operand : operands(op)) start = Math.min(start, start(operand, own.orElse(near)));
    if (!PRINTED_AS_CASTS.contains(op.getOpcode())) return start;
    int end = start;
    while (end > 0 && "( \n".indexOf(text.charAt(end - 1)) >= 0) end--;
    int before = end - castOf(op).length();
    return text.startsWith(castOf(op), before) ? before : start;
  }

  private static String typeOf(Varnode varnode) {
    HighVariable variable = varnode == null ? null : varnode.getHigh();
    return variable == null ? "?" : variable.getDataType().getDisplayName();
  }

  private static boolean isFloat(Varnode varnode) {
    return typeOf(varnode).matches("float\\d*|double");
  }

  private static String castOf(PcodeOp op) {
    return "(" + typeOf(op.getOutput()) + ")";
  }
}
