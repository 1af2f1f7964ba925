package stepgrade.build;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Lets javac find a class in the file that declares it, whatever that file's name and folder. */
final class SourcePath extends ForwardingJavaFileManager<JavaFileManager> {

    private final Map<String, Source> homes;

    SourcePath(JavaFileManager files, Map<String, Source> homes) {
        super(files);
        this.homes = homes;
    }

    @Override
    public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    @Override
    public Iterable<JavaFileObject> list(
        Location location,
        String packageName,
        Set<JavaFileObject.Kind> kinds,
        boolean recurse
    ) throws IOException {
        if (location != StandardLocation.SOURCE_PATH) return super.list(location, packageName, kinds, recurse);
        List<JavaFileObject> found = new ArrayList<>();
        homes.forEach((name, source) -> {
            if (source.packageName.equals(packageName)) found.add(new Entry(name, source));
        });
        return found;
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof Source ? location == StandardLocation.SOURCE_PATH : super.contains(location, file);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Entry ? ((Entry) file).className : super.inferBinaryName(location, file);
    }

    /** One file may hold several classes, and javac wants an entry for each. */
    private static final class Entry extends Source {

        final String className;

        Entry(String className, Source source) {
            super(source.path, source.provided);
            this.className = className;
        }
    }
}
