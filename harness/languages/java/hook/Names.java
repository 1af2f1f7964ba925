package stepgrade;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What the dotted names of a case mean. A class stands for its static members. */
final class Names {

    static final Object ABSENT = new Object();
    private static final List<String> JDK_PACKAGES = List.of(
        "java.lang.",
        "java.util.",
        "java.io.",
        "java.nio.file.",
        "java.math.",
        "java.time."
    );

    /** The case's own variables. */
    final Map<String, Object> own = new HashMap<>();

    Object find(String name) throws ReflectiveOperationException {
        if (own.containsKey(name)) return own.get(name);
        Object holder = holderOf(name);
        if (holder != ABSENT && holder != null) {
            if (holder.getClass().isArray() && last(name).equals("length")) return Array.getLength(holder);
            Field field = field(classOf(holder), last(name));
            Object receiver = field == null ? ABSENT : receiver(holder, field.getModifiers());
            if (receiver != ABSENT) return field.get(receiver);
        }
        Class<?> type = classNamed(name);
        return type == null ? ABSENT : type;
    }

    Object need(String name) throws ReflectiveOperationException {
        Object value = find(name);
        if (value == ABSENT) throw missing(name);
        return value;
    }

    /** What the last part of the name is looked up in. */
    Object holderOf(String name) throws ReflectiveOperationException {
        int dot = name.lastIndexOf('.');
        Object holder = dot < 0 ? Program.mainClass() : find(name.substring(0, dot));
        return holder instanceof Literal ? ((Literal) holder).value() : holder;
    }

    /** Names the first part that is not there, and what is there in its place. */
    Error missing(String name) throws ReflectiveOperationException {
        Object holder = holderOf(name);
        if (holder == ABSENT) return missing(name.substring(0, name.lastIndexOf('.')));
        if (holder == null) throw new InvocationTargetException(
            new NullPointerException(name.substring(0, name.lastIndexOf('.')) + " is null")
        );
        List<Object> defined = definedIn(classOf(holder));
        if (!name.contains(".")) for (Object type : Program.SOURCES.keySet())
            defined.add(Json.map("name", shortName((String) type)));
        return Faults.fail("kind", "missing", "name", name, "defined", defined);
    }

    void setField(String name, Object wire) throws ReflectiveOperationException {
        assign(name, new Literal(wire));
    }

    void assign(String name, Object value) throws ReflectiveOperationException {
        Object holder = holderOf(name);
        Field field = holder == ABSENT || holder == null ? null : field(classOf(holder), last(name));
        Object receiver = field == null ? ABSENT : receiver(holder, field.getModifiers());
        if (receiver == ABSENT) throw missing(name);
        if (!Modifier.isFinal(field.getModifiers())) {
            field.set(receiver, value instanceof Literal ? ((Literal) value).as(field.getGenericType()) : value);
            return;
        }
        Object wire = value instanceof Literal ? ((Literal) value).wire : ToWire.of(value);
        if (!FromWire.copyInto(field.get(receiver), wire, field.getGenericType())) Wire.send(
            "t",
            "note",
            "code",
            "constant",
            "detail",
            name
        );
    }

    /** The object on which to use a member. It is absent where a class was named, and the member is not static. */
    static Object receiver(Object holder, int modifiers) throws ReflectiveOperationException {
        if (!(holder instanceof Class) || Modifier.isStatic(modifiers)) return holder;
        return holder == Program.mainClass() && Entry.isInstance() ? Entry.instance() : ABSENT;
    }

    /** A class of the program, in whatever package or class it lies, or else one of a jar or the JDK. */
    static Class<?> classNamed(String name) {
        for (Object full : (List<?>) Program.FACTS.get("classes")) {
            if (("." + ((String) full).replace('$', '.')).endsWith("." + name)) return Program.load((String) full);
        }
        Class<?> type = Program.load(name);
        for (String prefix : JDK_PACKAGES)
            if (type == null && Character.isUpperCase(name.charAt(0))) type = Program.load(prefix + name);
        return type;
    }

    static Field field(Class<?> holder, String name) {
        for (Class<?> type : lineage(holder, new LinkedHashSet<>())) {
            for (Field field : type.getDeclaredFields())
                if (field.getName().equals(name) && field.trySetAccessible()) return field;
        }
        return null;
    }

    /** Its own come first, and then those that it inherits. */
    static List<Method> methodsOf(Class<?> holder, String name) {
        List<Method> found = new ArrayList<>();
        for (Class<?> type : lineage(holder, new LinkedHashSet<>())) {
            for (Method method : type.getDeclaredMethods()) {
                if (
                    method.getName().equals(name) &&
                    !(method.isBridge() && Program.owns(type)) &&
                    method.trySetAccessible()
                ) found.add(method);
            }
        }
        return found;
    }

    static List<Object> definedIn(Class<?> holder) {
        List<Object> defined = new ArrayList<>();
        for (Class<?> type = holder; Program.owns(type); type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                if (!method.isSynthetic()) defined.add(Json.map("name", method.getName(), "at", Places.of(method)));
            }
        }
        return defined;
    }

    private static Set<Class<?>> lineage(Class<?> type, Set<Class<?>> found) {
        if (type == null || !found.add(type)) return found;
        lineage(type.getSuperclass(), found);
        for (Class<?> parent : type.getInterfaces()) lineage(parent, found);
        return found;
    }

    static Class<?> classOf(Object holder) {
        return holder instanceof Class ? (Class<?>) holder : holder.getClass();
    }

    static String last(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    static String shortName(String className) {
        return last(className.replace('$', '.'));
    }
}
