package stepgrade;

import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;

/** Frames to the harness, and its answers. See core/model/protocol.ts. */
final class Wire {

    static final String TOKEN = System.getenv("STEPGRADE_TOKEN");
    /** The frames after which the harness may read no more. */
    private static final List<String> PAUSES = List.of("read", "done", "exit", "fault");
    private static final OutputStream OUT = new FileOutputStream(FileDescriptor.out);
    private static final InputStream IN = new FileInputStream(FileDescriptor.in);

    private Wire() {}

    static void send(Object... fields) {
        sendFrame(Json.map(fields));
    }

    static void sendFrame(Map<String, Object> frame) {
        if (Program.IS_TRACED && PAUSES.contains(frame.get("t"))) Tracer.sendSkipped();
        byte[] data = ("\0" + TOKEN + Json.write(frame) + "\n").getBytes(StandardCharsets.UTF_8);
        put(data, 0, data.length);
    }

    static synchronized void put(byte[] data, int offset, int length) {
        try {
            OUT.write(data, offset, length);
        } catch (IOException gone) {
            Runtime.getRuntime().halt(0);
        }
    }

    /** Sends a frame, and gives the line that answers it, without its newline. */
    static String ask(Object... fields) {
        synchronized (IN) {
            send(fields);
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            byte[] chunk = new byte[4096];
            try {
                int size;
                do {
                    size = IN.read(chunk);
                    if (size <= 0) return TOKEN + "E";
                    line.write(chunk, 0, size);
                } while (chunk[size - 1] != '\n');
            } catch (IOException closed) {
                return TOKEN + "E";
            }
            String answer = new String(line.toByteArray(), 0, line.size() - 1, StandardCharsets.UTF_8);
            if (answer.equals(TOKEN)) Runtime.getRuntime().halt(0);
            return answer;
        }
    }
}
