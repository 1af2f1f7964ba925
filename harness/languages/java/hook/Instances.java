package stepgrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Scanner;

/** Makes an object from the name of its class and its fields. */
final class Instances {

    private Instances() {}

    static Object of(String name, Map<?, ?> fields, Type declared) throws ReflectiveOperationException {
        Class<?> type = FromWire.raw(declared).getSimpleName().equals(name)
            ? FromWire.raw(declared)
            : Names.classNamed(name);
        if (type.isEnum()) return FromWire.of(fields.get("name"), type);
        if (type == Optional.class) return Optional.ofNullable(
            FromWire.of(fields.get("value"), FromWire.part(declared, 0))
        );
        if (type == Scanner.class) return new Scanner(System.in);
        if (type == Random.class) return new Random(Chance.freshSeed());
        if (!Program.owns(type)) return type.getMethod("parse", CharSequence.class).invoke(null, fields.get("text"));

        List<Field> declaredFields = ToWire.fieldsOf(type);
        Class<?>[] types = new Class<?>[declaredFields.size()];
        Object[] values = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            Field field = declaredFields.get(index);
            if (!fields.containsKey(field.getName())) throw new NoSuchFieldException(field.getName());
            types[index] = field.getType();
            values[index] = FromWire.of(fields.get(field.getName()), field.getGenericType());
        }
        if (type.getSuperclass().getName().equals("java.lang.Record")) {
            Constructor<?> canonical = type.getDeclaredConstructor(types);
            canonical.setAccessible(true);
            return canonical.newInstance(values);
        }
        // None of its own constructors may run: they could print, count or refuse.
        Object made = borrowed(type, Object.class.getConstructor()).newInstance();
        for (int index = 0; index < types.length; index++) declaredFields.get(index).set(made, values[index]);
        return made;
    }

    /** Makes a `type` by running only a constructor of one of its bases. The JDK has no public way to do this. */
    static Constructor<?> borrowed(Class<?> type, Constructor<?> ofBase) throws ReflectiveOperationException {
        Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
        return (Constructor<?>) factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, ofBase);
    }
}
