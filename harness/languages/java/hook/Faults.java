package stepgrade;

import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Tells the harness what went wrong. Those that give an Error never return: it is for the caller's `throw`. */
final class Faults {

    private static final int MOST_FRAMES = 20;
    private static final int LONGEST_MESSAGE = 10_000;

    private Faults() {}

    static Error fail(Object... fault) {
        return end(Json.map(fault));
    }

    static Error crash(Throwable error, boolean loading) {
        Map<String, Object> fault = thrown(error);
        fault.putAll(Json.map("kind", "crash", "loading", loading ? true : null));
        return end(fault);
    }

    /** The method is there, and is declared in such a way that it cannot be called. */
    static Error misdeclared(Executable callee, String message) {
        Object at = Places.of(callee);
        return fail(
            "kind",
            "crash",
            "error",
            "NoSuchMethodError",
            "message",
            message,
            "frames",
            at == null ? List.of() : List.of(at)
        );
    }

    static Map<String, Object> thrown(Throwable error) {
        if (error instanceof ExceptionInInitializerError && error.getCause() != null) return thrown(error.getCause());
        if (error instanceof OutOfMemoryError) throw fail("kind", "limit", "limit", "memory");
        List<String> bases = new ArrayList<>();
        for (Class<?> type = error.getClass().getSuperclass(); type != Object.class; type = type.getSuperclass()) {
            bases.add(type.getSimpleName());
        }
        List<?> frames = Places.frames(error, MOST_FRAMES);
        Collections.reverse(frames);
        return Json.map(
            "error",
            Names.shortName(error.getClass().getName()),
            "bases",
            bases,
            "message",
            messageOf(error),
            "frames",
            frames
        );
    }

    private static String messageOf(Throwable error) {
        try {
            String message = Objects.toString(error.getMessage(), "");
            return message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
        } catch (RuntimeException | StackOverflowError fromStudentsOverride) {
            return "";
        }
    }

    private static Error end(Map<String, Object> fault) {
        Wire.send("t", "fault", "fault", fault);
        Runtime.getRuntime().halt(1);
        return new AssertionError();
    }
}
