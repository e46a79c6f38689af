package dev.plaudit;

import dev.plaudit.model.Resource;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Objects;
import java.util.stream.Stream;

/** What a program in another package can see of a type, as one line for each signature. */
final class ApiSignatures {
    private ApiSignatures() {}

    static boolean isVisible(Class<?> type) {
        return isVisible(type.getModifiers())
                && (type.getEnclosingClass() == null || isVisible(type.getEnclosingClass()));
    }

    /** The line that says that the type is offered. */
    static String declaration(Class<?> type) {
        return type.getName() + ": " + type.toGenericString().replace(" " + type.getName(), "");
    }

    static Stream<String> of(Class<?> type) {
        Stream<String> supertypes = Stream.concat(
                        Stream.of(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(Objects::nonNull)
                .map(supertype -> "is a " + supertype.getTypeName());
        Stream<String> members = Stream.of(
                        visible(type.getDeclaredConstructors())
                                .filter(constructor -> isBuiltByPrograms(type))
                                .map(Constructor::toGenericString),
                        visible(type.getDeclaredMethods()).map(Method::toGenericString),
                        visible(type.getDeclaredFields()).map(field -> field.toGenericString() + constantValue(field)))
                .flatMap(lines -> lines);
        return Stream.concat(
                Stream.of(declaration(type)),
                Stream.concat(supertypes, members)
                        .map(line -> line.replace(type.getName() + ".", "").replace("java.lang.", ""))
                        .map(line -> line.replaceAll("\\b(final|synchronized) ", ""))
                        .filter(line -> !line.matches(".* (equals\\(Object|hashCode\\(|toString\\()\\)|is a Object"))
                        .map(line -> type.getName() + ": " + line)
                        .sorted());
    }

    /** The compiler copies a constant into the calling program, so its value is part of its signature. */
    private static String constantValue(Field field) {
        boolean constant = Modifier.isStatic(field.getModifiers())
                && (field.getType().isPrimitive() || field.getType() == String.class);
        try {
            return constant ? " = " + field.get(null) : "";
        } catch (IllegalAccessException failure) {
            throw new LinkageError(field.toString(), failure);
        }
    }

    private static <M extends Member> Stream<M> visible(M[] members) {
        return Stream.of(members).filter(member -> isVisible(member.getModifiers()) && !member.isSynthetic());
    }

    private static boolean isVisible(int modifiers) {
        return Modifier.isPublic(modifiers) || Modifier.isProtected(modifiers);
    }

    /** Programs read the records, which may gain components. Only a Resource is theirs to build. */
    private static boolean isBuiltByPrograms(Class<?> type) {
        return !type.isRecord() || type == Resource.class;
    }
}
