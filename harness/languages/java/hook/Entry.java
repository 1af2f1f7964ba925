package stepgrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Finds the main method by the rules of this JDK's own launcher. */
final class Entry {

    /** From Java 25, main need not be public or static, nor have a parameter. */
    private static final boolean RELAXED = Float.parseFloat(System.getProperty("java.specification.version")) >= 25;
    private static Object instance;

    private Entry() {}

    static Method method() {
        Method main = find();
        if (main == null) throw Faults.fail(
            "kind",
            "missing",
            "name",
            "main",
            "defined",
            Names.definedIn(Program.mainClass())
        );
        String fault = faultOf(main);
        if (fault != null) throw Faults.misdeclared(main, "main must " + fault);
        return main;
    }

    /** Whether the program is an object of its main class, so that its functions need not be static. */
    static boolean isInstance() {
        Method main = find();
        return main != null && faultOf(main) == null && !Modifier.isStatic(main.getModifiers());
    }

    static Object instance() throws ReflectiveOperationException {
        if (instance == null) {
            Constructor<?> constructor = Program.mainClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        return instance;
    }

    /** The one that would run, or else any of that name. */
    private static Method find() {
        Method best = null;
        for (Method method : Names.methodsOf(Program.mainClass(), "main")) {
            if (best == null || merit(method) > merit(best)) best = method;
        }
        return best;
    }

    private static int merit(Method main) {
        return faultOf(main) != null ? 0 : 1 + main.getParameterCount();
    }

    private static String faultOf(Method main) {
        int modifiers = main.getModifiers();
        boolean takesArgs = Arrays.equals(main.getParameterTypes(), new Class<?>[] { String[].class });
        if (!RELAXED && !Modifier.isStatic(modifiers)) return "be static";
        if (RELAXED ? Modifier.isPrivate(modifiers) : !Modifier.isPublic(modifiers)) return "be public";
        if (!takesArgs && !(RELAXED && main.getParameterCount() == 0)) return "take a String[]";
        return main.getReturnType() == void.class ? null : "be void";
    }
}
