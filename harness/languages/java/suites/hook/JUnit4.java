package stepgrade;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

final class JUnit4 extends Suite {

    /** The name of a test with parameters may hold the student's values, so its id has its number. */
    private final Map<Description, String> ids = new HashMap<>();
    private final Map<String, Integer> counts = new HashMap<>();

    @Override
    void execute(List<Class<?>> classes) {
        Runner runner = Request.classes(classes.toArray(new Class<?>[0])).getRunner();
        for (Description test : testsIn(runner.getDescription())) name(test);
        JUnitCore core = new JUnitCore();
        core.addListener(new Listener());
        core.run(Request.runner(runner).filterWith(new Chosen()));
    }

    private static List<Description> testsIn(Description group) {
        List<Description> tests = new ArrayList<>();
        if (group.isTest() && group.getMethodName() != null) tests.add(group);
        for (Description child : group.getChildren()) tests.addAll(testsIn(child));
        return tests;
    }

    /** It stands for a class that JUnit could not set up. */
    private static boolean isBroken(Description test) {
        return "initializationError".equals(test.getMethodName());
    }

    private void name(Description test) {
        if (isBroken(test)) return;
        String name = test.getMethodName().replaceFirst("(?s)\\[.*", "");
        String parameters = test.getMethodName().substring(name.length());
        String id = idOf(test.getClassName(), name);
        if (!parameters.isEmpty()) id += "[" + counts.merge(id, 1, Integer::sum) + "]";
        ids.put(test, id);
        if (!isListing) return;
        List<Method> methods = Names.methodsOf(test.getTestClass(), name);
        methods.removeIf(method -> method.getParameterCount() > 0);
        lists(id, name, parameters, methods.isEmpty() ? null : methods.get(0));
    }

    private final class Chosen extends Filter {

        @Override
        public boolean shouldRun(Description group) {
            for (Description test : testsIn(group)) if (isBroken(test) || left.contains(ids.get(test))) return true;
            return false;
        }

        @Override
        public String describe() {
            return "the chosen tests";
        }
    }

    private final class Listener extends RunListener {

        private Map<String, Object> outcome;

        @Override
        public void testStarted(Description test) {
            outcome = null;
        }

        @Override
        public void testFailure(Failure failure) {
            Description failed = failure.getDescription();
            if (failed.getClassName().equals(Filter.class.getName())) return;
            if (isListing) throw Faults.crash(failure.getException(), true);
            if (!ids.containsKey(failed)) endAll(failed, Outcomes.of(failure.getException()));
            else if (outcome == null) outcome = Outcomes.of(failure.getException());
        }

        @Override
        public void testAssumptionFailure(Failure failure) {
            outcome = Outcomes.SKIPPED;
            if (!ids.containsKey(failure.getDescription())) testIgnored(failure.getDescription());
        }

        @Override
        public void testIgnored(Description group) {
            for (Description test : testsIn(group)) ends(ids.get(test), Outcomes.SKIPPED);
        }

        @Override
        public void testFinished(Description test) {
            ends(ids.get(test), outcome == null ? Outcomes.of(null) : outcome);
        }

        private void endAll(Description group, Map<String, Object> failure) {
            for (Description test : testsIn(group)) ends(ids.get(test), failure);
            if (isBroken(group)) for (String id : List.copyOf(left)) if (!ids.containsValue(id)) ends(id, failure);
        }
    }
}
