package stepgrade;

import java.io.File;

/** Lets a program that was written on Windows find its files. */
public final class FileNames {

    private FileNames() {}

    /** The name as it is, unless it would only lead to a file with backslashes, or in another case of letters. */
    public static String asOnWindows(String name) {
        if (name == null || name.isEmpty() || new File(name).isAbsolute() || new File(name).exists()) return name;
        String[] parts = name.replace('\\', '/').split("/");
        File folder = new File(".");
        for (int index = 0; index < parts.length; index++) {
            if (!new File(folder, parts[index]).exists()) {
                String found = inAnyCase(folder, parts[index]);
                // The last part may be a file that is yet to be written.
                if (found == null && index < parts.length - 1) return name;
                if (found != null) parts[index] = found;
            }
            folder = new File(folder, parts[index]);
        }
        String meant = String.join("/", parts);
        if (parts.length == 0 || new File(meant).equals(new File(name))) return name;
        Wire.send("t", "note", "code", "windows-name", "detail", name, "at", Places.here());
        return meant;
    }

    private static String inAnyCase(File folder, String name) {
        String[] entries = folder.list();
        if (entries != null) for (String entry : entries) if (entry.equalsIgnoreCase(name)) return entry;
        return null;
    }
}
