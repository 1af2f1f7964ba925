package stepgrade;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;

/** A value that a case wrote, and that has no Java type yet. The first parameter to take it decides. */
final class Literal {

    final Object wire;
    private Object typed;

    Literal(Object wire) {
        this.wire = wire;
    }

    /** What has become of it, or else its most natural form. */
    Object value() {
        return typed != null ? typed : as(Object.class);
    }

    /** The same list or object each time, so that a call's changes to it can be seen. */
    Object as(Type type) {
        if (FromWire.raw(type).isInstance(typed)) return typed;
        Object value = FromWire.of(typed == null ? wire : ToWire.of(typed), type);
        if (wire instanceof List || wire instanceof Map) typed = value;
        return value;
    }

    static Object unwrap(Object value) {
        return value instanceof Literal ? ((Literal) value).value() : value;
    }
}
