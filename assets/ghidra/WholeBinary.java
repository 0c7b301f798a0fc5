import ghidra.app.cmd.disassemble.DisassembleCommand;
import ghidra.app.cmd.function.CreateFunctionCmd;
import ghidra.app.decompiler.*;
import ghidra.app.plugin.core.analysis.AutoAnalysisManager;
import ghidra.app.services.Analyzer;
import ghidra.app.util.opinion.ElfLoader;
import ghidra.base.project.GhidraProject;
import ghidra.framework.options.Options;
import ghidra.program.model.address.*;
import ghidra.program.model.listing.*;
import ghidra.program.model.mem.MemoryBlock;
import ghidra.util.task.TaskMonitor;
import java.io.IOException;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.Consumer;

/** A user's binary. It is analysed once, and then any of its functions can be decompiled, several at a time. */
class WholeBinary {
  /**
   * Most of the usual analysis time. The first four look for what we already know or have removed. The next two run
   * below, only where they change a text. `Frame` stands in for the stack analyzer.
   */
  private static final String[] SWITCHED_OFF = {"Function ID", "Embedded Media", "DWARF", "Demangler GNU",
      "Decompiler Switch Analysis", "x86 Constant Reference Analyzer", "Stack"};

  final Program program;
  private final ExecutorService workers;
  private final ThreadLocal<DecompInterface> decompilers = ThreadLocal.withInitial(this::newDecompiler);

  /** `starts` are the addresses of its functions, which a stripped binary does not list. `wanted` may be asked for. */
  WholeBinary(Program program, long[] starts, long[] wanted, int jobs) throws Exception {
    this.program = program;
    workers = Executors.newFixedThreadPool(jobs);
    AutoAnalysisManager manager = AutoAnalysisManager.getAnalysisManager(program);
    manager.initializeOptions();
    Options options = program.getOptions(Program.ANALYSIS_PROPERTIES);
    for (String analyzer : SWITCHED_OFF) if (options.contains(analyzer)) options.setBoolean(analyzer, false);
    AddressSet entries = new AddressSet();
    for (long start : starts) entries.add(addressOf(start));
    new DisassembleCommand(entries, null, true).applyTo(program);
    new CreateFunctionCmd(entries).applyTo(program);
    // Following constants through the PLT ties each call of an exported function to that function.
    AddressSet plt = new AddressSet();
    for (MemoryBlock block : program.getMemory().getBlocks()) {
      if (block.getName().startsWith(".plt")) plt.add(block.getStart(), block.getEnd());
    }
    Analyzer constants = manager.getAnalyzer("x86 Constant Reference Analyzer");
    if (constants != null) manager.scheduleOneTimeAnalysis(constants, plt);
    GhidraProject.analyze(program);
    // Finding a switch's cases takes a whole decompilation, so it is spared the functions that are too large.
    AddressSet bodies = new AddressSet();
    for (long start : wanted) {
      Function function = program.getFunctionManager().getFunctionAt(addressOf(start));
      if (function != null) bodies.add(function.getBody());
    }
    manager.scheduleOneTimeAnalysis(manager.getAnalyzer("Decompiler Switch Analysis"), bodies);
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

  private DecompInterface newDecompiler() {
    DecompInterface decompiler = new DecompInterface();
    decompiler.setOptions(new DecompileOptions());
    decompiler.openProgram(program);
    return decompiler;
  }

  /** Gives one answer for each address, in their order. A function that fails gets an error and holds up no other. */
  void decompile(long[] addresses, Consumer<Object> reply) throws Exception {
    Deque<Future<Object>> pending = new ArrayDeque<>();
    for (long address : addresses) pending.add(workers.submit(() -> decompileOne(addressOf(address))));
    while (!pending.isEmpty()) reply.accept(pending.remove().get());
  }

  private Object decompileOne(Address address) {
    try {
      Function function = program.getFunctionManager().getFunctionAt(address);
      if (function == null) throw new IOException("No function starts at " + address);
      if (function.isThunk()) return Map.of("thunk", true);
      DecompileResults results = decompilers.get().decompileFunction(function, Driver.TIME_LIMIT_S, TaskMonitor.DUMMY);
      if (!results.decompileCompleted()) throw new IOException(results.getErrorMessage());
      Frame frame = new Frame(function);
      return Map.of("function", new FunctionFacts(results, frame::slotStoredBy).facts(), "frame", frame.depths,
          "accesses", new Accesses(results.getHighFunction()).paths);
    } catch (Exception | StackOverflowError error) {
      return Driver.errorOf(error);
    }
  }
}
