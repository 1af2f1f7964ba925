package stepgrade;

import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;

/** Standard output, which says which statement prints each text. */
final class Printed extends OutputStream {

    /** Past this many prints between two reads the program is flooding, and finding their lines would only slow it. */
    private static final int MOST_PLACED = 20_000;
    private static PrintStream stream;
    private static Object lastPlace;
    private static int placed;

    static void install() {
        stream = new PrintStream(new BufferedOutputStream(new Printed()), true, StandardCharsets.UTF_8);
        System.setOut(stream);
    }

    /** False if the program has put a stream of its own in its place. */
    static boolean isInstalled() {
        return System.out == stream;
    }

    /** How many times the program has printed since its last read. */
    static int count() {
        return placed;
    }

    static void newTurn() {
        lastPlace = null;
        placed = 0;
    }

    @Override
    public void write(int value) {
        write(new byte[] { (byte) value }, 0, 1);
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        Object at = placed++ < MOST_PLACED ? Places.here() : null;
        if (at != null && !at.equals(lastPlace)) Wire.send("t", "at", "at", at);
        lastPlace = at;
        Wire.put(data, offset, length);
    }
}
