package stepgrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a case's statements by reflection. A class stands for its static members. */
final class Calls {
    private final Class<?> main;
    private final Map<String, Object> own = new HashMap<>();
    /** Literals that no call has taken yet. The first parameter to take one decides its type. */
    private final Map<String, Object> untyped = new HashMap<>();

    Calls(Class<?> main) {
        this.main = main;
    }

    void assign(Map<?, ?> variables) throws ReflectiveOperationException {
        for (Map.Entry<?, ?> entry : variables.entrySet()) {
            String name = (String) entry.getKey();
            Field field = field(holder(name), last(name));
            if (field == null) Wire.fail("kind", "missing", "name", name, "defined", List.of());
            if (!Modifier.isFinal(field.getModifiers())) field.set(null, Values.fromWire(entry.getValue(), field.getType()));
        }
    }

    void run(Map<?, ?> job) throws ReflectiveOperationException {
        Chance.drawn = 0;
        Wire.send("t", "loaded");
        for (int round = 0; round < (Integer) job.get("repeat"); round++) {
            Object value = null;
            for (Object statement : (List<?>) job.get("call")) value = execute((Map<?, ?>) statement);
            Map<String, Object> frame = Json.map("t", "returned");
            frame.put("value", Values.toWire(value, 0));
            Wire.sendFrame(frame);
        }
        Map<String, Object> inspected = Json.map();
        for (Object item : (List<?>) job.get("inspect")) {
            String name = (String) item;
            if (own.containsKey(name) || field(holder(name), last(name)) != null) inspected.put(name, Values.toWire(read(name), 0));
        }
        Wire.send("t", "done", "inspected", inspected);
    }

    private Object execute(Map<?, ?> statement) throws ReflectiveOperationException {
        String target = (String) statement.get("target");
        String callee = (String) statement.get("callee");
        Object literal = statement.get("value");
        Object value = callee == null ? Values.fromWire(literal, Object.class) : call(callee, (List<?>) statement.get("args"));
        own.put(target, value);
        untyped.remove(target);
        if (callee == null) untyped.put(target, literal);
        return value;
    }

    private Object call(String name, List<?> args) throws ReflectiveOperationException {
        Object holder = holder(name);
        Class<?> made = classNamed(name);
        List<Executable> found = new ArrayList<>(made == null ? List.of() : Arrays.asList(made.getDeclaredConstructors()));
        List<Object> defined = new ArrayList<>();
        for (Class<?> type = classOf(holder); type != null && type != Object.class; type = type.getSuperclass()) {
            for (Method method : type.getDeclaredMethods()) {
                defined.add(Json.map("name", method.getName()));
                if (method.getName().equals(last(name))) found.add(method);
            }
        }
        if (found.isEmpty()) Wire.fail("kind", "missing", "name", name, "defined", defined);
        String problem = null;
        for (Executable callee : found) {
            if (callee.getParameterCount() != args.size()) continue;
            try {
                callee.setAccessible(true);
                Object[] values = arguments(args, callee.getParameterTypes());
                if (callee instanceof Constructor) return ((Constructor<?>) callee).newInstance(values);
                problem = " must be static";
                if (holder instanceof Class && !Modifier.isStatic(callee.getModifiers())) continue;
                return ((Method) callee).invoke(holder, values);
            } catch (IllegalArgumentException mismatch) {
                problem = " has parameters of other types than it must";
            }
        }
        if (problem != null) throw new IllegalArgumentException(name + problem);
        Wire.fail("kind", "parameters", "name", name, "given", args.size(), "accepts", found.get(0).getParameterCount());
        return null;
    }

    private Object[] arguments(List<?> args, Class<?>[] types) throws ReflectiveOperationException {
        Object[] values = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            Map<?, ?> arg = (Map<?, ?>) args.get(index);
            String name = (String) arg.get("name");
            if (name != null && untyped.containsKey(name)) own.put(name, Values.fromWire(untyped.remove(name), types[index]));
            values[index] = name == null ? Values.fromWire(arg.get("value"), types[index]) : read(name);
        }
        return values;
    }

    private Object read(String name) throws ReflectiveOperationException {
        if (own.containsKey(name)) return own.get(name);
        Object holder = holder(name);
        Field field = field(holder, last(name));
        return field == null ? classNamed(name) : field.get(holder);
    }

    private Object holder(String name) throws ReflectiveOperationException {
        return name.contains(".") ? read(name.substring(0, name.lastIndexOf('.'))) : main;
    }

    private Class<?> classNamed(String name) {
        for (String full : List.of(main.getPackageName() + "." + name, name, main.getName() + "$" + name)) {
            try {
                return Class.forName(full);
            } catch (ClassNotFoundException | NoClassDefFoundError absent) {
                continue;
            }
        }
        return null;
    }

    private static Field field(Object holder, String name) {
        for (Class<?> type = classOf(holder); type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (field.getName().equals(name) && field.trySetAccessible()) return field;
            }
        }
        return null;
    }

    private static Class<?> classOf(Object holder) {
        return holder == null ? null : holder instanceof Class ? (Class<?>) holder : holder.getClass();
    }

    private static String last(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
