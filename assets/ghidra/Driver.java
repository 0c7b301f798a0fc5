import com.google.gson.Gson;
import ghidra.GhidraApplicationLayout;
import ghidra.GhidraJarApplicationLayout;
import ghidra.app.decompiler.*;
import ghidra.base.project.GhidraProject;
import ghidra.framework.Application;
import ghidra.framework.HeadlessGhidraApplicationConfiguration;
import ghidra.program.model.address.Address;
import ghidra.program.model.listing.Function;
import ghidra.program.model.listing.Program;
import ghidra.util.task.TaskMonitor;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import utilities.util.FileUtilities;

/**
 * Reads requests as lines of JSON on stdin, and answers with lines of JSON on stdout: see protocol.ts.
 * Arguments: a folder for the temporary project, which is deleted at the end, and Ghidra's install folder unless
 * Ghidra is a single jar. It uses only calls that Ghidra has kept from 10.3 to 12.
 */
public class Driver {
  static final int TIME_LIMIT_S = 120;
  private static final Pattern CALLEE = Pattern.compile("\\bFUN_([0-9a-f]{8,})\\b");

  /** Where a function's code starts, and its size, which is 0 if it is not known. */
  static class Extent {
    long start;
    long bytes;
  }

  /** Functions that never return: the binary's own by their addresses, and its imports by name. */
  static class NeverReturning {
    long[] addresses = {};
    Set<String> imports = Set.of();
  }

  /** The fields of all three kinds of request. */
  static class Request {
    String kind;
    String path;
    long target;
    long[] callbacks;
    Extent[] extents;
    long[] tooLarge;
    NeverReturning neverReturning;
    long[] functions;
    int jobs;
  }

  private String folder;
  private GhidraProject project;
  private WholeBinary opened;

  public static void main(String[] args) {
    new Driver().run(args);
  }

  /** Exits explicitly, because Ghidra's own threads would keep the JVM alive. */
  void run(String[] args) {
    try {
      serve(args);
      // The JVM would wait a third of a second for the threads that watch the decompilers.
      ProcessHandle.current().children().forEach(ProcessHandle::destroy);
      System.exit(0);
    } catch (Throwable error) {
      System.err.println(error);
      System.exit(1);
    }
  }

  /** Called once, when Ghidra is up. */
  void prepare() throws Exception {}

  /** Called before each built item is imported. */
  void beforeItem() throws Exception {}

  /** Loads a user's binary, ready to be changed. */
  Program load(File binary) throws Exception {
    return project().importProgram(binary);
  }

  /** Reads what the analysis of a user's binary will need. It runs on a second thread, while the first disassembles. */
  void preload(Program program) throws Exception {}

  /** The analysis that Ghidra's own headless mode runs. */
  void analyze(Program program) throws Exception {
    GhidraProject.analyze(program);
  }

  private GhidraProject project() throws IOException {
    if (project == null) project = GhidraProject.createProject(folder, "memfloor", true);
    return project;
  }

  private void serve(String[] args) throws Exception {
    folder = args[0];
    Runtime.getRuntime().addShutdownHook(new Thread(() -> {
      // A try fails if Ghidra's own threads add or delete a file meanwhile.
      for (int tries = 0; tries < 5; tries++) if (FileUtilities.deleteDir(new File(folder))) return;
    }));
    PrintStream answers = new PrintStream(new FileOutputStream(FileDescriptor.out), true, StandardCharsets.UTF_8);
    System.setOut(System.err);
    var configuration = new HeadlessGhidraApplicationConfiguration();
    configuration.setInitializeLogging(false);
    Application.initializeApplication(
        args.length > 1 ? new GhidraApplicationLayout(new File(args[1])) : new GhidraJarApplicationLayout(),
        configuration);
    prepare();
    Gson gson = new Gson();
    var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line; (line = requests.readLine()) != null; ) {
      Request request = gson.fromJson(line, Request.class);
      Consumer<Object> reply = answer -> answers.println(gson.toJson(answer));
      if (request.kind.equals("functions")) {
        opened.decompile(request.functions, reply);
        continue;
      }
      try {
        reply.accept(request.kind.equals("open") ? open(request) : decompileItem(request));
      } catch (Exception error) {
        reply.accept(errorOf(error));
      }
    }
  }

  static Map<String, Object> errorOf(Throwable error) {
    return Map.of("error", error instanceof IOException ? "" + error.getMessage() : error.toString());
  }

  private Object open(Request request) throws Exception {
    Program program = load(new File(request.path));
    FutureTask<Object> preloading = new FutureTask<>(() -> {
      preload(program);
      return null;
    });
    new Thread(preloading).start();
    opened = new WholeBinary(program, request);
    preloading.get();
    opened.analyze();
    return Map.of("base", opened.shift());
  }

  private Object decompileItem(Request request) throws Exception {
    beforeItem();
    Program program = project().importProgram(new File(request.path));
    DecompInterface decompiler = new DecompInterface();
    try {
      analyze(program);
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
        FunctionFacts found = new FunctionFacts(results, Registers::slotReferencedBy);
        functions.add(found.facts());
        for (Matcher callee = CALLEE.matcher(found.text); callee.find(); ) {
          want(wanted, base.getNewAddress(Long.parseLong(callee.group(1), 16)), program);
        }
        if (found.globals.isEmpty()) continue;
        for (long callback : request.callbacks) want(wanted, base.add(callback), program);
      }
      return Map.of("base", base.getOffset(), "functions", functions);
    } finally {
      decompiler.dispose();
      project.close(program);
    }
  }

  private static void want(List<Address> wanted, Address address, Program program) {
    if (!wanted.contains(address) && program.getFunctionManager().getFunctionAt(address) != null) wanted.add(address);
  }
}
