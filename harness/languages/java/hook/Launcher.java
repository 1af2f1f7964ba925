package stepgrade;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;

/** Runs one job on a student's Java program. */
public final class Launcher {

    static final Thread THREAD = Thread.currentThread();

    private Launcher() {}

    public static void main(String[] args) throws Throwable {
        boolean calls = Program.JOB.containsKey("call");
        Order.fix();
        Printed.install();
        System.setIn(Typed.STREAM);
        try {
            if (Program.JOB.containsKey("suite")) Suite.run();
            else if (Program.FACTS.containsKey("tests")) OwnTests.run();
            else if (calls) new Calls().run();
            else start(args);
        } catch (Throwable thrown) {
            Throwable error = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
            // A program that has set a handler has dealt with the exception itself.
            Thread thread = Thread.currentThread();
            boolean handled =
                Thread.getDefaultUncaughtExceptionHandler() != null ||
                thread.getUncaughtExceptionHandler() != thread.getThreadGroup();
            throw handled && !calls ? error : Faults.crash(error, false);
        }
    }

    private static void start(String[] args) throws ReflectiveOperationException {
        Method main = Entry.method();
        load();
        main.setAccessible(true);
        Object receiver = Modifier.isStatic(main.getModifiers()) ? null : Entry.instance();
        main.invoke(receiver, main.getParameterCount() == 0 ? new Object[0] : new Object[] { args });
    }

    /** Runs the main class's static initialisers, and then sets the job's variables. */
    static void load() throws ReflectiveOperationException {
        Class.forName(Program.mainClass().getName());
        for (Map.Entry<?, ?> variable : ((Map<?, ?>) Program.JOB.get("variables")).entrySet()) {
            new Names().setField((String) variable.getKey(), variable.getValue());
        }
    }

    /** In place of System.exit. */
    public static void exit(int status) {
        Wire.send("t", "exit", "at", Places.here());
        System.exit(status);
    }
}
