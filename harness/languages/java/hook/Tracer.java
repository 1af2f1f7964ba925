package stepgrade;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What the code that ../classes/tracing.ts puts into a class calls. See core/model/trace.ts.
 * Each site is JSON, with the `names` of the values that were just shown, of which the first `own` are local.
 */
public final class Tracer {

    private static final Map<?, ?> ORDER = (Map<?, ?>) Program.JOB.get("trace");
    private static final int FIRST = (Integer) ORDER.get("first");
    private static final int RESUME = (Integer) ORDER.get("resume");
    private static final int MOST = (Integer) ORDER.get("most");
    private static final int LONGEST_MESSAGE = 1000;

    private static final Map<String, Map<?, ?>> SITES = new HashMap<>();
    private static final List<Call> OPEN = new ArrayList<>();
    /** By file and line. */
    private static final Map<Object, Map<Object, int[]>> SKIPPED = new LinkedHashMap<>();
    private static boolean isOn = !Program.JOB.containsKey("call") && !Program.JOB.containsKey("suite");
    private static boolean isTelling = FIRST > 0;
    private static int lines;
    private static int calls;

    private Tracer() {}

    /** Variables as they were shown at one site. */
    private static final class Variables {

        final Map<?, ?> site;
        final List<?> names;
        final List<Object> values;

        Variables(String json) {
            if (!SITES.containsKey(json)) SITES.put(json, (Map<?, ?>) Json.parse(json));
            site = SITES.get(json);
            names = (List<?>) site.get("names");
            values = Shown.take(names.size() + (givesValue() ? 1 : 0));
        }

        /** Then that comes first. */
        boolean givesValue() {
            return site.containsKey("result") && !site.get("result").equals("V");
        }

        void addTo(Map<Object, Map<String, Object>> all) {
            for (int index = 0; index < names.size(); index++) {
                List<?> name = (List<?>) names.get(index);
                Map<String, Object> seen = Viewer.see(values.get(index + (givesValue() ? 1 : 0)), (String) name.get(1));
                if (index >= (Integer) site.get("own")) seen.put("outer", true);
                if (!seen.get("type").equals("function")) all.put(name.get(0), seen);
            }
        }
    }

    /** One call of a method. */
    private static final class Call {

        final Map<?, ?> site;
        final int number = calls++;
        Object line;
        boolean isRunning;
        /** From the start of the running line, and from the head of its loop if it has passed that. */
        Variables latest;
        Variables atHead;
        Map<Object, Map<String, Object>> told = Map.of();

        Call(Variables arguments) {
            site = arguments.site;
            line = site.get("line");
            latest = arguments;
        }
    }

    /** Loading is over, or the last test of a suite begins. */
    static void start() {
        isOn = true;
    }

    static void sendSkipped() {
        if (!Shown.isFollowed()) return;
        for (Map.Entry<Object, Map<Object, int[]>> file : SKIPPED.entrySet()) {
            List<Object> counts = new ArrayList<>();
            for (Map.Entry<Object, int[]> line : file.getValue().entrySet()) counts.add(List.of(line.getKey(), line.getValue()[0]));
            Wire.send("t", "skipped", "file", file.getKey(), "counts", counts);
        }
        SKIPPED.clear();
    }

    private static Call current() {
        return Shown.isFollowed() && !OPEN.isEmpty() ? OPEN.get(OPEN.size() - 1) : null;
    }

    public static void begins(String site) {
        if (!Shown.isFollowed()) return;
        Call call = new Call(new Variables(site));
        OPEN.add(call);
        if (call.site.containsKey("function")) tell("call", call);
    }

    public static void line(String site) {
        Call call = current();
        if (call == null) return;
        call.latest = new Variables(site);
        if (!isOn) return;
        if (lines >= MOST) {
            sendSkipped();
            Wire.send("t", "cut");
            Runtime.getRuntime().halt(0);
        }
        isTelling = lines < FIRST || lines >= RESUME;
        lines++;
        call.line = call.latest.site.get("line");
        if (isTelling) tell("line", call);
        else count(call.site.get("file"), call.line);
        call.atHead = null;
        call.isRunning = true;
    }

    private static void count(Object file, Object line) {
        if (!SKIPPED.containsKey(file)) SKIPPED.put(file, new LinkedHashMap<>());
        SKIPPED.get(file).putIfAbsent(line, new int[1]);
        SKIPPED.get(file).get(line)[0]++;
    }

    public static void sees(String site) {
        Call call = current();
        if (call != null) call.latest = call.atHead = new Variables(site);
    }

    public static void returns(String site) {
        Call call = current();
        if (call == null) return;
        Variables last = new Variables(site);
        call.latest = last;
        Object event = call.site.containsKey("function") ? last.site.get("event") : "ran";
        boolean gives = last.givesValue() && isTelling;
        tell(event, call, "value", gives ? Viewer.see(last.values.get(0), (String) last.site.get("result")) : null);
        leave();
    }

    /** The method is about to catch it. */
    public static void catches(Throwable error) {
        Call call = current();
        if (call == null || !call.isRunning) return;
        call.isRunning = false;
        if (!isTelling) return;
        String message = messageOf(error);
        message = message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
        tell("throw", call, "thrown", Json.map("error", Names.shortName(error.getClass().getName()), "message", message));
    }

    public static void fails(Throwable error) {
        if (current() == null) return;
        catches(error);
        leave();
    }

    private static String messageOf(Throwable error) {
        try {
            boolean isOwn = Program.owns(error.getClass().getMethod("getMessage").getDeclaringClass());
            return isOwn || error.getMessage() == null ? "" : error.getMessage();
        } catch (NoSuchMethodException impossible) {
            return "";
        }
    }

    private static void leave() {
        OPEN.remove(OPEN.size() - 1);
        if (OPEN.isEmpty()) sendSkipped();
    }

    private static void tell(Object event, Call call, Object... more) {
        if (!isOn || !isTelling) return;
        sendSkipped();
        Map<Object, Map<String, Object>> now = new LinkedHashMap<>();
        if (call.atHead != null) call.atHead.addTo(now);
        call.latest.addTo(now);
        Map<Object, Object> set = new LinkedHashMap<>();
        for (Object name : now.keySet()) if (!now.get(name).equals(call.told.get(name))) set.put(name, now.get(name));
        List<Object> unset = new ArrayList<>(call.told.keySet());
        unset.removeAll(now.keySet());
        Map<String, Object> frame = Json.map("t", "step", "event", event, "line", call.line, "call", call.number);
        frame.putAll(Json.map("file", call.site.get("file"), "function", call.site.get("function"), "depth", OPEN.size() - 1));
        frame.putAll(Json.map("set", set.isEmpty() ? null : set, "unset", unset.isEmpty() ? null : unset));
        frame.putAll(Json.map(more));
        Wire.sendFrame(frame);
        call.told = now;
    }
}
