package stepgrade;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The files of the program's folder that the process has open, as Linux tells them. */
final class OpenFiles {

    private OpenFiles() {}

    static List<String> now() {
        List<String> names = new ArrayList<>();
        if (!((Boolean) Program.JOB.get("trackOpenFiles"))) return names;
        Path folder = Path.of("").toAbsolutePath();
        for (File link : new File("/proc/self/fd").listFiles()) {
            try {
                Path file = Files.readSymbolicLink(link.toPath());
                // The JVM keeps jars open for itself.
                if (file.startsWith(folder) && !file.toString().endsWith(".jar")) names.add(
                    folder.relativize(file).toString()
                );
            } catch (IOException closedMeanwhile) {
                continue;
            }
        }
        return names;
    }

    static List<Object> since(List<String> before) {
        List<Object> opened = new ArrayList<>();
        for (String name : now()) if (!before.remove(name)) opened.add(Json.map("name", name));
        return opened;
    }
}
