package stepgrade;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

final class JUnit5 extends Suite implements TestExecutionListener {

    /** By JUnit's own id: each method that is a test or makes some, and the tests that it has made. */
    private final Map<String, Known> known = new HashMap<>();
    private TestPlan plan;

    private static final class Known {

        String id;
        TestIdentifier method;
    }

    @Override
    void execute(List<Class<?>> classes) {
        List<DiscoverySelector> selectors = new ArrayList<>();
        for (Class<?> type : classes) selectors.add(DiscoverySelectors.selectClass(type));
        org.junit.platform.launcher.Launcher launcher = LauncherFactory.create();
        plan = launcher.discover(request(selectors));
        Map<String, String> methods = new HashMap<>();
        for (TestIdentifier root : plan.getRoots()) {
            for (TestIdentifier test : plan.getDescendants(root)) {
                if (sourceOf(test) == null) continue;
                String id = idOf(sourceOf(test).getClassName(), sourceOf(test).getMethodName());
                know(test, id, test);
                methods.put(id, test.getUniqueId());
            }
        }
        // Tests that JUnit makes as it goes are found only by running them all.
        if (!isListing) selectors.clear();
        for (String id : left) {
            String[] parts = id.split("[\\[\\]]+");
            if (methods.containsKey(parts[0])) selectors.add(selectorOf(methods.get(parts[0]), parts));
        }
        launcher.execute(request(selectors), this);
    }

    private static DiscoverySelector selectorOf(String method, String[] parts) {
        StringBuilder whole = new StringBuilder(method);
        for (int index = 1; index < parts.length; index++) {
            String made = index == parts.length - 1 ? "dynamic-test" : "dynamic-container";
            String kind = method.contains("[test-factory:") ? made : "test-template-invocation";
            whole.append("/[" + kind + ":#" + parts[index] + "]");
        }
        return DiscoverySelectors.selectUniqueId(whole.toString());
    }

    private static LauncherDiscoveryRequest request(List<DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
            .selectors(selectors)
            .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
            .build();
    }

    private static MethodSource sourceOf(TestIdentifier test) {
        Object source = test.getSource().orElse(null);
        return source instanceof MethodSource ? (MethodSource) source : null;
    }

    private void know(TestIdentifier test, String id, TestIdentifier method) {
        Known entry = new Known();
        entry.id = id;
        entry.method = method;
        known.put(test.getUniqueId(), entry);
    }

    @Override
    public void testPlanExecutionStarted(TestPlan running) {
        plan = running;
    }

    @Override
    public void dynamicTestRegistered(TestIdentifier test) {
        Known parent = known.get(test.getParentId().orElse(""));
        String own = test.getUniqueId();
        if (parent != null) know(test, parent.id + "[" + own.substring(own.lastIndexOf('#') + 1), parent.method);
    }

    @Override
    public void executionSkipped(TestIdentifier group, String reason) {
        if (isListing) for (TestIdentifier test : within(group)) list(test);
        else endAll(group, Outcomes.SKIPPED);
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(null);
        if (!isListing) {
            if (result.getStatus() == TestExecutionResult.Status.ABORTED) endAll(test, Outcomes.SKIPPED);
            else if (test.isTest() || error != null) endAll(test, Outcomes.of(error));
        } else if (test.isTest()) list(test);
        else if (error != null) {
            for (TestIdentifier inner : within(test)) if (!inner.isTest()) throw Faults.crash(error, true);
            for (TestIdentifier inner : within(test)) if (!isListed(known.get(inner.getUniqueId()).id)) list(inner);
        }
    }

    private List<TestIdentifier> within(TestIdentifier group) {
        List<TestIdentifier> all = new ArrayList<>(List.of(group));
        all.addAll(plan.getDescendants(group));
        all.removeIf(test -> !known.containsKey(test.getUniqueId()));
        return all;
    }

    private void endAll(TestIdentifier group, Map<String, Object> outcome) {
        for (TestIdentifier test : within(group)) {
            String id = known.get(test.getUniqueId()).id;
            for (String other : List.copyOf(left)) {
                if (other.equals(id) || other.startsWith(id + "[")) ends(other, outcome);
            }
        }
    }

    private void list(TestIdentifier test) {
        Known entry = known.get(test.getUniqueId());
        MethodSource source = sourceOf(entry.method);
        List<Method> methods = Names.methodsOf(Program.load(source.getClassName()), source.getMethodName());
        // What gives a test its parameters may bear its name.
        methods.removeIf(method -> method.getAnnotations().length == 0);
        String name = entry.method.getDisplayName();
        if (name.startsWith(source.getMethodName() + "(")) name = source.getMethodName();
        String parameters = test.equals(entry.method) ? "" : test.getDisplayName();
        lists(entry.id, name, parameters, methods.isEmpty() ? null : methods.get(0));
    }
}
