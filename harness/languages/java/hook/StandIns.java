package stepgrade;

import java.io.FileNotFoundException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Counts calls, and has the reference answer some. classes/guard.ts makes each method that may be wanted begin here. */
public final class StandIns {

    private static final int LARGEST_VARIABLE = 64 * 1024;
    private static final List<?> COUNTED = (List<?>) Program.JOB.get("count");
    private static final List<?> REPLACED = (List<?>) Program.JOB.get("standIns");
    private static final boolean IDLE = COUNTED.isEmpty() && REPLACED.isEmpty();

    private StandIns() {}

    /** Whether a stand-in is to answer. `method` is the class's full name, a dot and the method's name. */
    public static boolean enters(String method, boolean isStatic) {
        if (IDLE) return false;
        for (Object name : COUNTED) if (means((String) name, method, !isStatic)) Wire.send("t", "called", "name", name);
        return (
            standInFor(method) != null && (isStatic || (ownerOf(method) == Program.mainClass() && Entry.isInstance()))
        );
    }

    public static Object answer(String method, String descriptor, Object[] args) throws Throwable {
        Method callee = declared(method, descriptor);
        List<Object> wired = new ArrayList<>();
        for (Object arg : args) wired.add(ToWire.of(arg));
        Map<?, ?> reply = (Map<?, ?>) Json.parse(
            Wire.ask("t", "stand-in", "name", standInFor(method), "args", wired, "variables", variables())
        );
        Printed.newTurn();
        Chance.drawn = Math.max(Chance.drawn, (Integer) reply.get("drawn"));
        if (reply.containsKey("exit")) System.exit((Integer) reply.get("exit"));
        try {
            for (int index = 0; index < args.length; index++) {
                FromWire.copyInto(
                    args[index],
                    ((List<?>) reply.get("args")).get(index),
                    callee.getGenericParameterTypes()[index]
                );
            }
            for (Map.Entry<?, ?> variable : ((Map<?, ?>) reply.get("variables")).entrySet()) {
                new Names().setField((String) variable.getKey(), variable.getValue());
            }
            if (!reply.containsKey("raised")) {
                return callee.getReturnType() == void.class
                    ? null
                    : FromWire.of(reply.get("value"), callee.getGenericReturnType());
            }
        } catch (IllegalArgumentException mismatch) {
            // With no frames, it is not taken for a mistake of the caller's.
            throw Faults.fail(
                "kind",
                "crash",
                "error",
                "IllegalArgumentException",
                "message",
                mismatch.getMessage(),
                "frames",
                List.of()
            );
        }
        throw exceptionOf((Map<?, ?>) reply.get("raised"));
    }

    private static String standInFor(String method) {
        for (Object name : REPLACED) if (means((String) name, method, false)) return (String) name;
        return null;
    }

    /** A bare name is of the main class. One that begins with a variable may be of `anyObject`. */
    private static boolean means(String name, String method, boolean anyObject) {
        if (!Names.last(name).equals(Names.last(method))) return false;
        Class<?> holder = name.contains(".")
            ? Names.classNamed(name.substring(0, name.lastIndexOf('.')))
            : Program.mainClass();
        return holder == null ? anyObject : ownerOf(method).isAssignableFrom(holder);
    }

    private static Class<?> ownerOf(String method) {
        return Program.load(method.substring(0, method.lastIndexOf('.')));
    }

    private static Method declared(String method, String descriptor) throws NoSuchMethodException {
        MethodType type = MethodType.fromMethodDescriptorString(descriptor, ClassLoader.getSystemClassLoader());
        return ownerOf(method).getDeclaredMethod(Names.last(method), type.parameterArray());
    }

    private static Map<String, Object> variables() throws ReflectiveOperationException {
        Map<String, Object> variables = Json.map();
        for (Field field : Program.mainClass().getDeclaredFields()) {
            Object value = field.isSynthetic() ? Names.ABSENT : new Names().find(field.getName());
            if (value == Names.ABSENT) continue;
            Object wire = ToWire.of(value);
            if (Json.write(wire).length() <= LARGEST_VARIABLE) variables.put(field.getName(), wire);
        }
        return variables;
    }

    private static Throwable exceptionOf(Map<?, ?> raised) throws ReflectiveOperationException {
        String message = (String) raised.get("message");
        if (raised.get("error").equals("ENOENT")) return new FileNotFoundException(
            message + " (No such file or directory)"
        );
        List<Object> kinds = new ArrayList<>(List.of(raised.get("error")));
        if (raised.containsKey("bases")) kinds.addAll((List<?>) raised.get("bases"));
        for (Object kind : kinds) {
            Class<?> type = Names.classNamed((String) kind);
            if (type == null || !Throwable.class.isAssignableFrom(type)) continue;
            // It is made as a plain Throwable is, since its own constructors may take anything.
            return (Throwable) Instances.borrowed(type, Throwable.class.getConstructor(String.class)).newInstance(message);
        }
        return new RuntimeException(message);
    }
}
