package stepgrade;

import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Lines of the student's own files. */
final class Places {

    private static final int MOST_CALLERS = 4;

    private Places() {}

    /** The student's frames, the innermost first. */
    static List<Map<String, Object>> frames(Throwable error, int most) {
        List<Map<String, Object>> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            Object file = Program.SOURCES.get(frame.getClassName());
            if (file == null || frame.getLineNumber() < 1) continue;
            frames.add(Json.map("file", file, "line", frame.getLineNumber(), "function", functionOf(frame)));
            if (frames.size() == most) break;
        }
        return frames;
    }

    /** The name that the student knows, and not the one that the compiler made up. */
    private static String functionOf(StackTraceElement frame) {
        String name = frame.getMethodName();
        if (name.equals("<init>")) return Names.shortName(frame.getClassName());
        if (name.startsWith("lambda$")) return name.split("\\$")[1];
        return name.equals("<clinit>") ? null : name;
    }

    /** The statement that is running, with those that called it. */
    static Map<String, Object> here() {
        List<Map<String, Object>> frames = frames(new Throwable(), 1 + MOST_CALLERS);
        if (frames.isEmpty()) return null;
        Map<String, Object> place = frames.remove(0);
        if (!frames.isEmpty()) place.put("callers", frames);
        return place;
    }

    static Map<String, Object> of(Executable callee) {
        String owner = callee.getDeclaringClass().getName();
        String key =
            owner + "." + (callee instanceof Method ? callee.getName() : "<init>") + "/" + callee.getParameterCount();
        Object line = ((Map<?, ?>) Program.FACTS.get("lines")).get(key);
        Object file = Program.SOURCES.get(owner);
        return line == null || file == null ? null : Json.map("file", file, "line", line);
    }
}
