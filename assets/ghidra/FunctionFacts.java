import ghidra.app.decompiler.*;
import ghidra.program.model.address.Address;
import ghidra.program.model.lang.Register;
import ghidra.program.model.listing.Function;
import ghidra.program.model.pcode.*;
import java.util.*;

/** One function's text, and the facts behind it that the text does not show. */
class FunctionFacts {
  final String text;
  final HighFunction high;
  final Registers registers;
  final Casts casts;
  final Map<String, Object> globals = new TreeMap<>();

  FunctionFacts(DecompileResults results, Registers.Stores stores) {
    text = results.getDecompiledFunction().getC().replace("\r\n", "\n").strip() + "\n";
    high = results.getHighFunction();
    casts = new Casts(text);
    registers = new Registers(high.getFunction().getProgram(), stores);
    high.getGlobalSymbolMap().getSymbols().forEachRemaining(symbol -> {
      if (symbol instanceof HighFunctionShellSymbol || symbol instanceof HighFunctionSymbol) return;
      Address address = symbol.getStorage().getMinAddress();
      if (address == null || !address.isMemoryAddress()) return;
      addGlobal(symbol.getName(), address, symbol.getSize(), symbol.getDataType().getDisplayName());
    });
    List<ClangNode> nodes = new ArrayList<>();
    results.getCCodeMarkup().flatten(nodes);
    int offset = 0;
    for (ClangNode node : nodes) {
      ClangToken token = (ClangToken) node;
      String word = token.getText() == null ? "" : token.getText().strip();
      if (word.isEmpty()) continue;
      while (offset < text.length() && Character.isWhitespace(text.charAt(offset))) offset++;
      read(token, word, offset);
      offset += word.length();
    }
  }

  void read(ClangToken token, String word, int offset) {
    PcodeOp op = token.getPcodeOp();
    Varnode varnode = token instanceof ClangVariableToken ? token.getVarnode() : null;
    // The variable on the left of an assignment is no part of the expression on its right.
    boolean assigned = word.equals("=") || (op != null && varnode != null && varnode == op.getOutput());
    if (op != null && !assigned) casts.note(op, word, offset);
    if (varnode != null && varnode.isAddress() && varnode.getHigh() != null && !globals.containsKey(word)) {
      addGlobal(word, varnode.getAddress(), varnode.getSize(), varnode.getHigh().getDataType().getDisplayName());
    }
  }

  void addGlobal(String name, Address address, int size, String type) {
    String printed = name.replaceAll("\\W", "_");
    globals.put(printed, Map.of("name", printed, "address", address.getOffset(), "size", size, "type", type));
  }

  Object facts() {
    List<Object> variables = new ArrayList<>();
    high.getLocalSymbolMap().getSymbols().forEachRemaining(symbol -> variables.add(variable(symbol)));
    Set<Integer> bitCasts = new TreeSet<>();
    high.getPcodeOps().forEachRemaining(op -> bitCasts.addAll(casts.bitCopiesBy(op)));
    Function function = high.getFunction();
    return Map.of("name", function.getName(), "address", function.getEntryPoint().getOffset(), "text", text,
        "variables", variables, "bitCasts", bitCasts, "globals", globals.values());
  }

  /** Whether a value is printed as a name, and not as the expression that makes it. */
  static boolean explicit(Varnode varnode) {
    HighVariable variable = varnode.getHigh();
    return variable != null && !varnode.isConstant() && (variable.getSymbol() != null || varnode.isAddress());
  }

  Object variable(HighSymbol symbol) {
    Map<String, Object> facts = new HashMap<>(Map.of("name", symbol.getName(), "size", symbol.getSize(),
        "type", symbol.getDataType().getDisplayName(), "parameter", symbol.isParameter()));
    Varnode storage = symbol.getStorage().getFirstVarnode();
    if (storage != null && storage.getAddress().isStackAddress()) facts.put("stack", storage.getOffset());
    Register register = storage == null ? null : registers.of(storage);
    if (register != null) facts.put("register", Registers.nameOf(register));
    List<Object> stays = new ArrayList<>();
    if (symbol.getHighVariable() != null) {
      for (Varnode instance : symbol.getHighVariable().getInstances()) registers.addStay(stays, instance);
    }
    facts.put("stays", stays);
    return facts;
  }
}
