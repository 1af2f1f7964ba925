package stepgrade.build;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.Trees;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import stepgrade.Json;

/** The JDK's compiler, which stays warm from one try to the next. */
final class Javac {

    /** Joining strings the modern way costs every run a long start. */
    private static final List<String> OPTIONS = List.of(
        "-XDstringConcat=inline",
        "-g",
        "-proc:none",
        "-nowarn",
        "-Xprefer:source"
    );

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = compiler.getStandardFileManager(
        null,
        Locale.ROOT,
        StandardCharsets.UTF_8
    );
    /** For each compilation: the folder of its classes, the sources that it read, what it said, and whether it worked. */
    final List<Map<String, Object>> tries = new ArrayList<>();

    Javac(List<File> classPath) throws IOException {
        files.setLocation(StandardLocation.CLASS_PATH, classPath);
    }

    void parse(List<Source> sources) throws IOException {
        if (sources.isEmpty()) return;
        JavacTask task = (JavacTask) compiler.getTask(new StringWriter(), files, null, OPTIONS, null, sources);
        int index = 0;
        for (CompilationUnitTree unit : task.parse())
            sources.get(index++).learn(unit, Trees.instance(task).getSourcePositions());
    }

    /** Compiles `roots`, and those of the classes in `homes` that they turn out to need. */
    boolean compile(Collection<Source> roots, Map<String, Source> homes) throws IOException {
        String folder = ".stepgrade/try-" + tries.size();
        new File(folder).mkdirs();
        files.setLocation(StandardLocation.CLASS_OUTPUT, List.of(new File(folder)));
        StringWriter output = new StringWriter();
        List<String> read = new ArrayList<>();
        JavacTask task = (JavacTask) compiler.getTask(
            output,
            homes.isEmpty() ? files : new SourcePath(files, homes),
            null,
            OPTIONS,
            null,
            roots
        );
        task.setLocale(Locale.ROOT);
        task.addTaskListener(
            new TaskListener() {
                @Override
                public void started(TaskEvent event) {
                    if (event.getKind() == TaskEvent.Kind.PARSE) read.add(event.getSourceFile().getName());
                }
            }
        );
        boolean worked = task.call();
        tries.add(Json.map("folder", folder, "read", read, "output", output.toString(), "worked", worked));
        return worked;
    }
}
