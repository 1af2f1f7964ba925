package stepgrade;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** The JDK walks Set.of and Map.of from a place that it takes from the clock. Here it is the same in every run. */
final class Order {

    private Order() {}

    /** The JVM must not have compiled the old values into its code, which ../jdk.ts sees to. */
    static void fix() throws ReflectiveOperationException {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Unsafe unsafe = (Unsafe) instance.get(null);
        for (Field field : Class.forName("java.util.ImmutableCollections").getDeclaredFields()) {
            String name = field.getName();
            if (!name.startsWith("SALT") && !name.equals("REVERSE")) continue;
            Object holder = unsafe.staticFieldBase(field);
            long offset = unsafe.staticFieldOffset(field);
            // With these values, two items come in the order that they were given.
            if (field.getType() == int.class) unsafe.putInt(holder, offset, -1);
            else if (field.getType() == long.class) unsafe.putLong(holder, offset, 0);
            else unsafe.putBoolean(holder, offset, false);
        }
    }
}
