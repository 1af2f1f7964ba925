package stepgrade;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a TestOutcome (core/model/suite.ts) of what a JUnit test threw. */
final class Outcomes {

    static final Map<String, Object> SKIPPED = Json.map("status", "skipped");
    /** A method that did not compile sets this property to the index of its fault, which no `catch` can undo. */
    private static final String UNCOMPILED = "stepgrade.uncompiled";
    private static final int LONGEST_TEXT = 10_000;

    /** JUnit 4 keeps the values only in its message. In both versions, the author's words come first. */
    private static final Pattern UNEQUAL = Pattern.compile(
        "(?s)(.*?)expected: ?([\\w.$@]*)<(.*)> but was: ?([\\w.$@]*)<(.*)>"
    );
    private static final Pattern UNTHROWN = Pattern.compile(
        "(?s)(.*?)(?:[Ee]xpected (\\S+) to be thrown, but nothing was thrown\\.?|Expected exception: (\\S+))"
    );
    private static final Map<String, String> TRUTHS = Map.of("assertTrue", "true", "assertFalse", "false");

    private Outcomes() {}

    /** `error` is null for a test that passed. */
    static Map<String, Object> of(Throwable error) {
        String uncompiled = System.clearProperty(UNCOMPILED);
        if (uncompiled != null) {
            return failed("fault", ((List<?>) Suite.FACTS.get("faults")).get(Integer.parseInt(uncompiled)));
        }
        if (error == null) return Json.map("status", "passed");
        List<?> own = Places.frames(error, 1);
        String text = String.valueOf(Faults.thrown(error).get("message"));
        StackTraceElement[] stack = error.getStackTrace();
        boolean isJUnits = stack.length > 0 && stack[0].getClassName().startsWith("org.junit.");
        String type = error.getClass().getSimpleName();
        if (type.equals("TestTimedOutException") || (isJUnits && text.contains("timed out after"))) {
            return failed("fault", Json.map("kind", "limit", "limit", "cpu", "at", own.isEmpty() ? null : own.get(0)));
        }
        Throwable cause = error.getCause();
        if (isJUnits && cause != null && !(cause instanceof AssertionError)) return of(cause);
        Map<String, Object> outcome;
        if (error instanceof AssertionError && own.isEmpty()) outcome = ofAssertion(error, text);
        else {
            Map<String, Object> fault = Faults.thrown(error);
            fault.put("kind", "crash");
            outcome = failed("fault", fault);
        }
        for (StackTraceElement frame : error.getStackTrace()) {
            Object file = Suite.fileOf(frame.getClassName());
            if (file != null && frame.getLineNumber() > 0) {
                outcome.putIfAbsent("at", Json.map("file", file, "line", frame.getLineNumber()));
            }
        }
        return outcome;
    }

    private static Map<String, Object> ofAssertion(Throwable error, String text) {
        String assertion = "";
        for (StackTraceElement frame : error.getStackTrace()) {
            if (!frame.getClassName().matches("(org\\.)?junit\\..*")) break;
            assertion = frame.getMethodName();
        }
        Matcher unequal = UNEQUAL.matcher(text);
        Matcher unthrown = UNTHROWN.matcher(text);
        if (TRUTHS.containsKey(assertion)) {
            String actual = String.valueOf(assertion.equals("assertFalse"));
            String before = unequal.matches() ? unequal.group(1) : text;
            return compared(before, Json.map("relation", TRUTHS.get(assertion), "actual", actual));
        }
        if (unthrown.matches()) {
            String type = Names.shortName(unthrown.group(unthrown.group(2) == null ? 3 : 2));
            return compared(unthrown.group(1), Json.map("relation", "raises", "expected", type));
        }
        if (!assertion.equals("assertEquals") || !unequal.matches()) {
            return failed("message", text.isEmpty() ? null : text);
        }
        Object expected = valueIn(error, "getExpected");
        Object actual = valueIn(error, "getActual");
        Map<String, Object> comparison = Json.map("relation", "equals");
        comparison.put("expected", written(expected, unequal.group(2), unequal.group(3)));
        comparison.put("actual", written(actual, unequal.group(4), unequal.group(5)));
        if (isPlain(expected) && isPlain(actual) && expected.getClass() == actual.getClass()) {
            comparison.put("values", Json.map("expected", ToWire.of(expected), "actual", ToWire.of(actual)));
        }
        return compared(unequal.group(1), comparison);
    }

    private static boolean isPlain(Object value) {
        return value instanceof String || value instanceof Number || value instanceof Boolean || value instanceof List;
    }

    /** JUnit names the type where both values read alike. */
    private static String written(Object value, String type, String text) {
        if (value instanceof String) {
            return '"' + ((String) value).substring(0, Math.min(((String) value).length(), LONGEST_TEXT)) + '"';
        }
        return type.isEmpty() ? text : text + " (" + Names.shortName(type.split("@")[0]) + ")";
    }

    /** JUnit 4 keeps strings, and JUnit 5 wraps any value. */
    private static Object valueIn(Throwable error, String getter) {
        try {
            Object held = error.getClass().getMethod(getter).invoke(error);
            return held == null || held instanceof String ? held : held.getClass().getMethod("getValue").invoke(held);
        } catch (ReflectiveOperationException absent) {
            return null;
        }
    }

    private static Map<String, Object> compared(String before, Map<String, Object> comparison) {
        String message = before.replaceFirst("( ==>|:)? $", "");
        return failed("comparison", comparison, "message", message.isEmpty() ? null : message);
    }

    private static Map<String, Object> failed(Object... fields) {
        Map<String, Object> outcome = Json.map(fields);
        outcome.put("status", "failed");
        return outcome;
    }
}
