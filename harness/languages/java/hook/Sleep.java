package stepgrade;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Sleeping is free: when no thread has anything else to do, time jumps to the end of the first sleep. */
public final class Sleep {

    private static final long NANOS_IN_MILLI = 1_000_000;
    private static final long LOOK_AGAIN_MILLIS = 2;
    /** Enough of a thread's line in /proc for its id, its name and its state. */
    private static final int STAT_BYTES = 40;
    /** When each sleeper wakes, as a value of `slept`. */
    private static final Map<Thread, Long> SLEEPERS = new LinkedHashMap<>();
    /** The nanoseconds that have been slept through, and those of them that took no time. */
    static volatile long slept;
    static volatile long skipped;

    private Sleep() {}

    public static void sleep(long millis) throws InterruptedException {
        sleep(millis, 0);
    }

    public static void sleep(Duration duration) throws InterruptedException {
        if (!duration.isNegative()) sleep(duration.toMillis());
    }

    public static void sleep(TimeUnit unit, long amount) throws InterruptedException {
        if (amount > 0) sleep(unit.toMillis(amount));
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        if (millis < 0) throw new IllegalArgumentException("timeout value is negative");
        long length = Math.min(millis, Integer.MAX_VALUE * 100L) * NANOS_IN_MILLI + nanos;
        long end = System.nanoTime() + skipped + length;
        Thread self = Thread.currentThread();
        synchronized (SLEEPERS) {
            long wakesAt = slept + length;
            SLEEPERS.put(self, wakesAt);
            try {
                while (!otherThreads().isEmpty()) {
                    SLEEPERS.wait(LOOK_AGAIN_MILLIS);
                    if (firstToWake() == self && (System.nanoTime() + skipped >= end || othersRest())) break;
                }
                // A wait that has timed out returns as usual, though an interrupt came before it had the lock back.
                if (Thread.interrupted()) throw new InterruptedException();
                skipped += Math.max(0, end - System.nanoTime() - skipped);
                slept = Math.max(slept, wakesAt);
            } catch (InterruptedException interrupted) {
                throw new InterruptedException("sleep interrupted");
            } finally {
                SLEEPERS.remove(self);
            }
        }
    }

    private static Thread firstToWake() {
        Thread first = null;
        for (Thread thread : SLEEPERS.keySet())
            if (first == null || SLEEPERS.get(thread) < SLEEPERS.get(first)) first = thread;
        return first;
    }

    static List<Thread> otherThreads() {
        Thread[] threads = new Thread[Thread.activeCount() + 1];
        List<Thread> others = new ArrayList<>(Arrays.asList(threads).subList(0, Thread.enumerate(threads)));
        others.remove(Thread.currentThread());
        return others;
    }

    private static boolean othersRest() {
        boolean mayBeWoken = false;
        for (Thread thread : otherThreads()) {
            if (thread.isInterrupted()) return false;
            if (SLEEPERS.containsKey(thread)) continue;
            Thread.State state = thread.getState();
            StackTraceElement[] stack = thread.getStackTrace();
            // The launcher's thread, which only waits for the others once main has returned, counts as running.
            if (
                state == Thread.State.RUNNABLE ? !thread.getName().equals("DestroyJavaVM") : isBusy(state, stack)
            ) return false;
            mayBeWoken |= state != Thread.State.RUNNABLE;
        }
        return !mayBeWoken || isAloneRunning();
    }

    /** To Java, a thread that has been woken waits until it gets a core. Linux knows better; elsewhere we go by Java. */
    private static boolean isAloneRunning() {
        File[] tasks = new File("/proc/self/task").listFiles();
        int running = 0;
        for (File task : tasks == null ? new File[0] : tasks) {
            try (FileInputStream stat = new FileInputStream(new File(task, "stat"))) {
                String text = new String(stat.readNBytes(STAT_BYTES));
                if ("RD".indexOf(text.charAt(text.lastIndexOf(')') + 2)) >= 0) running++;
            } catch (IOException | IndexOutOfBoundsException ended) {
                return false;
            }
        }
        return running <= 1;
    }

    /** A thread is busy on its way into a sleep. So is a timer, which goes by the real clock and must not be overtaken. */
    private static boolean isBusy(Thread.State state, StackTraceElement[] stack) {
        for (StackTraceElement frame : stack) {
            String owner = frame.getClassName();
            boolean isTimer = owner.equals("java.util.TimerThread") || owner.endsWith("$DelayedWorkQueue");
            if (owner.equals(Sleep.class.getName()) || (isTimer && state == Thread.State.TIMED_WAITING)) return true;
        }
        return false;
    }
}
