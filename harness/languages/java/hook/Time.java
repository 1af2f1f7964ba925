package stepgrade;

import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Calendar;

/** The program's clocks. They skip what it sleeps, and begin at the job's `now` if there is one. */
public final class Time extends Clock {

    private static final Number NOW = (Number) Program.JOB.get("now");
    /** The job's `shift`, in milliseconds. */
    static final long SHIFT = Program.JOB.get("shift") == null ? 0 : ((Number) Program.JOB.get("shift")).longValue();
    /** A set clock stands still, however slow the machine is, until it is read so often that the program must be waiting on it. */
    private static final int STILL_READINGS = 1000;
    private static final long NANOS_IN_MILLI = 1_000_000;
    private static final long NEAR_MILLIS = 60_000;
    private static long readings;
    private static volatile Long lastMillis;
    private static volatile Long lastNanos;

    private final ZoneId zone;

    private Time(ZoneId zone) {
        this.zone = zone;
    }

    public static synchronized long currentTimeMillis() {
        if (NOW == null) lastMillis = System.currentTimeMillis() + Sleep.skipped / NANOS_IN_MILLI;
        else lastMillis = NOW.longValue() + Sleep.slept / NANOS_IN_MILLI + Math.max(0, ++readings - STILL_READINGS);
        lastMillis += SHIFT;
        return lastMillis;
    }

    public static long nanoTime() {
        long nanos = System.nanoTime() + Sleep.skipped + SHIFT * NANOS_IN_MILLI;
        lastNanos = nanos;
        return nanos;
    }

    public static Clock clock() {
        return new Time(ZoneId.systemDefault());
    }

    public static Clock clock(ZoneId zone) {
        return new Time(zone);
    }

    public static Clock inZoneOf(Clock real) {
        return new Time(real.getZone());
    }

    public static void set(Calendar calendar) {
        calendar.setTimeInMillis(currentTimeMillis());
    }

    /** Whether the number is the last reading of a clock, in one of the forms in which it is used for a seed. */
    static boolean gave(long number) {
        if (lastNanos != null && (number == lastNanos || number == lastNanos.intValue())) return true;
        if (lastMillis == null) return false;
        return (
            Math.abs(number - lastMillis) < NEAR_MILLIS ||
            number == lastMillis.intValue() ||
            number == lastMillis / 1000
        );
    }

    @Override
    public ZoneId getZone() {
        return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
        return new Time(other);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(currentTimeMillis());
    }
}
