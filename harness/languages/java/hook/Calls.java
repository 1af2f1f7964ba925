package stepgrade;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Runs a case's statements by reflection. */
final class Calls {

    /** A thread may be meant to go on, as a server is. */
    private static final long MOST_NANOS_FOR_THREADS = 500_000_000;

    private final Names names = new Names();

    void run() throws ReflectiveOperationException, InterruptedException {
        try {
            Launcher.load();
        } catch (InvocationTargetException error) {
            throw Faults.crash(error.getCause(), true);
        } catch (Error error) {
            throw Faults.crash(error, true);
        }
        Chance.drawn = 0;
        Printed.newTurn();
        List<String> openBefore = OpenFiles.now();
        Wire.send("t", "loaded");
        if (Program.IS_TRACED) Tracer.start();
        List<Thread> earlier = Sleep.otherThreads();
        for (int round = 0; round < (Integer) Program.JOB.get("repeat"); round++) {
            Object value = null;
            for (Object statement : (List<?>) Program.JOB.get("call")) value = run((Map<?, ?>) statement);
            Wire.sendFrame(withValue(Json.map("t", "returned"), value));
        }
        awaitThreads(earlier);
        Wire.send("t", "done", "openFiles", OpenFiles.since(openBefore), "inspected", inspect(Program.JOB));
        Runtime.getRuntime().halt(0);
    }

    /** A plain run would wait for the threads that the call left running. */
    private static void awaitThreads(List<Thread> earlier) throws InterruptedException {
        long deadline = System.nanoTime() + MOST_NANOS_FOR_THREADS;
        while (System.nanoTime() < deadline) {
            Thread left = null;
            for (Thread thread : Sleep.otherThreads()) {
                if (!thread.isDaemon() && !earlier.contains(thread)) left = thread;
            }
            if (left == null) return;
            TimeUnit.NANOSECONDS.timedJoin(left, deadline - System.nanoTime());
        }
    }

    private Object run(Map<?, ?> statement) throws ReflectiveOperationException {
        Map<?, ?> check = (Map<?, ?>) statement.get("check");
        if (check == null) return execute(statement);
        Map<String, Object> frame = Json.map("t", "checked");
        Object value = null;
        try {
            value = execute(statement);
            withValue(frame, value);
        } catch (InvocationTargetException wrapped) {
            frame.put("raised", Faults.thrown(wrapped.getCause()));
        }
        frame.put("inspected", inspect(check));
        Wire.sendFrame(frame);
        return value;
    }

    private Object execute(Map<?, ?> statement) throws ReflectiveOperationException {
        if (statement.containsKey("code")) {
            return runCode((String) statement.get("code"), (List<?>) statement.get("calls"));
        }
        String target = (String) statement.get("target");
        Object value = statement.containsKey("callee")
            ? call((String) statement.get("callee"), (List<?>) statement.get("args"))
            : evaluate(statement);
        if (target != null && target.contains(".")) names.assign(target, value);
        else if (target != null) names.own.put(target, value);
        return value;
    }

    /** Runs the class that ../case-code.ts has made of a case's code, which calls methods with these names. */
    private static Object runCode(String type, List<?> calls) throws ReflectiveOperationException {
        Object at = null;
        for (Object name : calls) {
            for (Object owner : Program.SOURCES.keySet()) {
                for (Method method : Names.methodsOf(Program.load((String) owner), (String) name)) {
                    if (at == null) at = Places.of(method);
                }
            }
        }
        if (at != null) Wire.send("t", "definition", "at", at);
        return Names.methodsOf(Program.load(type), "run").get(0).invoke(null);
    }

    private Object evaluate(Map<?, ?> argument) throws ReflectiveOperationException {
        return argument.containsKey("name")
            ? names.need((String) argument.get("name"))
            : new Literal(argument.get("value"));
    }

    private Object call(String name, List<?> written) throws ReflectiveOperationException {
        List<Object> args = new ArrayList<>();
        for (Object argument : written) args.add(evaluate((Map<?, ?>) argument));
        Object holder = names.holderOf(name);
        List<? extends Executable> candidates =
            holder == Names.ABSENT || holder == null
                ? List.of()
                : Names.methodsOf(Names.classOf(holder), Names.last(name));
        if (candidates.isEmpty() && BuiltIns.has(name, args.size())) return BuiltIns.call(name, args);
        if (candidates.isEmpty()) candidates = constructorsOf(Names.classNamed(name));
        if (candidates.isEmpty()) throw names.missing(name);

        Executable callee = Overloads.choose(name, candidates, args);
        Object at = Places.of(callee);
        if (at != null) Wire.send("t", "definition", "at", at);
        if (callee instanceof Constructor) {
            if (Modifier.isAbstract(callee.getDeclaringClass().getModifiers())) throw Faults.misdeclared(
                callee,
                name + " must not be abstract"
            );
            return ((Constructor<?>) callee).newInstance(Overloads.values(callee, args));
        }
        Object receiver = Names.receiver(holder, callee.getModifiers());
        if (receiver == Names.ABSENT) throw Faults.misdeclared(callee, name + " must be static");
        return ((Method) callee).invoke(receiver, Overloads.values(callee, args));
    }

    private static List<Constructor<?>> constructorsOf(Class<?> type) {
        List<Constructor<?>> found = new ArrayList<>();
        if (type != null) for (Constructor<?> constructor : type.getDeclaredConstructors())
            if (constructor.trySetAccessible()) found.add(constructor);
        return found;
    }

    private Map<String, Object> inspect(Map<?, ?> order) throws ReflectiveOperationException {
        Map<String, Object> inspected = Json.map();
        for (Object name : (List<?>) order.get("inspect")) {
            Object value = names.find((String) name);
            if (value != Names.ABSENT) inspected.put((String) name, ToWire.of(value));
        }
        return inspected;
    }

    private static Map<String, Object> withValue(Map<String, Object> frame, Object value) {
        frame.put("value", ToWire.of(value));
        return frame;
    }
}
