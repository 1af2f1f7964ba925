package stepgrade;

import java.io.BufferedInputStream;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/**
 * Standard input. What is typed comes one line at a time, as at a terminal, so that several Scanners cannot take one
 * another's. What is piped in comes all at once.
 */
final class Typed extends InputStream {

    /** The program's System.in, until it sets another. */
    static final InputStream STREAM = new BufferedInputStream(new Typed());
    private static final int INTERRUPTED = 130;

    private byte[] line = {};
    private int taken;
    private boolean ended;

    @Override
    public int read() {
        byte[] one = { 0 };
        return read(one, 0, 1) < 0 ? -1 : one[0] & 255;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) {
        if (available() == 0 && !ended) ask();
        if (available() == 0) return -1;
        int size = Math.min(length, available());
        System.arraycopy(line, taken, buffer, offset, size);
        taken += size;
        return size;
    }

    @Override
    public int available() {
        if (!ended && Program.JOB.containsKey("pipedBytes")) ask();
        return line.length - taken;
    }

    private void ask() {
        String answer = Wire.ask("t", "read", "at", Places.here());
        Printed.newTurn();
        // On Ctrl-C the JVM runs the shutdown hooks, and ends.
        if (answer.equals(Wire.TOKEN + "I")) System.exit(INTERRUPTED);
        ended = answer.equals(Wire.TOKEN + "E") || answer.startsWith(Wire.TOKEN + "B");
        line = ended
            ? Base64.getDecoder().decode(answer.substring(Wire.TOKEN.length() + 1))
            : (answer + "\n").getBytes(StandardCharsets.UTF_8);
        taken = 0;
    }
}
