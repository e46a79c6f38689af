package dev.plaudit.internal.persistence.mirror;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.plaudit.config.Types;
import dev.plaudit.internal.mysql.MirrorRows;
import dev.plaudit.internal.types.TypeCatalog;
import dev.plaudit.internal.types.TypeRules;
import dev.plaudit.internal.value.Tally;
import dev.plaudit.model.Resource;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;

/** A type that has a mirror. */
public record MirroredType(String type, Types.Mirror table, TypeRules rules) {

    /** In the order of their names. */
    public static List<MirroredType> all(Types types) {
        TypeCatalog catalog = new TypeCatalog(types);
        List<MirroredType> all = new ArrayList<>();
        new TreeMap<>(types.declared()).forEach((name, type) -> {
            if (type.mirror() != null) {
                all.add(new MirroredType(name, type.mirror(), catalog.of(name)));
            }
        });
        return all;
    }

    /** One for each of {@link MirrorRows#columns}. */
    List<String> values(Resource resource, Tally tally) {
        String count = Long.toString(tally.count());
        return table.scoreColumn() == null
                ? List.of(count)
                : List.of(count, Long.toString(rules.summary(resource, tally).score()));
    }

    /** Differs whenever the settings ask for other values or other rows. */
    String fingerprint() {
        Object weights = table.scoreColumn() == null ? "" : new TreeMap<>(rules.weights());
        return UUID.nameUUIDFromBytes((table + " " + weights).getBytes(UTF_8)).toString();
    }
}
