import com.google.gson.Gson;
import ghidra.GhidraApplicationLayout;
import ghidra.GhidraJarApplicationLayout;
import ghidra.app.decompiler.*;
import ghidra.base.project.GhidraProject;
import ghidra.framework.Application;
import ghidra.framework.HeadlessGhidraApplicationConfiguration;
import ghidra.program.model.address.Address;
import ghidra.program.model.lang.Register;
import ghidra.program.model.listing.Function;
import ghidra.program.model.listing.Instruction;
import ghidra.program.model.listing.Program;
import ghidra.program.model.pcode.*;
import ghidra.program.model.symbol.Reference;
import ghidra.program.model.symbol.StackReference;
import ghidra.util.task.TaskMonitor;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decompiles one binary for each line of JSON on stdin, and answers with one line of JSON on stdout.
 * Arguments: a folder for the temporary project, and Ghidra's install folder unless Ghidra is a single jar.
 */
public class Driver {
  private static final int TIME_LIMIT_S = 120;
  private static final Pattern CALLEE = Pattern.compile("\\bFUN_([0-9a-f]{8,})\\b");
  private static final Pattern INTRINSIC = Pattern.compile("(CONCAT|SUB|ZEXT|SEXT|CARRY|SCARRY|SBORROW)\\d+");

  /** Addresses are those of the file. `callbacks` are the functions that its data points to. */
  static class Request {
    String path;
    long target;
    long[] callbacks;
  }

  public static void main(String[] args) throws Exception {
    PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    var configuration = new HeadlessGhidraApplicationConfiguration();
    configuration.setInitializeLogging(false);
    Application.initializeApplication(
        args.length > 1 ? new GhidraApplicationLayout(new File(args[1])) : new GhidraJarApplicationLayout(),
        configuration);
    GhidraProject project = GhidraProject.createProject(args[0], "memfloor", true);
    Gson gson = new Gson();
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      Object answer;
      try {
        answer = answer(project, gson.fromJson(line, Request.class));
      } catch (Exception error) {
        answer = Map.of("error", error.toString());
      }
      answers.println(gson.toJson(answer));
    }
    System.exit(0);
  }

  private static Object answer(GhidraProject project, Request request) throws Exception {
    Program program = project.importProgram(new File(request.path));
    DecompInterface decompiler = new DecompInterface();
    try {
      GhidraProject.analyze(program);
      // Without options the decompiler leaves read-only constants as DAT_ names, unlike Ghidra's own window.
      decompiler.setOptions(new DecompileOptions());
      if (!decompiler.openProgram(program)) throw new IOException(decompiler.getLastMessage());
      Address base = program.getImageBase();
      List<Address> wanted = new ArrayList<>(List.of(base.add(request.target)));
      List<Object> functions = new ArrayList<>();
      for (int next = 0; next < wanted.size(); next++) {
        Function function = program.getFunctionManager().getFunctionAt(wanted.get(next));
        if (function == null) throw new IOException("No function starts at " + wanted.get(next));
        DecompileResults results = decompiler.decompileFunction(function, TIME_LIMIT_S, TaskMonitor.DUMMY);
        if (!results.decompileCompleted()) throw new IOException(results.getErrorMessage());
        Reading reading = new Reading(results);
        functions.add(reading.facts());
        for (Matcher callee = CALLEE.matcher(reading.text); callee.find(); ) {
          want(wanted, base.getNewAddress(Long.parseLong(callee.group(1), 16)), program);
        }
        if (reading.globals.isEmpty()) continue;
        for (long callback : request.callbacks) want(wanted, base.add(callback), program);
      }
      List<Object> imports = new ArrayList<>();
      for (Function function : program.getFunctionManager().getExternalFunctions()) {
        imports.add(Map.of("name", function.getName(), "prototype", function.getPrototypeString(false, false)));
      }
      return Map.of("base", base.getOffset(), "functions", functions, "imports", imports);
    } finally {
      decompiler.dispose();
      project.close(program);
    }
  }

  private static void want(List<Address> wanted, Address address, Program program) {
    if (!wanted.contains(address) && program.getFunctionManager().getFunctionAt(address) != null) wanted.add(address);
  }

  /** One function's text, and the facts behind it that the text does not show. */
  private static class Reading {
    final String text;
    final HighFunction high;
    final Program program;
    /** Where in the text each operation's first token stands. */
    final Map<PcodeOp, Integer> offsets = new HashMap<>();
    final List<Object> intrinsics = new ArrayList<>();
    final Map<String, Object> globals = new TreeMap<>();

    Reading(DecompileResults results) {
      text = results.getDecompiledFunction().getC().replace("\r\n", "\n").strip() + "\n";
      high = results.getHighFunction();
      program = high.getFunction().getProgram();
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
      boolean assigned = op != null && (word.equals("=") || (varnode != null && varnode == op.getOutput() && explicit(varnode)));
      if (op != null && !assigned) offsets.putIfAbsent(op, offset);
      if (op != null && op.getOutput() != null && INTRINSIC.matcher(word).matches()) {
        List<Integer> inputs = Arrays.stream(op.getInputs()).map(Varnode::getSize).toList();
        intrinsics.add(Map.of("name", word, "inputs", inputs, "output", op.getOutput().getSize()));
      }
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
      high.getPcodeOps().forEachRemaining(op -> {
        if (op.getOpcode() != PcodeOp.CAST || isFloat(op.getOutput()) == isFloat(op.getInput(0))) return;
        int start = start(op);
        if (start < text.length() && text.startsWith(castOf(op), start)) bitCasts.add(start);
      });
      Function function = high.getFunction();
      return Map.of("name", function.getName(), "address", function.getEntryPoint().getOffset(), "text", text,
          "variables", variables, "bitCasts", bitCasts, "intrinsics", intrinsics, "globals", globals.values());
    }

    static boolean explicit(Varnode varnode) {
      return varnode.getHigh() != null && (varnode.getHigh().getSymbol() != null || varnode.isAddress()) && !varnode.isConstant();
    }

    static boolean isFloat(Varnode varnode) {
      return varnode.getHigh() != null && varnode.getHigh().getDataType().getDisplayName().matches("float\\d*|double");
    }

    static String castOf(PcodeOp op) {
      HighVariable result = op.getOutput() == null ? null : op.getOutput().getHigh();
      return "(" + (result == null ? "?" : result.getDataType().getDisplayName()) + ")";
    }

    /** Where an expression's text begins. A cast has no token of its own, so it is found before its operand. */
    int start(PcodeOp op) {
      int start = offsets.getOrDefault(op, text.length());
      for (Varnode input : op.getInputs()) {
        PcodeOp source = input.getDef();
        boolean inline = source != null && !explicit(input) && source.getOpcode() != PcodeOp.MULTIEQUAL
            && source.getOpcode() != PcodeOp.INDIRECT;
        if (inline) start = Math.min(start, start(source));
      }
      switch (op.getOpcode()) {
        case PcodeOp.CAST, PcodeOp.FLOAT_INT2FLOAT, PcodeOp.FLOAT_FLOAT2FLOAT, PcodeOp.FLOAT_TRUNC, PcodeOp.SUBPIECE,
            PcodeOp.INT_ZEXT, PcodeOp.INT_SEXT -> {
          int end = start;
          while (end > 0 && "( \n".indexOf(text.charAt(end - 1)) >= 0) end--;
          String cast = castOf(op);
          if (text.startsWith(cast, end - cast.length())) return end - cast.length();
        }
        default -> {}
      }
      return start;
    }

    Object variable(HighSymbol symbol) {
      Map<String, Object> facts = new HashMap<>(Map.of("name", symbol.getName(), "size", symbol.getSize(),
          "type", symbol.getDataType().getDisplayName(), "parameter", symbol.isParameter()));
      Varnode storage = symbol.getStorage().getFirstVarnode();
      if (storage != null && storage.getAddress().isStackAddress()) facts.put("stack", storage.getOffset());
      if (storage != null && register(storage) != null) facts.put("register", nameOf(register(storage)));
      List<Object> stays = new ArrayList<>();
      if (symbol.getHighVariable() != null) {
        for (Varnode instance : symbol.getHighVariable().getInstances()) addStay(stays, instance);
      }
      facts.put("stays", stays);
      return facts;
    }

    Register register(Varnode varnode) {
      Register register = varnode.isRegister() ? program.getRegister(varnode.getAddress()) : null;
      return register == null ? null : register.getBaseRegister();
    }

    static String nameOf(Register register) {
      return register.getName().replaceFirst("^[YZ]MM", "XMM");
    }

    /** The straight run of instructions, from one definition on, before each of which a register holds the value. */
    void addStay(List<Object> stays, Varnode instance) {
      PcodeOp definition = instance.getDef();
      if (definition == null) return;
      // A cast or a copy that the decompiler added stands for the value that it reads.
      while (definition.getOpcode() == PcodeOp.CAST && definition.getInput(0).getDef() != null
          && !explicit(definition.getInput(0))) {
        definition = definition.getInput(0).getDef();
      }
      Instruction at = program.getListing().getInstructionAt(definition.getSeqnum().getTarget());
      if (at == null) return;
      Register register = register(instance);
      boolean merge = definition.getOpcode() == PcodeOp.MULTIEQUAL;
      if (register == null && !merge && at.getMnemonicString().matches("LEA|MOV.*") && at.getRegister(0) != null) {
        register = at.getRegister(0).getBaseRegister();
      }
      if (register == null) return;
      if (!merge) {
        if (!writes(at, register) && !at.getFlowType().isCall()) return;
        at = at.getFallThrough() == null ? null : program.getListing().getInstructionAt(at.getFallThrough());
        // Where paths join, the register may hold another path's value.
        if (at == null || joins(at)) return;
      }
      long from = at.getAddress().getOffset();
      List<Integer> stores = new ArrayList<>();
      for (; ; at = at.getNext()) {
        addStore(stores, at, register);
        if (!at.getFlowType().isFallthrough() || writes(at, register)) break;
        if (at.getNext() == null || joins(at.getNext())) break;
      }
      long to = at.getAddress().getOffset();
      stays.add(Map.of("register", nameOf(register), "from", from, "to", to, "stores", stores));
    }

    static void addStore(List<Integer> stores, Instruction at, Register register) {
      Register source = at.getMnemonicString().startsWith("MOV") ? at.getRegister(1) : null;
      if (source == null || !source.getBaseRegister().equals(register)) return;
      for (Reference reference : at.getOperandReferences(0)) {
        if (reference instanceof StackReference slot) stores.add(slot.getStackOffset());
      }
    }

    boolean joins(Instruction instruction) {
      return program.getReferenceManager().hasReferencesTo(instruction.getAddress());
    }

    static boolean writes(Instruction instruction, Register register) {
      return Arrays.stream(instruction.getResultObjects())
          .anyMatch(result -> result instanceof Register written && written.getBaseRegister().equals(register));
    }
  }
}
