package stepgrade;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Java's values in the harness's form, and back. See harness/run/value.ts. */
final class Values {
    private static final int DEEPEST = 20;

    private Values() {}

    static Object toWire(Object value, int depth) {
        if (value == null || value instanceof Boolean) return value;
        if (value instanceof CharSequence || value instanceof Character) return value.toString();
        if (value instanceof Double || value instanceof Float) {
            double number = Double.parseDouble(value.toString());
            boolean plain = Double.isFinite(number) && number != Math.rint(number);
            return plain ? (Object) number : Json.map("$float", value.toString().replace("Infinity", "inf"));
        }
        if (value instanceof Number) return value;
        List<Object> items = new ArrayList<>();
        if (depth < DEEPEST && value.getClass().isArray()) {
            for (int index = 0; index < Array.getLength(value); index++) {
                items.add(toWire(Array.get(value, index), depth + 1));
            }
            return items;
        }
        if (depth < DEEPEST && value instanceof List) return toWire(((List<?>) value).toArray(), depth);
        if (depth < DEEPEST && value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                items.add(toWire(Arrays.asList(entry.getKey(), entry.getValue()), depth + 1));
            }
            return Json.map("$map", items);
        }
        return Json.map("$other", value.getClass().getSimpleName(), "text", value.toString().replaceAll("@\\w+$", ""));
    }

    /** The value as the given type, where it can be one; otherwise as its own. */
    static Object fromWire(Object value, Class<?> type) {
        if (value instanceof Map) {
            Map<?, ?> marked = (Map<?, ?>) value;
            if (marked.containsKey("$tuple")) return fromWire(marked.get("$tuple"), type);
            if (marked.containsKey("$float")) return fromWire(Double.valueOf((String) marked.get("$float")), type);
            Map<Object, Object> map = new LinkedHashMap<>();
            for (Object pair : (List<?>) fromWire(marked.get("$map"), List.class)) {
                map.put(((List<?>) pair).get(0), ((List<?>) pair).get(1));
            }
            return map;
        }
        if (value instanceof List) {
            List<?> items = (List<?>) value;
            Class<?> inner = type.isArray() ? type.getComponentType() : Object.class;
            Object array = Array.newInstance(inner, items.size());
            for (int index = 0; index < items.size(); index++) Array.set(array, index, fromWire(items.get(index), inner));
            return type.isArray() ? array : new ArrayList<>(Arrays.asList((Object[]) array));
        }
        boolean wantsChar = type == char.class || type == Character.class;
        if (wantsChar && value instanceof String && ((String) value).length() == 1) return ((String) value).charAt(0);
        if (type == float.class && value instanceof Double) return ((Double) value).floatValue();
        return value;
    }
}
