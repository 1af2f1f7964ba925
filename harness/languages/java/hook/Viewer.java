package stepgrade;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * A value as a trace shows it: a Seen of core/model/trace.ts. None of the program's methods is run, and no object's
 * hash is asked for, as the JVM gives those out in turn.
 */
final class Viewer {

    /** As `traceLimits` has them. */
    private static final int MOST_TEXT = 120;
    private static final int MOST_PARTS = 60;
    private static final int MOST_IDS = 5000;
    private static final String CODES = "ZBCSIJFD";
    private static final String[] PRIMITIVES = "boolean byte char short int long float double".split(" ");
    /** Any other may be a view of one of the program's own. */
    private static final List<String> PLAIN_COLLECTIONS = List.of(
        ("ArrayList LinkedList ArrayDeque Vector Stack PriorityQueue HashSet LinkedHashSet TreeSet HashMap " +
            "LinkedHashMap TreeMap List12 ListN Set12 SetN Map1 MapN").split(" ")
    );
    private static final List<Object> KNOWN = new ArrayList<>();

    private final StringBuilder text = new StringBuilder();
    private final List<Object> enclosing = new ArrayList<>();
    private int room = MOST_PARTS;
    private boolean isWhole = true;

    private Viewer() {}

    /** `descriptor` is the type as it is declared. */
    static Map<String, Object> see(Object value, String descriptor) {
        Viewer viewer = new Viewer();
        Object wire = null;
        try {
            wire = viewer.write(value);
        } catch (RuntimeException | IllegalAccessException unreadable) {
            viewer.leaveOut("…");
        }
        String text = viewer.text.length() > MOST_TEXT ? viewer.text.substring(0, MOST_TEXT - 1) + "…" : viewer.text.toString();
        String type = value == null ? "null" : nameOf(value.getClass());
        if (descriptor.length() == 1) type = PRIMITIVES[CODES.indexOf(descriptor)];
        Map<String, Object> seen = Json.map("text", text, "type", type, "length", lengthOf(value), "id", idOf(value));
        if (viewer.isWhole) seen.put("value", wire);
        return seen;
    }

    private static String nameOf(Class<?> type) {
        return type.isSynthetic() || type.isAnonymousClass() ? "function" : type.getSimpleName();
    }

    private static boolean isPlain(Object value) {
        Class<?> type = value.getClass();
        return type.getName().startsWith("java.util.") && PLAIN_COLLECTIONS.contains(type.getSimpleName());
    }

    private static boolean isScalar(Object value) {
        boolean isSimple = value instanceof Number || value instanceof Character || value instanceof Boolean;
        return (isSimple || value instanceof String) && !Program.owns(value.getClass());
    }

    private static Integer lengthOf(Object value) {
        if (value instanceof String || value instanceof StringBuilder) return ((CharSequence) value).length();
        if (value != null && value.getClass().isArray()) return Array.getLength(value);
        if (value == null || !isPlain(value)) return null;
        return value instanceof Map ? ((Map<?, ?>) value).size() : ((Collection<?>) value).size();
    }

    private static Integer idOf(Object value) {
        if (value == null || isScalar(value)) return null;
        for (int index = KNOWN.size() - 1; index >= 0; index--) if (KNOWN.get(index) == value) return index;
        return KNOWN.size() < MOST_IDS && KNOWN.add(value) ? KNOWN.size() - 1 : null;
    }

    private Object leaveOut(String shown) {
        text.append(shown);
        isWhole = false;
        return null;
    }

    /** Adds its text, and gives its form for the harness. */
    private Object write(Object value) throws IllegalAccessException {
        if (value instanceof String || value instanceof StringBuilder) return quote((CharSequence) value, '"');
        if (value instanceof Character) return quote(value.toString(), '\'');
        if (value == null || value instanceof Enum || isScalar(value)) {
            text.append(value instanceof Enum ? ((Enum<?>) value).name() : value);
            return text.length() > 9 * MOST_TEXT ? leaveOut("") : ToWire.of(value);
        }
        for (Object holder : enclosing) if (holder == value) return leaveOut("…");
        enclosing.add(value);
        Object wire = container(value);
        enclosing.remove(enclosing.size() - 1);
        return wire;
    }

    private Object quote(CharSequence whole, char mark) {
        String part = whole.subSequence(0, Math.min(whole.length(), MOST_TEXT + 1)).toString();
        isWhole &= part.length() <= MOST_TEXT;
        text.append(mark);
        for (char letter : part.toCharArray()) {
            int escape = ("\n\r\t\0\\" + mark).indexOf(letter);
            text.append(escape < 0 ? String.valueOf(letter) : "\\" + ("nrt0\\" + mark).charAt(escape));
        }
        text.append(mark);
        return part;
    }

    private Object container(Object value) throws IllegalAccessException {
        Class<?> type = value.getClass();
        List<Object> wires = new ArrayList<>();
        if (type.isArray()) {
            text.append('[');
            for (int index = 0; index < Array.getLength(value) && hasRoom(index); index++) wires.add(write(Array.get(value, index)));
            text.append(']');
            return wires;
        }
        if (isPlain(value)) {
            boolean isMap = value instanceof Map;
            text.append(isMap ? '{' : '[');
            for (Object item : isMap ? ((Map<?, ?>) value).entrySet() : (Collection<?>) value) {
                if (!hasRoom(wires.size())) break;
                wires.add(isMap ? entry((Map.Entry<?, ?>) item) : write(item));
            }
            text.append(isMap ? '}' : ']');
            return isMap ? Json.map("$map", wires) : value instanceof Set ? Json.map("$set", wires) : wires;
        }
        if (!Program.owns(type) || nameOf(type).equals("function") || type.getName().startsWith("stepgrade.")) {
            return leaveOut("<" + (value instanceof Random ? "Random" : nameOf(type)) + ">");
        }
        Map<String, Object> fields = Json.map();
        text.append(nameOf(type)).append('(');
        for (Field field : ToWire.fieldsOf(type)) {
            if (!hasRoom(fields.size())) break;
            text.append(field.getName()).append('=');
            fields.put(field.getName(), write(field.get(value)));
        }
        text.append(')');
        return Json.map("$object", nameOf(type), "fields", fields);
    }

    private Object entry(Map.Entry<?, ?> entry) throws IllegalAccessException {
        List<Object> pair = new ArrayList<>();
        pair.add(write(entry.getKey()));
        text.append('=');
        pair.add(write(entry.getValue()));
        return pair;
    }

    /** Begins one more part, after so many others. */
    private boolean hasRoom(int others) {
        if (others > 0) text.append(", ");
        if (room-- > 0) return true;
        leaveOut("…");
        return false;
    }
}
