package stepgrade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** What a student's draws and sleeps are redirected to: the scripted draws, then numbers from a fixed seed. */
public final class Chance {
    private static final int UNSCRIPTED_TOLD = 100;
    private static final List<long[]> SCRIPT = new ArrayList<>();
    private static final Random SEEDED = new Random(1);
    private static final Map<Object, List<Object>> FIRST_ORDERS = new IdentityHashMap<>();
    static int drawn;
    static boolean shuffleToLast;

    static {
        for (String draw : System.getenv("STEPGRADE_DRAWS").split(",")) {
            String[] parts = draw.split("/");
            if (parts.length == 2) SCRIPT.add(new long[] {Long.parseLong(parts[0]), Long.parseLong(parts[1])});
        }
    }

    private Chance() {}

    private static synchronized long[] take(Integer range, Boolean shuffle) {
        if (++drawn <= SCRIPT.size() + UNSCRIPTED_TOLD) {
            Wire.send("t", "draw", "range", range, "shuffle", shuffle, "at", Wire.here());
        }
        return drawn <= SCRIPT.size() ? SCRIPT.get(drawn - 1) : null;
    }

    private static int below(int size, Integer told) {
        if (size <= 0) throw new IllegalArgumentException("bound must be positive");
        long[] draw = take(told, null);
        if (draw == null) return SEEDED.nextInt(size);
        long scaled = (2 * draw[0] + 1) * size / (2 * draw[1]);
        // From a wide range, one number serves both those who scale it and those who take a remainder.
        return (int) (size >= 2 * draw[1] * draw[1] ? scaled - scaled % draw[1] + draw[0] : scaled);
    }

    public static double random() {
        long[] draw = take(null, null);
        return draw == null ? SEEDED.nextDouble() : (draw[0] + 0.5) / draw[1];
    }

    public static int nextInt(Object generator) {
        return below(Integer.MAX_VALUE, null);
    }

    public static int nextInt(Object generator, int bound) {
        return below(bound, bound);
    }

    public static int nextInt(Object generator, int origin, int bound) {
        return origin + nextInt(generator, bound - origin);
    }

    public static double nextDouble(Object generator) {
        return random();
    }

    public static float nextFloat(Object generator) {
        return Math.min((float) random(), Math.nextDown(1f));
    }

    public static boolean nextBoolean(Object generator) {
        return below(2, 2) == 1;
    }

    public static void shuffle(List<Object> items, Random generator) {
        shuffle(items);
    }

    /** Puts the scripted items first. A list that is shuffled again is still counted in its first order. */
    public static synchronized void shuffle(List<Object> items) {
        List<Object> left = new ArrayList<>(items);
        FIRST_ORDERS.putIfAbsent(items, new ArrayList<>(items));
        List<Object> order = FIRST_ORDERS.get(items);
        List<Object> result = new ArrayList<>();
        for (int index = drawn; index < SCRIPT.size() && SCRIPT.get(index)[1] == order.size(); index++) {
            Object item = order.get((int) SCRIPT.get(index)[0]);
            if (left.remove(item)) result.add(item);
        }
        if (!result.isEmpty()) take(order.size(), true);
        Collections.shuffle(left, SEEDED);
        result.addAll(left);
        if (shuffleToLast) Collections.reverse(result);
        for (int index = 0; index < result.size(); index++) items.set(index, result.get(index));
    }

    public static void sleep(long milliseconds) {
        Thread.yield();
    }

    public static void sleep(Object unit, long amount) {
        Thread.yield();
    }
}
