import ghidra.app.cmd.disassemble.DisassembleCommand;
import ghidra.app.cmd.function.CreateFunctionCmd;
import ghidra.app.decompiler.*;
import ghidra.app.plugin.core.analysis.*;
import ghidra.app.services.Analyzer;
import ghidra.app.util.opinion.ElfLoader;
import ghidra.base.project.GhidraProject;
import ghidra.framework.options.Options;
import ghidra.program.disassemble.Disassembler;
import ghidra.program.model.address.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.mem.*;
import ghidra.util.task.TaskMonitor;
import java.io.IOException;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A user's binary. It is analysed once, and then any of its functions can be decompiled, several at a time. */
class WholeBinary {
  /**
   * Most of the usual analysis time. All but the last three look for what we already know or have removed. Constants
   * are followed only where they change a text. `Switches` and `Frame` stand in for the last two.
   */
  private static final String[] SWITCHED_OFF = {"Function ID", "GCC Exception Handlers", "Embedded Media", "DWARF",
      "Demangler GNU", "Function Start Search", "Function Start Search After Code", "Function Start Search After Data",
      "x86 Constant Reference Analyzer", "Decompiler Switch Analysis", "Stack"};

  /** Also within `thunk_FUN_00101139`, which is how a call through the PLT shows. */
  private static final Pattern CALLEE = Pattern.compile("FUN_([0-9a-f]{8,16})\\b");

  private final Program program;
  private final AddressSet entries = new AddressSet();
  private final Set<Address> spared = new HashSet<>();
  /** Each function is decompiled once, though it is asked for again as the callee of others. */
  private final Map<Address, FutureTask<Result>> results = new ConcurrentHashMap<>();

  /** `text` is null unless `answer` holds a function. */
  private record Result(Map<String, Object> answer, String text) {}

  private final ExecutorService workers;
  private final int jobs;
  private Decompilers decompilers;

  /** The request tells what a stripped binary does not: where its functions are, and which never return. */
  WholeBinary(Program program, Driver.Request request) throws MemoryAccessException {
    this.program = program;
    jobs = request.jobs;
    workers = Executors.newFixedThreadPool(jobs);
    AutoAnalysisManager.getAnalysisManager(program).initializeOptions();
    Options options = program.getOptions(Program.ANALYSIS_PROPERTIES);
    for (String analyzer : SWITCHED_OFF) if (options.contains(analyzer)) options.setBoolean(analyzer, false);
    // This check only sets bookmarks.
    program.getOptions(Program.DISASSEMBLER_PROPERTIES).setBoolean(Disassembler.MARK_UNIMPL_PCODE_PROPERTY, false);
    ArmStubs stubs = new ArmStubs(program);
    List<AddressRange> code = new ArrayList<>();
    for (Driver.Extent extent : request.extents) {
      Address start = addressOf(extent.start);
      entries.add(start);
      if (extent.bytes > 0) code.add(new AddressRangeImpl(start, start.add(extent.bytes - 1)));
    }
    new DisassembleCommand(entries, null, true).applyTo(program);
    List<Address> declared = Arrays.stream(request.neverReturning.addresses).mapToObj(this::addressOf).toList();
    DeadEnds deadEnds = new DeadEnds(program, code, declared);
    new CreateFunctionCmd(entries).applyTo(program);
    stubs.tieToDestinations();
    deadEnds.markFunctions(request.neverReturning.imports);
    for (long start : request.tooLarge) spared.add(addressOf(start));
  }

  void analyze() throws Exception {
    Decompilers forSwitches = new Decompilers(program, jobs, workers, new SwitchAnalysisDecompileConfigurer(program)::configure);
    decompilers = new Decompilers(program, jobs, workers, decompiler -> decompiler.setOptions(new DecompileOptions()));
    AutoAnalysisManager manager = AutoAnalysisManager.getAnalysisManager(program);
    // Following constants through the PLT ties each call of an exported function to that function.
    AddressSet plt = new AddressSet();
    for (MemoryBlock block : program.getMemory().getBlocks()) {
      if (block.getName().startsWith(".plt")) plt.add(block.getStart(), block.getEnd());
    }
    Analyzer constants = manager.getAnalyzer("x86 Constant Reference Analyzer");
    if (constants != null) manager.scheduleOneTimeAnalysis(constants, plt);
    // After a call that never returns, Ghidra takes back the code that follows, and searches all that this code reaches.
    // Each function's start stops that search.
    for (Address entry : entries.getAddresses(true)) manager.setProtectedLocation(entry);
    GhidraProject.analyze(program);
    Switches.find(program, spared, workers, forSwitches);
    forSwitches.close();
    manager.startAnalysis(TaskMonitor.DUMMY);
  }

  /** How far Ghidra moved the file: a position-independent one is loaded at 0x100000, and any other where it says. */
  long shift() {
    Long original = ElfLoader.getElfOriginalImageBase(program);
    return program.getImageBase().getOffset() - (original == null ? 0 : original);
  }

  private Address addressOf(long inFile) {
    return program.getImageBase().getNewAddress(inFile + shift());
  }

  /** Gives one answer for each address, in their order. A function that fails gets an error and holds up no other. */
  void decompile(long[] addresses, Consumer<Object> reply) throws Exception {
    Deque<Future<Object>> pending = new ArrayDeque<>();
    for (long address : addresses) pending.add(workers.submit(() -> withCallees(addressOf(address))));
    while (!pending.isEmpty()) reply.accept(pending.remove().get());
  }

  private Object withCallees(Address address) throws Exception {
    Result own = resultAt(address);
    if (own.text() == null) return own.answer();
    Map<Address, Object> callees = new LinkedHashMap<>();
    for (Matcher name = CALLEE.matcher(own.text()); name.find(); ) {
      Address callee = address.getNewAddress(Long.parseLong(name.group(1), 16));
      String text = callee.equals(address) || spared.contains(callee) ? null : resultAt(callee).text();
      if (text != null) callees.put(callee, Map.of("name", "FUN_" + name.group(1), "address", callee.getOffset(), "text", text));
    }
    Map<String, Object> answer = new HashMap<>(own.answer());
    answer.put("callees", callees.values());
    return answer;
  }

  /** Running a task that another worker has begun does nothing, and this one then waits for it. */
  private Result resultAt(Address address) throws Exception {
    FutureTask<Result> task = results.computeIfAbsent(address, at -> new FutureTask<>(() -> decompileOne(at)));
    task.run();
    return task.get();
  }

  private Result decompileOne(Address address) {
    try {
      Function function = program.getFunctionManager().getFunctionAt(address);
      if (function == null) throw new IOException("No function starts at " + address);
      if (function.isThunk()) return new Result(Map.of("thunk", true), null);
      DecompileResults found = decompilers.decompile(function);
      if (!found.decompileCompleted()) throw new IOException(found.getErrorMessage());
      Frame frame = new Frame(function);
      FunctionFacts facts = new FunctionFacts(found, frame::slotStoredBy);
      Object accesses = new Accesses(found.getHighFunction()).found;
      return new Result(Map.of("function", facts.facts(), "frame", frame.depths, "accesses", accesses), facts.text);
    } catch (Exception | StackOverflowError error) {
      return new Result(Driver.errorOf(error), null);
    }
  }
}
