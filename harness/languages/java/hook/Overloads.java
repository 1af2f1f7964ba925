package stepgrade;

import java.lang.reflect.Array;
import java.lang.reflect.Executable;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Chooses among methods of one name, by how well their parameters fit a case's arguments. */
final class Overloads {

    private static final int NO_FIT = 1_000_000;
    private static final int SUPERTYPE = 100;
    /** The order in which Java itself would try the types for a number. */
    private static final List<Class<?>> NUMBERS = List.of(
        int.class,
        long.class,
        double.class,
        float.class,
        Integer.class,
        Long.class,
        Double.class
    );

    private Overloads() {}

    static Executable choose(String name, List<? extends Executable> candidates, List<Object> args) {
        Executable best = null;
        int least = NO_FIT;
        for (Executable callee : candidates) {
            int cost = cost(callee, args);
            if (cost < least) best = callee;
            least = Math.min(least, cost);
        }
        if (best != null) return best;
        Executable nearest = candidates.get(0);
        for (Executable callee : candidates) if (callee.getParameterCount() == args.size()) nearest = callee;
        String signature = nearest.getParameterCount() == args.size() ? signatureOf(nearest) : null;
        throw Faults.fail(
            "kind",
            "parameters",
            "name",
            name,
            "given",
            args.size(),
            "accepts",
            nearest.getParameterCount(),
            "signature",
            signature,
            "at",
            Places.of(nearest)
        );
    }

    static Object[] values(Executable callee, List<Object> args) {
        Type[] types = typesFor(callee, args);
        Object[] values = new Object[args.size()];
        for (int index = 0; index < values.length; index++) {
            Object arg = args.get(index);
            values[index] = arg instanceof Literal ? ((Literal) arg).as(types[index]) : arg;
        }
        if (!spreads(callee, args)) return values;
        int fixed = callee.getParameterCount() - 1;
        Object[] packed = Arrays.copyOf(values, fixed + 1);
        packed[fixed] = Array.newInstance(callee.getParameterTypes()[fixed].getComponentType(), values.length - fixed);
        for (int index = fixed; index < values.length; index++) Array.set(packed[fixed], index - fixed, values[index]);
        return packed;
    }

    /** Whether the last arguments are to be gathered for a `...` parameter. */
    private static boolean spreads(Executable callee, List<Object> args) {
        int last = callee.getParameterCount() - 1;
        if (!callee.isVarArgs() || args.size() < last) return false;
        return (
            args.size() != last + 1 ||
            cost(args.get(last), callee.getParameters()[last].getParameterizedType()) == NO_FIT
        );
    }

    private static Type[] typesFor(Executable callee, List<Object> args) {
        Type[] types = new Type[callee.getParameterCount()];
        for (int index = 0; index < types.length; index++) types[index] = callee
            .getParameters()[index]
            .getParameterizedType();
        if (!spreads(callee, args)) return types;
        Type[] spread = Arrays.copyOf(types, args.size());
        Arrays.fill(spread, types.length - 1, args.size(), FromWire.part(types[types.length - 1], 0));
        return spread;
    }

    private static int cost(Executable callee, List<Object> args) {
        Type[] types = typesFor(callee, args);
        if (types.length != args.size()) return NO_FIT;
        int cost = spreads(callee, args) ? 100 * SUPERTYPE : 0;
        for (int index = 0; index < types.length; index++) cost = Math.min(
            NO_FIT,
            cost + cost(args.get(index), types[index])
        );
        return cost;
    }

    private static int cost(Object arg, Type type) {
        Class<?> wanted = FromWire.raw(type);
        try {
            if (arg instanceof Literal) FromWire.of(((Literal) arg).wire, type);
            else Array.set(Array.newInstance(wanted, 1), 0, arg);
        } catch (IllegalArgumentException mismatch) {
            return NO_FIT;
        }
        Object value = arg instanceof Literal ? ((Literal) arg).wire : arg;
        if (value == null) return wanted.isPrimitive() ? NO_FIT : 0;
        if (NUMBERS.contains(wanted)) return 1 + NUMBERS.indexOf(wanted);
        int cost = wanted == Object.class ? 2 * SUPERTYPE : SUPERTYPE;
        if (wanted.isPrimitive()) return value instanceof Character || value instanceof Boolean ? 0 : 3 * SUPERTYPE;
        if (wanted == value.getClass()) return 0;
        for (Class<?> parent = wanted; parent != null; parent = parent.getSuperclass()) cost--;
        return wanted.isInstance(value) || !(value instanceof Number) ? cost : 3 * SUPERTYPE;
    }

    private static String signatureOf(Executable callee) {
        List<String> types = new ArrayList<>();
        for (Type type : callee.getGenericParameterTypes()) types.add(type.getTypeName().replaceAll("\\w+[.$]", ""));
        return Names.shortName(callee.getName()) + "(" + String.join(", ", types) + ")";
    }
}
