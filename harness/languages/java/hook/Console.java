package stepgrade;

import java.io.BufferedReader;
import java.io.Flushable;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Takes the place of java.io.Console, which a program has at a terminal. */
public final class Console implements Flushable {

    private static final Console ONLY = new Console();

    private final PrintWriter writer = new PrintWriter(new Printed(), true, StandardCharsets.UTF_8);
    private final BufferedReader reader = new BufferedReader(
        new InputStreamReader(Typed.STREAM, StandardCharsets.UTF_8)
    );

    private Console() {}

    public static Console console() {
        return ONLY;
    }

    public PrintWriter writer() {
        return writer;
    }

    public Reader reader() {
        return reader;
    }

    public Charset charset() {
        return StandardCharsets.UTF_8;
    }

    public boolean isTerminal() {
        return true;
    }

    @Override
    public void flush() {
        writer.flush();
    }

    public Console format(Locale locale, String format, Object... args) {
        writer.format(locale, format, args).flush();
        return this;
    }

    public Console format(String format, Object... args) {
        return format(Locale.getDefault(Locale.Category.FORMAT), format, args);
    }

    public Console printf(Locale locale, String format, Object... args) {
        return format(locale, format, args);
    }

    public Console printf(String format, Object... args) {
        return format(format, args);
    }

    public String readLine() {
        flush();
        try {
            return reader.readLine();
        } catch (IOException error) {
            throw new IOError(error);
        }
    }

    public String readLine(String format, Object... args) {
        return format(format, args).readLine();
    }

    public String readLine(Locale locale, String format, Object... args) {
        return format(locale, format, args).readLine();
    }

    public char[] readPassword() {
        String line = readLine();
        return line == null ? null : line.toCharArray();
    }

    public char[] readPassword(String format, Object... args) {
        return format(format, args).readPassword();
    }

    public char[] readPassword(Locale locale, String format, Object... args) {
        return format(locale, format, args).readPassword();
    }
}
