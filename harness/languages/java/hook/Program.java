package stepgrade;

import java.io.FileInputStream;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/** The job, and what the build found out about the program (see ../executable.ts). */
final class Program {

    static final Map<?, ?> JOB = (Map<?, ?>) Json.parse(System.getenv("STEPGRADE_JOB"));
    static final boolean IS_TRACED = JOB.containsKey("trace");
    static final Map<?, ?> FACTS = read(".stepgrade/program.json");
    /** The file of each of the student's own classes. */
    static final Map<?, ?> SOURCES = (Map<?, ?>) FACTS.get("sources");

    private Program() {}

    /** It is loaded, and its static fields are not yet set. */
    static Class<?> mainClass() {
        return load((String) FACTS.get("main"));
    }

    static Class<?> load(String name) {
        try {
            return Class.forName(name, false, ClassLoader.getSystemClassLoader());
        } catch (ClassNotFoundException | NoClassDefFoundError absent) {
            return null;
        }
    }

    /** False for the JDK's classes, whose fields are closed. */
    static boolean owns(Class<?> type) {
        return type != null && !type.getModule().isNamed();
    }

    static Map<?, ?> read(String path) {
        try (InputStream file = new FileInputStream(path)) {
            return (Map<?, ?>) Json.parse(new String(file.readAllBytes(), StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new IOError(error);
        }
    }
}
