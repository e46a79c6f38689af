package dev.plaudit.internal.types;

import dev.plaudit.config.Types;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Resource;
import dev.plaudit.model.Summary;
import java.util.HashMap;
import java.util.Map;

/** The {@link TypeRules} of every type, declared or not. Safe for any thread. */
public final class TypeCatalog {
    private final Map<String, TypeRules> declared = new HashMap<>();
    private final TypeRules undeclared;

    public TypeCatalog(Types types) {
        types.declared().forEach((name, type) -> declared.put(name, new TypeRules(type)));
        undeclared = new TypeRules(types.get(""));
    }

    public TypeRules of(String type) {
        return declared.getOrDefault(type, undeclared);
    }

    public Summary summary(Resource resource, Tally tally) {
        return of(resource.type()).summary(resource, tally);
    }
}
