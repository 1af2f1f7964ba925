package stepgrade;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the compact JSON that the harness writes, and writes maps, lists and plain values. */
public final class Json {

    private final String text;
    private int at;

    private Json(String text) {
        this.text = text;
    }

    public static Object parse(String text) {
        return new Json(text).value();
    }

    /** A map of the given keys and values, without those that are null. */
    public static Map<String, Object> map(Object... pairs) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int index = 0; index < pairs.length; index += 2) {
            if (pairs[index + 1] != null) map.put((String) pairs[index], pairs[index + 1]);
        }
        return map;
    }

    public static String write(Object value) {
        List<String> parts = new ArrayList<>();
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                parts.add(write(entry.getKey()) + ":" + write(entry.getValue()));
            }
            return "{" + String.join(",", parts) + "}";
        }
        if (value instanceof List) {
            for (Object item : (List<?>) value) parts.add(write(item));
            return "[" + String.join(",", parts) + "]";
        }
        if (!(value instanceof String)) return String.valueOf(value);
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : ((String) value).toCharArray()) {
            if (letter >= ' ' && letter <= '~' && letter != '"' && letter != '\\') quoted.append(letter);
            else quoted.append("\\u").append(Integer.toHexString(0x10000 | letter).substring(1));
        }
        return quoted.append('"').toString();
    }

    private boolean accept(String word) {
        if (!text.startsWith(word, at)) return false;
        at += word.length();
        return true;
    }

    private Object value() {
        if (accept("null")) return null;
        if (accept("true")) return true;
        if (accept("false")) return false;
        if (accept("\"")) return string();
        if (accept("[")) {
            List<Object> items = new ArrayList<>();
            for (; !accept("]"); accept(",")) items.add(value());
            return items;
        }
        if (accept("{")) {
            Map<Object, Object> map = new LinkedHashMap<>();
            for (; !accept("}"); accept(",")) {
                Object key = value();
                accept(":");
                map.put(key, value());
            }
            return map;
        }
        int start = at;
        while (at < text.length() && ",]}".indexOf(text.charAt(at)) < 0) at++;
        double number = Double.parseDouble(text.substring(start, at));
        if (number == (int) number) return (int) number;
        return number == (long) number && Math.abs(number) < 0x1p53 ? (Object) (long) number : (Object) number;
    }

    private String string() {
        StringBuilder result = new StringBuilder();
        while (!accept("\"")) {
            if (accept("\\u")) {
                at += 4;
                result.append((char) Integer.parseInt(text.substring(at - 4, at), 16));
            } else if (accept("\\")) {
                result.append("\b\f\n\r\t\"\\/".charAt("bfnrt\"\\/".indexOf(text.charAt(at++))));
            } else {
                result.append(text.charAt(at++));
            }
        }
        return result.toString();
    }
}
