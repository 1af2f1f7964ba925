package stepgrade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/** Where a program's draws are led: the scripted ones, and then numbers from a fixed seed. */
public final class Chance {

    private static final int UNSCRIPTED_TOLD = 100;
    private static final List<long[]> SCRIPT = new ArrayList<>();
    private static final Map<Object, List<Object>> FIRST_ORDERS = new IdentityHashMap<>();
    private static final Random SEEDS = new Random(2 + Time.SHIFT);
    private static final ScriptedRandom SCRIPTED = new ScriptedRandom();
    static final Random SEEDED = new Random(1);
    static int drawn;
    private static volatile boolean choseSeed;
    /** The seeds that are told with draws, by the first number that each gives. */
    private static final Map<Long, Long> TOLD_SEEDS = new ConcurrentHashMap<>();
    /** That of the generator which the program is drawing from. */
    private static volatile String seedInUse;

    static {
        for (String draw : System.getenv("STEPGRADE_DRAWS").split(",")) {
            String[] parts = draw.split("/");
            if (parts.length == 2) SCRIPT.add(new long[] { Long.parseLong(parts[0]), Long.parseLong(parts[1]) });
        }
    }

    private Chance() {}

    /** For a generator that was given no seed. */
    public static long freshSeed() {
        return SEEDS.nextLong();
    }

    public static long seed(long given) {
        if (Time.gave(given)) return freshSeed();
        choseSeed = true;
        if (TOLD_SEEDS.size() < UNSCRIPTED_TOLD) TOLD_SEEDS.put(new Random(given).nextLong(), given);
        return given;
    }

    public static long pid(long real) {
        return real + (Time.SHIFT % 9973);
    }

    /** A generator does not say what its seed is. But while the script draws in its place, it stays at its start. */
    private static String seedOf(Object own) {
        if (SCRIPT.isEmpty() || own.getClass() != Random.class) return null;
        Long seed = TOLD_SEEDS.get(((Random) own).nextLong());
        if (seed == null) return null;
        ((Random) own).setSeed(seed);
        return seed.toString();
    }

    /** The generator that is to make a draw in place of this one. */
    public static Object generator(Object own) {
        // A student's subclass may have ideas of its own.
        if (own == null || Program.owns(own.getClass())) return own;
        seedInUse = seedOf(own);
        boolean keepsSeed = choseSeed && SCRIPT.isEmpty();
        if (!(own instanceof SplittableRandom)) return keepsSeed && own.getClass() == Random.class ? own : SCRIPTED;
        if (!keepsSeed) unscripted("SplittableRandom");
        return own;
    }

    public static ScriptedRandom scripted(Object unseedable) {
        seedInUse = null;
        return SCRIPTED;
    }

    /** The next draw of the script, as its index and count. Null if the script has run out. */
    static synchronized long[] take(Long range, Long low, Boolean shuffle) {
        if (drawn < SCRIPT.size() + UNSCRIPTED_TOLD) Wire.send(
            "t",
            "draw",
            "range",
            range,
            "low",
            low,
            "shuffle",
            shuffle,
            "seed",
            seedInUse,
            "at",
            Places.here()
        );
        else return null;
        return drawn++ < SCRIPT.size() ? SCRIPT.get(drawn - 1) : null;
    }

    /** A draw whose outcome the script cannot decide. It takes its place in the script like any other. */
    static synchronized void unscripted(String way) {
        if (drawn >= SCRIPT.size() + UNSCRIPTED_TOLD) return;
        drawn++;
        Wire.send("t", "draw", "unscripted", way, "seed", seedInUse, "at", Places.here());
    }

    public static double random() {
        seedInUse = null;
        return fraction();
    }

    static double fraction() {
        long[] draw = take(null, null, null);
        return draw == null ? SEEDED.nextDouble() : (draw[0] + 0.5) / draw[1];
    }

    public static UUID randomUUID() {
        return new UUID((SEEDS.nextLong() & ~0xf000L) | 0x4000L, (SEEDS.nextLong() >>> 2) | Long.MIN_VALUE);
    }

    public static void shuffle(List<Object> items, Object own) {
        seedInUse = null;
        boolean isSeeded = own instanceof Random && own != SCRIPTED && generator(own) == own;
        if (isSeeded) Collections.shuffle(items, (Random) own);
        else shuffleByScript(items);
    }

    public static void shuffle(List<Object> items) {
        seedInUse = null;
        shuffleByScript(items);
    }

    /** Puts the scripted items first. A list that is shuffled again is still counted in its first order. */
    private static synchronized void shuffleByScript(List<Object> items) {
        List<Object> left = new ArrayList<>(items);
        List<Object> result = new ArrayList<>();
        if (Program.JOB.get("shuffleTo").equals("drawn") && drawn + left.size() <= SCRIPT.size()) {
            while (!left.isEmpty()) result.add(left.remove(SCRIPTED.nextInt(left.size())));
        } else if (drawn < SCRIPT.size()) {
            List<Object> order = FIRST_ORDERS.get(items);
            if (order == null || !order.containsAll(items)) FIRST_ORDERS.put(items, (order = new ArrayList<>(items)));
            for (int index = drawn; index < SCRIPT.size() && SCRIPT.get(index)[1] == order.size(); index++) {
                Object item = order.get((int) SCRIPT.get(index)[0]);
                if (left.remove(item)) result.add(item);
            }
            if (!result.isEmpty()) take((long) order.size(), null, true);
        }
        Collections.shuffle(left, SEEDED);
        result.addAll(left);
        if (Program.JOB.get("shuffleTo").equals("last")) Collections.reverse(result);
        for (int index = 0; index < result.size(); index++) items.set(index, result.get(index));
    }
}
