package dev.plaudit.internal.http.assets;

import static java.util.stream.Collectors.joining;

import dev.plaudit.internal.runtime.ClasspathResources;
import io.vertx.core.json.Json;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins JavaScript modules into one classic script, so that a page needs one request and the project no JavaScript
 * build. It works on lines and does not parse. The modules therefore keep to three rules:
 *
 * <ul>
 *   <li>An import is one line, renames nothing, and names a module or a style sheet in the same folder.
 *   <li>No two modules declare the same top-level name, since they come to share one scope.
 *   <li>No string spans lines, since indentation and comment lines are dropped.
 * </ul>
 */
final class Bundle {
    private static final Pattern MODULE = Pattern.compile("import \\{[\\w, ]+} from \"\\./([\\w-]+\\.js)\";");
    private static final Pattern SHEET = Pattern.compile("import (\\w+) from \"\\./([\\w-]+\\.css)\" with .*");
    private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*.*?\\*/ ?|(?m:^ *//[^\\n]*)");

    private final String folder;
    private final Set<String> included = new HashSet<>();
    private final StringBuilder script = new StringBuilder();

    private Bundle(String folder) {
        this.folder = folder;
    }

    static String of(String folder, String entry) {
        Bundle bundle = new Bundle(folder);
        bundle.include(entry);
        return "(() => {\n\"use strict\";\n" + bundle.script + "})();\n";
    }

    /** Imports stand first in a module, so what it needs is written before it. */
    private void include(String name) {
        if (included.add(name)) {
            String code = COMMENT.matcher(read(name)).replaceAll("");
            code.lines().map(String::strip).filter(line -> !line.isEmpty()).forEach(this::add);
        }
    }

    private void add(String line) {
        Matcher module = MODULE.matcher(line);
        Matcher sheet = SHEET.matcher(line);
        if (module.matches()) {
            include(module.group(1));
        } else if (sheet.matches()) {
            String css = read(sheet.group(2)).lines().map(String::strip).collect(joining(" "));
            script.append("const %s = %s;\n".formatted(sheet.group(1), Json.encode(css)));
        } else {
            script.append(line.replaceFirst("^export ", "")).append('\n');
        }
    }

    private String read(String name) {
        return ClasspathResources.text(Bundle.class, folder + name);
    }
}
