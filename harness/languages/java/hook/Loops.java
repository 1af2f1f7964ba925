package stepgrade;

/**
 * What the code that ../classes/stuck.ts puts into a loop calls. It is kept small, as a correct program runs it too.
 * Every so many passes, of whatever loop, a few passes in a row are watched.
 */
public final class Loops {

    private static final int WATCHED = 64;
    private static final int MOST_BETWEEN = 1 << 24;

    private static int between = 256;
    private static int left = between;
    private static int looks;
    /** The loop that is watched, if it has done nothing since its last look that its variables do not show. */
    private static String watched;

    private Loops() {}

    public static void enters(String loop) {
        if (watched == loop) watched = null;
    }

    public static void forget() {
        if (watched != null) watched = null;
    }

    public static boolean isDue() {
        return --left < 0;
    }

    /** `loop` is the same object each time, since it is a constant. */
    public static void look(String loop) {
        if (++looks % WATCHED == 0 || !Shown.isFollowed()) {
            between = Math.min(4 * between, MOST_BETWEEN);
            left = between;
        }
        if (!Shown.isFollowed()) return;
        if (watched == null || watched == loop) Stuck.look(loop, watched == null);
        else Shown.take(0);
        if (left >= 0) watched = null;
        else if (watched == null) watched = loop;
    }
}
