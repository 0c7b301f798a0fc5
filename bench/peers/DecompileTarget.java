import ghidra.app.decompiler.DecompInterface;
import ghidra.app.decompiler.DecompileOptions;
import ghidra.app.script.GhidraScript;
import java.nio.file.Files;
import java.nio.file.Path;

/** For stock headless Ghidra: writes to a folder the function whose address ends the binary's name. */
public class DecompileTarget extends GhidraScript {
  @Override
  public void run() throws Exception {
    String name = currentProgram.getName();
    long address = Long.parseLong(name.substring(name.lastIndexOf('-') + 1));
    DecompInterface decompiler = new DecompInterface();
    decompiler.setOptions(new DecompileOptions());
    decompiler.openProgram(currentProgram);
    var results = decompiler.decompileFunction(getFunctionAt(toAddr(address)), 120, monitor);
    Files.writeString(Path.of(getScriptArgs()[0], name), results.getDecompiledFunction().getC());
    decompiler.dispose();
  }
}
