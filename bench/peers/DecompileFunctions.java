import ghidra.app.decompiler.DecompInterface;
import ghidra.app.decompiler.DecompileOptions;
import ghidra.app.script.GhidraScript;
import ghidra.program.model.listing.Function;
import java.nio.file.Files;
import java.nio.file.Path;

/** For stock headless Ghidra: each file of a folder is named after a function's address, and gets its text. */
public class DecompileFunctions extends GhidraScript {
  @Override
  public void run() throws Exception {
    DecompInterface decompiler = new DecompInterface();
    decompiler.setOptions(new DecompileOptions());
    decompiler.openProgram(currentProgram);
    for (Path file : Files.list(Path.of(getScriptArgs()[0])).sorted().toList()) {
      Function function = getFunctionAt(toAddr(file.getFileName().toString()));
      var results = function == null ? null : decompiler.decompileFunction(function, 120, monitor);
      if (results != null && results.decompileCompleted()) Files.writeString(file, results.getDecompiledFunction().getC());
    }
    decompiler.dispose();
  }
}
