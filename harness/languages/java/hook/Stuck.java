package stepgrade;

import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;

/** Proves that a loop can never end: it comes back to the very same state, and no other thread can change that. */
final class Stuck {

    private static final int MOST_OBJECTS = 300;
    private static final int MOST_PARTS = 20_000;
    private static final int MOST_NAMED = 3;
    private static final int LONGEST_CYCLE = 16;
    private static final List<String> JVM_THREADS = List.of(
        "Reference Handler",
        "Finalizer",
        "Signal Dispatcher",
        "Notification Thread",
        "Common-Cleaner"
    );

    /** How many more values may be looked at, in the whole run. */
    private static int work = 300_000;
    private static String json;
    private static Map<?, ?> loop;
    private static List<?> names;
    /** The variables at each pass since the one that the others are compared with. */
    private static final List<List<Object>> PASSES = new ArrayList<>();
    private static State kept;
    private static int printed;

    private Stuck() {}

    /** A pass begins. With `isNew`, it does not follow the last that was looked at. */
    static void look(String site, boolean isNew) {
        if (site != json) loop = (Map<?, ?>) Json.parse(site);
        json = site;
        names = (List<?>) loop.get("names");
        List<Object> values = Shown.take(names.size());
        if (isNew || PASSES.size() > LONGEST_CYCLE) {
            PASSES.clear();
            kept = null;
        }
        PASSES.add(values);
        if (PASSES.size() == 1 || work < 0) return;
        // Most loops count something, and that is cheap to see.
        for (int index = 0; index < values.size(); index++) if (!isSame(index, values, PASSES.get(0))) return;
        State state = isAlone() ? State.of(values) : null;
        if (state != null && kept != null && state.isSameAs(kept)) stop();
        PASSES.clear();
        PASSES.add(values);
        kept = state;
        printed = Printed.count();
    }

    private static String descriptorOf(int index) {
        return (String) ((List<?>) names.get(index)).get(1);
    }

    private static boolean isSame(int index, List<Object> some, List<Object> others) {
        Object value = some.get(index);
        return descriptorOf(index).length() == 1 ? value.equals(others.get(index)) : value == others.get(index);
    }

    private static boolean isAlone() {
        ThreadGroup group = Thread.currentThread().getThreadGroup();
        while (group.getParent() != null) group = group.getParent();
        Thread[] threads = new Thread[JVM_THREADS.size() + 2];
        int count = group.enumerate(threads);
        for (int index = 0; index < count; index++) {
            if (threads[index] != Thread.currentThread() && !JVM_THREADS.contains(threads[index].getName())) return false;
        }
        return count < threads.length && Printed.isInstalled();
    }

    private static void stop() {
        List<Object> unchanged = new ArrayList<>();
        for (Object name : (List<?>) loop.get("deciding")) {
            for (int index = 0; index < names.size() && unchanged.size() < MOST_NAMED; index++) {
                if (name.equals("") || !name.equals(((List<?>) names.get(index)).get(0))) continue;
                Map<String, Object> seen = Viewer.see(PASSES.get(0).get(index), descriptorOf(index));
                // In a longer cycle, an object may have been changed and changed back.
                boolean isSteady = PASSES.size() == 2 || !seen.containsKey("id");
                for (List<Object> values : PASSES) isSteady &= isSame(index, values, PASSES.get(0));
                if (isSteady) unchanged.add(Json.map("name", name, "text", seen.get("text")));
            }
        }
        Object at = Json.map("file", loop.get("file"), "line", loop.get("line"));
        // The limit is the one that it would have come to.
        String limit = Printed.count() == printed ? "cpu" : "output";
        throw Faults.fail("kind", "limit", "limit", limit, "at", at, "stuck", Json.map("unchanged", unchanged));
    }

    /** All that can be reached from some values, and that a loop can change without being forgotten. */
    private static final class State {

        /** These are compared by `==`, and those by `equals`. */
        private final List<Object> references = new ArrayList<>();
        private final List<Object> data = new ArrayList<>();
        private final List<Object> objects = new ArrayList<>();

        /** Nothing if there is too much, or something that may run the program's code. */
        static State of(List<Object> values) {
            State state = new State();
            for (Object value : values) state.reach(value);
            try {
                for (int index = 0; index < state.objects.size(); index++) {
                    if (state.objects.size() > MOST_OBJECTS || !state.open(state.objects.get(index))) return null;
                }
            } catch (IllegalAccessException | LinkageError closed) {
                return null;
            }
            return state;
        }

        private void reach(Object value) {
            work--;
            if (value == null || value instanceof String || objects.size() > MOST_OBJECTS) return;
            if (value.getClass().getSuperclass() == Number.class && !Program.owns(value.getClass())) return;
            for (Object known : objects) if (known == value) return;
            objects.add(value);
        }

        private void add(Object value, boolean isPrimitive) {
            (isPrimitive ? data : references).add(value);
            if (isPrimitive) work--;
            else reach(value);
        }

        private boolean open(Object object) throws IllegalAccessException {
            Class<?> type = object.getClass();
            boolean isList = type == ArrayList.class || type == LinkedList.class;
            if (object instanceof PrintStream || (object instanceof List && !isList)) return false;
            int length = isList ? ((Collection<?>) object).size() : type.isArray() ? Array.getLength(object) : 0;
            if (object instanceof StringBuilder) length = ((StringBuilder) object).capacity();
            if (length + data.size() + references.size() > MOST_PARTS) return false;
            data.add(length);
            if (object instanceof StringBuilder) data.add(object.toString());
            else if (isList) for (Object item : (List<?>) object) add(item, false);
            else for (int index = 0; index < length; index++) add(Array.get(object, index), type.getComponentType().isPrimitive());
            Class<?> holder = type;
            for (; !type.isArray() && Program.owns(holder); holder = holder.getSuperclass()) {
                for (Field field : holder.getDeclaredFields()) {
                    if (Modifier.isStatic(field.getModifiers())) continue;
                    field.trySetAccessible();
                    add(field.get(object), field.getType().isPrimitive());
                }
            }
            // The program's own class may inherit fields from the JDK's, which cannot be read.
            return holder == type || holder.getPackageName().equals("java.lang");
        }

        boolean isSameAs(State other) {
            if (references.size() != other.references.size() || !data.equals(other.data)) return false;
            for (int index = 0; index < references.size(); index++) if (references.get(index) != other.references.get(index)) return false;
            return true;
        }
    }
}
