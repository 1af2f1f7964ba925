package stepgrade;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Scanner;
import java.util.Set;

/** Java's values in the harness's form. See core/model/value.ts. */
final class ToWire {

    private static final int DEEPEST = 150;
    /** Roughly, in bytes of JSON. A frame holds at most 4 MiB, and may hold several values. */
    private static final int LARGEST = 1 << 20;

    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
    private long size;

    private ToWire() {}

    static Object of(Object given) {
        Object value = Literal.unwrap(given);
        try {
            ToWire writer = new ToWire();
            Object wire = writer.write(value);
            return writer.size > LARGEST ? other(value, "too large to compare") : wire;
        } catch (RuntimeException | IllegalAccessException | StackOverflowError unreadable) {
            return other(value, "cannot be read");
        }
    }

    private Object write(Object value) throws IllegalAccessException {
        size += 2;
        if (value == null || value instanceof Boolean || size > LARGEST) return value;
        boolean ofJdk = !Program.owns(value.getClass());
        if (ofJdk && (value instanceof CharSequence || value instanceof Character)) return text(value);
        if (ofJdk && value instanceof Number) return number((Number) value);
        if (value instanceof Enum) return object(
            ((Enum<?>) value).getDeclaringClass(),
            Json.map("name", ((Enum<?>) value).name())
        );
        if (enclosing.size() == DEEPEST || !enclosing.add(value)) return other(value, "holds itself, or lies too deep");
        Object wire = container(value);
        enclosing.remove(value);
        return wire;
    }

    private Object container(Object value) throws IllegalAccessException {
        Class<?> type = value.getClass();
        List<Object> items = new ArrayList<>();
        if (type.isArray()) {
            for (int index = 0; index < Array.getLength(value) && size <= LARGEST; index++) items.add(
                write(Array.get(value, index))
            );
            return items;
        }
        if (value instanceof PriorityQueue) {
            for (PriorityQueue<?> queue = new PriorityQueue<>((PriorityQueue<?>) value); !queue.isEmpty(); ) items.add(
                write(queue.poll())
            );
            return items;
        }
        if (value instanceof Set) return Json.map("$set", write(((Set<?>) value).toArray()));
        if (value instanceof Collection) return container(((Collection<?>) value).toArray());
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet())
                items.add(write(new Object[] { entry.getKey(), entry.getValue() }));
            return Json.map("$map", items);
        }
        if (type.isSynthetic() || type.isAnonymousClass()) return other(value, "a function");
        return Program.owns(type) ? ownObject(value) : jdkObject(value);
    }

    private Object ownObject(Object value) throws IllegalAccessException {
        Map<String, Object> fields = Json.map();
        for (Field field : fieldsOf(value.getClass())) {
            size += field.getName().length();
            if (!fields.containsKey(field.getName())) fields.put(field.getName(), write(field.get(value)));
        }
        if (value instanceof Throwable) fields.putIfAbsent("message", write(((Throwable) value).getMessage()));
        return object(value.getClass(), fields);
    }

    private Object jdkObject(Object value) throws IllegalAccessException {
        Map<String, Object> fields = Json.map();
        if (value instanceof Map.Entry) {
            return Json.map(
                "$tuple",
                write(new Object[] { ((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue() })
            );
        }
        if (value instanceof Optional) fields.put("value", write(((Optional<?>) value).orElse(null)));
        else if (value.getClass().getPackageName().equals("java.time")) fields.put("text", text(value));
        // A Scanner or a Random is a way to the outside, and one is as good as another.
        else if (!(value instanceof Scanner || value instanceof Random)) return other(value, "an object of the JDK");
        return object(value.getClass(), fields);
    }

    /** The fields of each object of the class, with those that it inherits from the program's other classes. */
    static List<Field> fieldsOf(Class<?> holder) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> type = holder; Program.owns(type); type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (
                    !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && field.trySetAccessible()
                ) fields.add(field);
            }
        }
        return fields;
    }

    private Object number(Number value) {
        String text = text(value);
        if (
            !(value instanceof Double || value instanceof Float || value instanceof BigDecimal) && !text.contains(".")
        ) {
            return Math.abs(value.doubleValue()) < 0x1p53 ? (Object) value.longValue() : Json.map("$int", text);
        }
        // By way of its text, the float 0.1f is 0.1.
        double number = Double.parseDouble(text);
        if (Double.isFinite(number) && number != Math.rint(number)) return number;
        return Json.map("$float", Double.toString(number).replace("Infinity", "inf").replace("NaN", "nan"));
    }

    private String text(Object value) {
        String text = value.toString();
        size += text.length();
        return text;
    }

    private Object object(Class<?> type, Map<String, Object> fields) {
        size += 30;
        return Json.map("$object", type.getSimpleName(), "fields", fields);
    }

    private static Object other(Object value, String text) {
        Class<?> type = value.getClass();
        return Json.map(
            "$other",
            type.isSynthetic() || type.isAnonymousClass() ? "function" : type.getSimpleName(),
            "text",
            text
        );
    }
}
