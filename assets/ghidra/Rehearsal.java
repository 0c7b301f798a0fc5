import com.google.gson.Gson;
import ghidra.program.model.listing.Program;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;

/** Decompiles a small program that the pinned jar holds, so that the JVM loads the classes that any import needs. */
public class Rehearsal {
  private static final String PROGRAM = "/_Root/Ghidra/DemanglerGnu/os/linux_x86_64/demangler_gnu_v2_33_1";
  private static final long ITS_MAIN = 0x410389L;

  public static void main(String[] args) throws IOException {
    Path path = Path.of(args[0], "binary");
    Files.copy(Rehearsal.class.getResourceAsStream(PROGRAM), path);
    Gson gson = new Gson();
    Object extents = List.of(Map.of("start", ITS_MAIN, "bytes", 1));
    String requests = String.join("\n",
        gson.toJson(Map.of("kind", "item", "path", path.toString(), "target", 0, "callbacks", List.of())),
        gson.toJson(Map.of("kind", "open", "path", path.toString(), "extents", extents, "tooLarge", List.of(),
            "neverReturning", Map.of(), "jobs", 1)),
        gson.toJson(Map.of("kind", "functions", "functions", List.of(ITS_MAIN))));
    System.setIn(new ByteArrayInputStream(requests.getBytes(StandardCharsets.UTF_8)));
    new PinnedDriver() {
      /** As a built item, the program is only loaded. Its whole analysis would take several seconds. */
      @Override
      void analyze(Program program) {}
    }.run(args);
  }
}
