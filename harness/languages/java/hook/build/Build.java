package stepgrade.build;

import static java.util.stream.Collectors.toList;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import stepgrade.Json;

/** Compiles a submission. Its two arguments name the files of the request and the answer, which survey.ts describes. */
public final class Build {

    private final Map<?, ?> request;
    private final List<Source> sources = new ArrayList<>();
    private final Javac javac;

    private Build(Map<?, ?> request) throws IOException {
        this.request = request;
        for (String path : texts("sources")) sources.add(new Source(path, texts("provided").contains(path)));
        javac = new Javac(texts("classPath").stream().map(File::new).collect(toList()));
    }

    public static void main(String[] args) throws IOException {
        Map<?, ?> request = (Map<?, ?>) Json.parse(Files.readString(Path.of(args[0])));
        Files.writeString(Path.of(args[1]), Json.write(new Build(request).answer()));
    }

    private Map<String, Object> answer() throws IOException {
        javac.parse(sources);
        List<Source> mains = where(source -> texts("mains").contains(source.path));
        if (mains.stream().anyMatch(source -> source.declaresMain)) mains.removeIf(source -> !source.declaresMain);
        else if (!mains.isEmpty()) mains = where(source -> source.path.equals(texts("mains").get(0)));
        if (mains.size() == 1) compile(mains.get(0));

        List<Object> found = new ArrayList<>();
        for (Source source : sources) {
            found.add(
                Json.map(
                    "path",
                    source.path,
                    "classes",
                    source.classes,
                    "lines",
                    source.lines,
                    "declaresMain",
                    source.declaresMain,
                    "importsJUnit",
                    source.importsJUnit
                )
            );
        }
        return Json.map(
            "sources",
            found,
            "mains",
            mains.stream().map(Source::getName).collect(toList()),
            "tries",
            javac.tries
        );
    }

    /** Tries all the sources. If that fails, javac decides which are needed, as the fault may lie in a scratch file. */
    private void compile(Source main) throws IOException {
        Map<String, Source> homes = homes(main);
        Set<Source> roots = new LinkedHashSet<>(List.of(main));
        roots.addAll(where(source -> texts("listed").contains(source.path)));
        if (!main.declaresMain) roots.addAll(
            where(source -> source.provided && source.declaresMain && !source.importsJUnit)
        );
        homes.forEach((name, home) -> {
            if (texts("named").contains(Source.simpleName(name))) roots.add(home);
        });
        // The course's class wins over a student's copy, wherever that lies.
        for (Source root : List.copyOf(roots)) {
            if (
                root.provided ||
                root.classes.isEmpty() ||
                !root.classes.stream().allMatch(name -> homes.get(name).provided)
            ) continue;
            roots.remove(root);
            for (String name : root.classes) roots.add(homes.get(name));
        }

        Set<Source> all = new LinkedHashSet<>(roots);
        all.addAll(
            where(source -> !source.importsJUnit && source.classes.stream().allMatch(name -> homes.get(name) == source))
        );
        if (all.size() == roots.size() || !javac.compile(all, Map.of())) javac.compile(
            roots,
            roots.size() == sources.size() ? Map.of() : homes
        );
    }

    /** The file that counts for each class, where several declare it. */
    private Map<String, Source> homes(Source main) {
        Map<String, Source> homes = new LinkedHashMap<>();
        for (Source source : sources) {
            for (String name : source.classes) {
                Comparator<Source> merit = Comparator.<Source, Boolean>comparing(home -> home.provided)
                    .thenComparing(home -> home == main)
                    .thenComparing(home -> sharedFolders(home, main))
                    .thenComparing(home -> home.isNamedFor(name))
                    .thenComparing(home -> -home.path.length());
                homes.merge(name, source, (first, second) -> merit.compare(second, first) > 0 ? second : first);
            }
        }
        return homes;
    }

    private static int sharedFolders(Source one, Source other) {
        String[] parts = one.path.split("/");
        int differsAt = Arrays.mismatch(parts, other.path.split("/"));
        return differsAt < 0 ? parts.length : differsAt;
    }

    private List<Source> where(Predicate<Source> test) {
        return sources.stream().filter(test).collect(toList());
    }

    @SuppressWarnings("unchecked")
    private List<String> texts(String key) {
        return (List<String>) request.get(key);
    }
}
