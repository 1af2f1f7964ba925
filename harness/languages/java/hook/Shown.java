package stepgrade;

import java.util.ArrayList;
import java.util.List;

/** The values that a thread of the program has just handed over, for Tracer or Loops. See ../classes/listing.ts. */
public final class Shown {

    private static List<Object> values = new ArrayList<>();

    private Shown() {}

    /** Only the thread that runs the program's main method, or the case's calls, is followed. */
    static boolean isFollowed() {
        return Thread.currentThread() == Launcher.THREAD;
    }

    /** The last so many. Any before them were left by a stack that overflowed. */
    static List<Object> take(int count) {
        List<Object> all = values;
        values = new ArrayList<>();
        return all.size() == count ? all : all.subList(all.size() - count, all.size());
    }

    public static void add(Object value) {
        if (isFollowed()) values.add(value);
    }

    public static void add(boolean value) {
        add((Object) value);
    }

    public static void add(char value) {
        add((Object) value);
    }

    public static void add(int value) {
        add((Object) value);
    }

    public static void add(long value) {
        add((Object) value);
    }

    public static void add(float value) {
        add((Object) value);
    }

    public static void add(double value) {
        add((Object) value);
    }
}
