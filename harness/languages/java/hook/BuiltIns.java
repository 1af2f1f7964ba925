package stepgrade;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Objects;

/** `str`, `len` and `==`, as a Java programmer means them. */
final class BuiltIns {

    private BuiltIns() {}

    static boolean has(String name, int count) {
        return count == 2 ? name.equals("==") : count == 1 && (name.equals("str") || name.equals("len"));
    }

    static Object call(String name, List<Object> args) throws ReflectiveOperationException {
        Object value = Literal.unwrap(args.get(0));
        if (name.equals("len")) return lengthOf(value);
        if (name.equals("str")) return invoke(value, "toString");
        Object other = args.get(1);
        try {
            // A literal takes the other side's type: 5 equals a long 5.
            if (other instanceof Literal && value != null) other = ((Literal) other).as(value.getClass());
        } catch (IllegalArgumentException ofAnotherType) {
            other = Literal.unwrap(other);
        }
        if (value == null || value.getClass().isArray()) return Objects.deepEquals(value, Literal.unwrap(other));
        return announced(
            value.getClass().getMethod("equals", Object.class),
            Object.class.getMethod("equals", Object.class)
        ).invoke(value, other);
    }

    private static Object lengthOf(Object value) throws ReflectiveOperationException {
        if (value == null) throw new InvocationTargetException(new NullPointerException("null has no length"));
        if (value.getClass().isArray()) return Array.getLength(value);
        return invoke(value, Names.methodsOf(value.getClass(), "length").isEmpty() ? "size" : "length");
    }

    private static Object invoke(Object value, String name) throws ReflectiveOperationException {
        if (value == null) return "null";
        List<Method> methods = Names.methodsOf(value.getClass(), name);
        if (methods.isEmpty()) throw Faults.fail(
            "kind",
            "missing",
            "name",
            name,
            "defined",
            Names.definedIn(value.getClass())
        );
        Method method = (Method) Overloads.choose(name, methods, List.of());
        return announced(method, method).invoke(value);
    }

    /** Says where `defined` lies, and gives `callable`. */
    private static Method announced(Method defined, Method callable) {
        Object at = Places.of(defined);
        if (at != null) Wire.send("t", "definition", "at", at);
        return callable;
    }
}
