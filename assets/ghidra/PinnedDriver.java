import generic.jar.ResourceFile;
import ghidra.app.analyzers.FunctionStartAnalyzer;
import ghidra.app.plugin.core.analysis.*;
import ghidra.app.plugin.core.string.NGramUtils;
import ghidra.app.plugin.processors.sleigh.SleighLanguageProvider;
import ghidra.app.services.Analyzer;
import ghidra.app.util.importer.AutoImporter;
import ghidra.app.util.importer.MessageLog;
import ghidra.app.util.opinion.ElfLoader;
import ghidra.feature.fid.analyzer.FidAnalyzer;
import ghidra.framework.Application;
import ghidra.program.model.address.AddressSet;
import ghidra.program.model.address.AddressSetView;
import ghidra.program.model.listing.Function;
import ghidra.program.model.listing.Program;
import ghidra.util.bytesearch.SequenceSearchState;
import ghidra.program.model.data.DataType;
import ghidra.util.classfinder.ClassSearcher;
import ghidra.util.exception.CancelledException;
import ghidra.util.task.TaskMonitor;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.*;
import java.util.function.Consumer;

/**
 * The driver for the pinned jar. Ghidra repeats its set-up for every binary, which is most of a small binary's cost.
 * This driver does the set-up once and then runs the same analysis. It has to reach into private fields for that, so
 * it is used only with the jar whose checksum we know.
 */
public class PinnedDriver extends Driver {
  /** Analyzers that serve every binary. A new function-start analyzer would first compile its byte patterns again. */
  private final List<Analyzer> kept = new ArrayList<>();

  /** Stays open, so that the C library's types are read once. */
  private DefaultDataTypeManagerService archives;

  /** Ghidra forgets a type that nothing refers to, and would read it again. */
  private final List<DataType> libraryTypes = new ArrayList<>();

  public static void main(String[] args) {
    new PinnedDriver().run(args);
  }

  @Override
  void prepare() throws Exception {
    // This analyzer recognises only Visual Studio's libraries.
    forget(FidAnalyzer.class);
    changeExtensions(classes -> Collections.replaceAll(classes, ElfScalarOperandAnalyzer.class, AddressOperands.class));
    knowOnlyProcessors("x86", "AARCH64");
    archives = new DefaultDataTypeManagerService() {
      @Override
      public synchronized void dispose() {}
    };
  }

  @Override
  void beforeItem() throws Exception {
    if (!kept.isEmpty()) return;
    kept.addAll(ClassSearcher.getInstances(FunctionStartAnalyzer.class));
    for (Analyzer analyzer : kept) forget(analyzer.getClass());
    kept.add(new SwitchAnalyzer());
    forget(DecompilerSwitchAnalyzer.class);
  }

  /** Keeps Ghidra from making an analyzer of this class for each binary. */
  private static void forget(Class<?> analyzer) throws Exception {
    changeExtensions(classes -> classes.remove(analyzer));
  }

  private static void changeExtensions(Consumer<List<Object>> change) throws Exception {
    Field known = field(ClassSearcher.class, "extensionPoints");
    List<Object> classes = new ArrayList<>((List<?>) known.get(null));
    change.accept(classes);
    known.set(null, classes);
  }

  /** Ghidra would read and validate the descriptions of all the processors that it knows. */
  private static void knowOnlyProcessors(String first, String second) throws Exception {
    var make = SleighLanguageProvider.class.getDeclaredConstructor(ResourceFile.class);
    Method add = SleighLanguageProvider.class.getDeclaredMethod("createLanguageDescriptions", ResourceFile.class);
    make.setAccessible(true);
    add.setAccessible(true);
    SleighLanguageProvider provider = make.newInstance(descriptionOf(first));
    add.invoke(provider, descriptionOf(second));
    field(SleighLanguageProvider.class, "instance").set(null, provider);
  }

  private static ResourceFile descriptionOf(String processor) throws IOException {
    return Application.getModuleDataFile(processor, "languages/" + processor + ".ldefs");
  }

  /** Needs no project, and asks no other loader whether it knows the file. */
  @Override
  Program load(File binary) throws Exception {
    // `WholeBinary` switches these off, but only after each has compiled its byte patterns.
    changeExtensions(classes -> classes.removeIf(each -> FunctionStartAnalyzer.class.isAssignableFrom((Class<?>) each)));
    Program program = AutoImporter.importByUsingSpecificLoaderClass(
        binary, null, null, ElfLoader.class, List.of(), this, new MessageLog(), TaskMonitor.DUMMY).getPrimaryDomainObject();
    program.startTransaction("Analysis");
    AutoAnalysisManager.getAnalysisManager(program).initializeOptions();
    return program;
  }

  @Override
  void preload(Program program) throws Exception {
    field(AutoAnalysisManager.class, "service").set(AutoAnalysisManager.getAnalysisManager(program), archives);
    archives.openDataTypeArchive("generic_clib_64").getAllDataTypes(libraryTypes);
    NGramUtils.startNewSession("StringModel.sng", false);
  }

  @Override
  void analyze(Program program) throws Exception {
    AutoAnalysisManager manager = AutoAnalysisManager.getAnalysisManager(program);
    field(AutoAnalysisManager.class, "service").set(manager, archives);
    for (Analyzer analyzer : kept) {
      if (analyzer instanceof FunctionStartAnalyzer starts) reuse(starts, program);
      String tasks = switch (analyzer.getAnalysisType()) {
        case BYTE_ANALYZER -> "byteTasks";
        case INSTRUCTION_ANALYZER -> "instructionTasks";
        case FUNCTION_ANALYZER -> "functionTasks";
        case DATA_ANALYZER -> "dataTasks";
        default -> throw new IllegalStateException(analyzer.getName());
      };
      if (analyzer.canAnalyze(program)) {
        ((AnalysisTaskList) field(AutoAnalysisManager.class, tasks).get(manager)).add(analyzer);
      }
    }
    manager.registerAnalyzerOptions();
    super.analyze(program);
  }

  /** Every binary is from gcc for x86-64, so the patterns that suit one suit all. */
  private static void reuse(FunctionStartAnalyzer analyzer, Program program) throws Exception {
    Method initialize = FunctionStartAnalyzer.class.getDeclaredMethod("initialize", Program.class);
    initialize.setAccessible(true);
    analyzer.setExplicitState((SequenceSearchState) initialize.invoke(analyzer, program));
    field(FunctionStartAnalyzer.class, "potentialMatchAddressSetPropertyMap").set(analyzer, null);
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  /** Skips gcc's start-up code, whose two computed jumps would start a decompiler for every binary. */
  private static class SwitchAnalyzer extends DecompilerSwitchAnalyzer {
    @Override
    public boolean added(Program program, AddressSetView set, TaskMonitor monitor, MessageLog log)
        throws CancelledException {
      List<Function> first = program.getListing().getGlobalFunctions("entry");
      List<Function> last = program.getListing().getGlobalFunctions("_FINI_0");
      AddressSet rest = new AddressSet(set);
      if (!first.isEmpty() && !last.isEmpty()) {
        var from = first.get(0).getEntryPoint();
        var to = last.get(0).getEntryPoint();
        if (from.compareTo(to) < 0) rest.delete(from, to);
      }
      return super.added(program, rest, monitor, log);
    }
  }
}
