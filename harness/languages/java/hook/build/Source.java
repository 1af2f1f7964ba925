package stepgrade.build;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.tools.SimpleJavaFileObject;

/** A source file, and what javac's parser found in it. */
class Source extends SimpleJavaFileObject {

    final String path;
    final boolean provided;
    /** The full names of its top-level classes. */
    final List<String> classes = new ArrayList<>();
    /** The line of each method, by "class.method/number of parameters". */
    final Map<String, Object> lines = new LinkedHashMap<>();
    String packageName = "";
    boolean declaresMain;
    boolean importsJUnit;

    Source(String path, boolean provided) {
        super(new File(path).toURI(), Kind.SOURCE);
        this.path = path;
        this.provided = provided;
    }

    void learn(CompilationUnitTree unit, SourcePositions positions) {
        if (unit.getPackageName() != null) packageName = unit.getPackageName().toString();
        importsJUnit = unit
            .getImports()
            .stream()
            .anyMatch(line -> line.toString().contains("junit."));
        for (Tree type : unit.getTypeDecls()) {
            if (!(type instanceof ClassTree)) continue;
            String name = (packageName.isEmpty() ? "" : packageName + ".") + ((ClassTree) type).getSimpleName();
            classes.add(name);
            learnMembers(name, (ClassTree) type, unit, positions);
        }
    }

    private void learnMembers(String owner, ClassTree type, CompilationUnitTree unit, SourcePositions positions) {
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree) {
                learnMembers(owner + "$" + ((ClassTree) member).getSimpleName(), (ClassTree) member, unit, positions);
            } else if (member instanceof MethodTree) {
                MethodTree method = (MethodTree) member;
                // An annotation may stand on the line before.
                long start = positions.getStartPosition(
                    unit,
                    method.getReturnType() == null ? method : method.getReturnType()
                );
                String key = owner + "." + method.getName() + "/" + method.getParameters().size();
                if (start >= 0) lines.putIfAbsent(key, unit.getLineMap().getLineNumber(start));
                declaresMain |= method.getName().contentEquals("main");
            }
        }
    }

    boolean isNamedFor(String className) {
        return ("/" + path).endsWith("/" + simpleName(className) + ".java");
    }

    static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }

    @Override
    public String getName() {
        return path;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
        return new String(Files.readAllBytes(Path.of(path)), StandardCharsets.UTF_8);
    }

    /** As under `java File.java`, a public class may lie in a file of any name: downloads get renamed. */
    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
        return kind == Kind.SOURCE && (!simpleName.endsWith("-info") || isNamedFor(simpleName));
    }
}
