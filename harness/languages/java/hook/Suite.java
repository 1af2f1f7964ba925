package stepgrade;

import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Lists or runs the course's tests. See core/model/suite.ts. What needs JUnit to compile is in ../suites/hook. */
abstract class Suite {

    /** What the build found out (see ../suites/prepare.ts). */
    static final Map<?, ?> FACTS = Program.read(".stepgrade/suite.json");
    private static final List<?> ORDERS = (List<?>) ((Map<?, ?>) Program.JOB.get("suite")).get("tests");

    final boolean isListing = ORDERS == null;
    /** The ids of the tests that have no outcome yet, in order. */
    final List<String> left = new ArrayList<>();
    private final Map<String, Object> listed = new LinkedHashMap<>();

    abstract void execute(List<Class<?>> classes);

    static void run() throws ReflectiveOperationException {
        Object version = Program.FACTS.get("junit");
        Suite suite = (Suite) Class.forName("stepgrade.JUnit" + version).getDeclaredConstructor().newInstance();
        List<Class<?>> classes = new ArrayList<>();
        for (Object name : (List<?>) Program.FACTS.get("tests")) {
            Class<?> type = Program.load((String) name);
            if (!Modifier.isAbstract(type.getModifiers())) classes.add(type);
        }
        if (!suite.isListing) for (Object order : ORDERS) suite.left.add((String) ((Map<?, ?>) order).get("id"));
        suite.announce();
        suite.execute(classes);
        if (suite.isListing) {
            Wire.send("t", "listed", "framework", "junit" + version, "tests", new ArrayList<>(suite.listed.values()));
        }
        while (!suite.left.isEmpty()) suite.ends(suite.left.get(0), Outcomes.SKIPPED);
        Runtime.getRuntime().halt(0);
    }

    /** A test begins when the one before it is over, so that a hang in the setting up of its class is its own. */
    private void announce() {
        if (left.isEmpty()) return;
        Wire.send("t", "test", "id", left.get(0));
        if (left.size() == 1 && Program.JOB.containsKey("trace")) Tracer.start();
    }

    void ends(String id, Map<String, Object> outcome) {
        if (!left.remove(id)) return;
        Map<String, Object> frame = Json.map("t", "outcome", "id", id);
        frame.putAll(outcome);
        Wire.send("t", "test", "id", id);
        Wire.sendFrame(frame);
        // JUnit leaves a test that it gave up on running. The rest get a new process.
        if (outcome.get("fault") instanceof Map && ((Map<?, ?>) outcome.get("fault")).containsKey("limit")) {
            Runtime.getRuntime().halt(0);
        }
        announce();
    }

    /** As in `ListTest::adds`. Each parameter adds its index, as in `[2]`. */
    static String idOf(String className, String method) {
        return Names.last(className).replace("$", "::") + "::" + method;
    }

    boolean isListed(String id) {
        return listed.containsKey(id);
    }

    /** `parameters` tells it from the other tests of its method, and may be empty. */
    void lists(String id, String name, String parameters, Method method) {
        if (isListed(id)) throw Faults.crash(new IllegalStateException("Two tests are named " + id), true);
        Map<String, Object> test = Json.map("id", id);
        for (Annotation mark : method == null ? new Annotation[0] : method.getAnnotations()) {
            if (!mark.annotationType().getSimpleName().equals("GradedTest")) continue;
            Object title = valueOf(mark, "name", "");
            if (!title.equals("") && !title.equals("Unnamed test")) name = (String) title;
            Object points = valueOf(mark, "points", -1.0);
            test.put("weight", points.equals(-1.0) ? valueOf(mark, "max_score", 1) : points);
            test.put("hidden", !valueOf(mark, "visibility", "visible").toString().equalsIgnoreCase("visible"));
        }
        test.putAll(Json.map("name", (name + " " + parameters).trim(), "span", method == null ? null : spanOf(method)));
        listed.put(id, test);
    }

    private static Object valueOf(Annotation mark, String name, Object otherwise) {
        try {
            return mark.annotationType().getMethod(name).invoke(mark);
        } catch (ReflectiveOperationException absent) {
            return otherwise;
        }
    }

    /** One of its lines. The harness finds the others. */
    private static Object spanOf(Method method) {
        String owner = method.getDeclaringClass().getName();
        String key = owner + "." + method.getName() + "/" + method.getParameterCount();
        Object line = ((Map<?, ?>) Program.FACTS.get("lines")).get(key);
        Object file = fileOf(owner);
        return line == null || file == null ? null : Json.map("file", file, "line", line, "lastLine", line);
    }

    /** The file of one of the course's classes. */
    static Object fileOf(String className) {
        return ((Map<?, ?>) FACTS.get("files")).get(className.split("\\$")[0]);
    }
}
