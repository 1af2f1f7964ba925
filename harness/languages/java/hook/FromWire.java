package stepgrade;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;

/** The harness's values as the types that Java declares. One that does not fit is an IllegalArgumentException. */
final class FromWire {

    private FromWire() {}

    static Object of(Object wire, Type type) {
        try {
            Object value = convert(wire, type, raw(type));
            // Storing it makes the JVM's own check of its type.
            Array.set(Array.newInstance(raw(type), 1), 0, value);
            if (value != null || !raw(type).isPrimitive()) return value;
        } catch (ReflectiveOperationException | RuntimeException mismatch) {
            // Reported below, in the case's own terms.
        }
        throw new IllegalArgumentException("a value of the case does not fit the type " + raw(type).getSimpleName());
    }

    private static Object convert(Object wire, Type type, Class<?> raw) throws ReflectiveOperationException {
        if (wire instanceof String) return text((String) wire, raw);
        if (wire instanceof Double) return fraction(wire.toString(), raw);
        if (wire instanceof Number) return whole(BigInteger.valueOf(((Number) wire).longValue()), raw);
        if (wire instanceof List) return items((List<?>) wire, type, ArrayList.class);
        if (!(wire instanceof Map)) return wire;
        Map<?, ?> marked = (Map<?, ?>) wire;
        if (marked.containsKey("$int")) return whole(new BigInteger((String) marked.get("$int")), raw);
        if (marked.containsKey("$float")) return fraction(
            ((String) marked.get("$float")).replace("inf", "Infinity").replace("nan", "NaN"),
            raw
        );
        if (marked.containsKey("$set")) return items((List<?>) marked.get("$set"), type, LinkedHashSet.class);
        if (marked.containsKey("$object")) return Instances.of(
            (String) marked.get("$object"),
            (Map<?, ?>) marked.get("fields"),
            type
        );
        if (marked.containsKey("$tuple")) {
            List<?> items = (List<?>) marked.get("$tuple");
            return raw == Map.Entry.class
                ? Map.entry(of(items.get(0), part(type, 0)), of(items.get(1), part(type, 1)))
                : items(items, type, ArrayList.class);
        }
        Map<Object, Object> map = empty(raw, LinkedHashMap.class, TreeMap.class);
        for (Object pair : (List<?>) marked.get("$map"))
            map.put(of(((List<?>) pair).get(0), part(type, 0)), of(((List<?>) pair).get(1), part(type, 1)));
        return map;
    }

    private static Object text(String text, Class<?> raw) throws ReflectiveOperationException {
        if ((raw == char.class || raw == Character.class) && text.length() == 1) return text.charAt(0);
        if (raw == char[].class) return text.toCharArray();
        if (raw.isEnum()) return Names.field(raw, text).get(null);
        // As a literal in source code is, so that == on strings does what it does there.
        return raw == StringBuilder.class ? new StringBuilder(text) : text.intern();
    }

    private static Object whole(BigInteger number, Class<?> raw) {
        if (raw == byte.class || raw == Byte.class) return number.byteValueExact();
        if (raw == short.class || raw == Short.class) return number.shortValueExact();
        if (raw == Double.class || raw == Float.class || raw == BigDecimal.class) return fraction(
            number.toString(),
            raw
        );
        if (raw == double.class || raw == float.class) return fraction(number.toString(), raw);
        if (raw == BigInteger.class || number.bitLength() >= Long.SIZE) return number;
        if (raw == long.class || raw == Long.class || number.bitLength() >= Integer.SIZE) return number.longValue();
        return number.intValue();
    }

    private static Object fraction(String text, Class<?> raw) {
        if (raw == BigDecimal.class) return new BigDecimal(text);
        return raw == float.class || raw == Float.class ? (Object) Float.valueOf(text) : Double.valueOf(text);
    }

    private static Object items(List<?> items, Type type, Class<?> natural) throws ReflectiveOperationException {
        Class<?> raw = raw(type);
        if (raw.isArray()) {
            Object array = Array.newInstance(raw.getComponentType(), items.size());
            for (int index = 0; index < items.size(); index++) Array.set(
                array,
                index,
                of(items.get(index), part(type, 0))
            );
            return array;
        }
        Collection<Object> collection = empty(
            raw,
            natural,
            ArrayList.class,
            LinkedHashSet.class,
            LinkedList.class,
            TreeSet.class
        );
        for (Object item : items) collection.add(of(item, part(type, 0)));
        return collection;
    }

    /** An object of the first of these classes that fits, or else of the JDK's class that is asked for. */
    @SuppressWarnings("unchecked")
    private static <T> T empty(Class<?> raw, Class<?>... usual) throws ReflectiveOperationException {
        for (Class<?> type : usual) if (raw.isAssignableFrom(type)) return (T) type.getConstructor().newInstance();
        if (Program.owns(raw)) throw new InstantiationException();
        return (T) raw.getConstructor().newInstance();
    }

    /** Gives an array, a collection or an object the contents of `wire`. False if it differs and cannot be changed. */
    @SuppressWarnings("unchecked")
    static boolean copyInto(Object target, Object wire, Type type) throws IllegalAccessException {
        if (Json.write(ToWire.of(target)).equals(Json.write(wire))) return true;
        Object source = of(wire, type);
        if (target == null || source == null || target instanceof Enum) return false;
        try {
            if (target.getClass().isArray()) {
                if (Array.getLength(source) != Array.getLength(target)) return false;
                System.arraycopy(source, 0, target, 0, Array.getLength(target));
            } else if (target instanceof Collection) {
                ((Collection<Object>) target).clear();
                ((Collection<Object>) target).addAll((Collection<?>) source);
            } else if (target instanceof Map) {
                ((Map<Object, Object>) target).clear();
                ((Map<Object, Object>) target).putAll((Map<?, ?>) source);
            } else if (target instanceof StringBuilder) {
                ((StringBuilder) target).replace(0, Integer.MAX_VALUE, source.toString());
            } else {
                for (Field field : ToWire.fieldsOf(target.getClass())) field.set(target, field.get(source));
                return Program.owns(target.getClass());
            }
            return true;
        } catch (UnsupportedOperationException fixed) {
            return false;
        }
    }

    static Class<?> raw(Type type) {
        if (type instanceof ParameterizedType) return raw(((ParameterizedType) type).getRawType());
        if (type instanceof GenericArrayType) return Array.newInstance(raw(part(type, 0)), 0).getClass();
        if (type instanceof TypeVariable) return raw(((TypeVariable<?>) type).getBounds()[0]);
        if (type instanceof WildcardType) return raw(((WildcardType) type).getUpperBounds()[0]);
        return (Class<?>) type;
    }

    /** The type of an array's items, or a type argument: Long, of List<Long>. */
    static Type part(Type type, int index) {
        if (type instanceof GenericArrayType) return ((GenericArrayType) type).getGenericComponentType();
        if (type instanceof WildcardType) return part(((WildcardType) type).getUpperBounds()[0], index);
        if (type instanceof ParameterizedType) return ((ParameterizedType) type).getActualTypeArguments()[index];
        return raw(type).isArray() ? raw(type).getComponentType() : Object.class;
    }
}
