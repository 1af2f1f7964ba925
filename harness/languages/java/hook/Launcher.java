package stepgrade;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

/** Runs one job on a student's Java program. */
public final class Launcher {
    private static final int MOST_FRAMES = 20;

    private Launcher() {}

    public static void main(String[] args) {
        Map<?, ?> job = (Map<?, ?>) Json.parse(System.getenv("STEPGRADE_JOB"));
        Map<?, ?> variables = (Map<?, ?>) job.get("variables");
        Wire.install();
        Chance.shuffleToLast = job.get("shuffleTo").equals("last");
        try {
            Class<?> main = Class.forName(System.getProperty("stepgrade.main"));
            if (!variables.isEmpty()) new Calls(main).assign(variables);
            if (job.containsKey("call")) {
                new Calls(main).run(job);
                Runtime.getRuntime().halt(0);
            }
            Method entry = main.getDeclaredMethod("main", String[].class);
            entry.setAccessible(true);
            entry.invoke(null, (Object) args);
        } catch (NoSuchMethodException absent) {
            Wire.fail("kind", "missing", "name", "main(String[])", "defined", List.of());
        } catch (InvocationTargetException | ExceptionInInitializerError wrapped) {
            report(wrapped.getCause());
        } catch (Throwable error) {
            report(error);
        }
    }

    private static void report(Throwable error) {
        if (error instanceof OutOfMemoryError) Wire.fail("kind", "limit", "limit", "memory");
        String message = error.getMessage() == null ? "" : error.getMessage();
        String name = error.getClass().getSimpleName();
        Wire.fail("kind", "crash", "error", name, "message", message, "frames", Wire.frames(error, MOST_FRAMES));
    }
}
