package stepgrade;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Frames to the harness, and the program's standard streams. See harness/run/protocol.ts. */
final class Wire {
    private static final String TOKEN = System.getenv("STEPGRADE_TOKEN");
    private static final String[] SOURCES = System.getProperty("stepgrade.sources").split(":");
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final InputStream IN = new FileInputStream(FileDescriptor.in);

    private Wire() {}

    static void install() {
        System.setOut(new PrintStream(new Printed(), true, StandardCharsets.UTF_8));
        System.setIn(new Typed());
    }

    static void send(Object... fields) {
        sendFrame(Json.map(fields));
    }

    static void sendFrame(Map<String, Object> frame) {
        byte[] data = ("\0" + TOKEN + Json.write(frame) + "\n").getBytes(StandardCharsets.UTF_8);
        put(data, 0, data.length);
    }

    static void fail(Object... fault) {
        send("t", "fault", "fault", Json.map(fault));
        Runtime.getRuntime().halt(1);
    }

    /** The student's frames, the innermost last. */
    static List<Object> frames(Throwable error, int most) {
        List<Object> frames = new ArrayList<>();
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() != null || frame.getClassName().startsWith("stepgrade.")) continue;
            for (String path : SOURCES) {
                if (frames.size() == most || !("/" + path).endsWith("/" + frame.getFileName())) continue;
                frames.add(0, Json.map("file", path, "line", frame.getLineNumber(), "function", frame.getMethodName()));
            }
        }
        return frames;
    }

    static Object here() {
        List<Object> frames = frames(new Throwable(), 1);
        return frames.isEmpty() ? null : frames.get(0);
    }

    private static synchronized void put(byte[] data, int offset, int length) {
        try {
            OUT.write(data, offset, length);
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }

    private static final class Printed extends OutputStream {
        @Override
        public void write(int value) {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] data, int offset, int length) {
            Object at = here();
            if (at != null) send("t", "at", "at", at);
            put(data, offset, length);
        }
    }

    /** Gives one line at a time, so that several Scanners cannot take input from one another. */
    private static final class Typed extends InputStream {
        private byte[] line = {};
        private int taken;
        private boolean closed;

        @Override
        public int read() throws IOException {
            byte[] one = {0};
            read(one, 0, 1);
            return one[0] & 255;
        }

        @Override
        public synchronized int read(byte[] buffer, int offset, int length) throws IOException {
            if (closed) throw new IOException("Stream closed");
            if (length > 0 && available() == 0) ask();
            int size = Math.min(length, available());
            System.arraycopy(line, taken, buffer, offset, size);
            taken += size;
            return size;
        }

        @Override
        public int available() {
            return line.length - taken;
        }

        /** As in a terminal, closing one Scanner ends the input of them all. */
        @Override
        public void close() {
            closed = true;
        }

        private void ask() throws IOException {
            send("t", "read", "at", here());
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            byte[] chunk = new byte[4096];
            int size;
            do {
                size = IN.read(chunk);
                if (size <= 0) Runtime.getRuntime().halt(0);
                answer.write(chunk, 0, size);
            } while (chunk[size - 1] != '\n');
            if (answer.toString(StandardCharsets.UTF_8).equals(TOKEN + "\n")) Runtime.getRuntime().halt(0);
            line = answer.toByteArray();
            taken = 0;
        }
    }
}
