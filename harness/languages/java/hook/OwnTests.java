package stepgrade;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/** Runs a student's JUnit tests. It reaches JUnit by reflection, since the hook must compile where there is none. */
final class OwnTests {

    private static final String PLATFORM = "org.junit.platform.";

    private OwnTests() {}

    static void run() throws ReflectiveOperationException {
        List<?> names = (List<?>) Program.FACTS.get("tests");
        Class<?>[] classes = new Class<?>[names.size()];
        for (int index = 0; index < classes.length; index++) classes[index] = Program.load((String) names.get(index));
        if (Program.FACTS.get("junit").equals(5)) runJUnit5(classes);
        else runJUnit4(classes);
    }

    private static void runJUnit4(Class<?>[] classes) throws ReflectiveOperationException {
        Object result = call(Class.forName("org.junit.runner.JUnitCore"), "runClasses", (Object) classes);
        List<?> failures = (List<?>) call(result, "getFailures");
        report(Math.max(0, (Integer) call(result, "getRunCount") - failures.size()), failures);
    }

    private static void runJUnit5(Class<?>[] classes) throws ReflectiveOperationException {
        List<Object> selectors = new ArrayList<>();
        for (Class<?> type : classes)
            selectors.add(call(Class.forName(PLATFORM + "engine.discovery.DiscoverySelectors"), "selectClass", type));
        Object builder = call(Class.forName(PLATFORM + "launcher.core.LauncherDiscoveryRequestBuilder"), "request");
        Object request = call(call(builder, "selectors", selectors), "build");
        Object listener = Class.forName(PLATFORM + "launcher.listeners.SummaryGeneratingListener")
            .getConstructor()
            .newInstance();
        call(call(Class.forName(PLATFORM + "launcher.core.LauncherFactory"), "create"), "execute", request, listener);
        Object summary = call(listener, "getSummary");
        report((Long) call(summary, "getTestsSucceededCount"), (List<?>) call(summary, "getFailures"));
    }

    private static void report(long passed, List<?> failures) throws ReflectiveOperationException {
        List<?> frames = failures.isEmpty()
            ? List.of()
            : Places.frames((Throwable) call(failures.get(0), "getException"), 1);
        Wire.send(
            "t",
            "tested",
            "passed",
            passed,
            "failed",
            failures.size(),
            "at",
            frames.isEmpty() ? null : frames.get(0)
        );
        Runtime.getRuntime().halt(0);
    }

    private static Object call(Object holder, String name, Object... args) throws ReflectiveOperationException {
        Method method = (Method) Overloads.choose(name, Names.methodsOf(Names.classOf(holder), name), List.of(args));
        return method.invoke(holder, Overloads.values(method, List.of(args)));
    }
}
