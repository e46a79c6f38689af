package dev.plaudit.internal.persistence.installation;

import dev.plaudit.config.Types;
import dev.plaudit.internal.runtime.Digests;
import dev.plaudit.internal.runtime.status.FailureKind;
import dev.plaudit.internal.runtime.status.NodeState;
import dev.plaudit.internal.runtime.status.StoreException;
import io.vertx.core.json.JsonObject;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Holds this node's {@code types} against those of the other running nodes. */
final class TypesComparison {
    /** A digest of each type's settings, by its name. */
    private final JsonObject own = new JsonObject();

    private final NodeState node;

    TypesComparison(Types types, NodeState node) {
        this.node = node;
        types.declared().forEach((name, type) -> own.put(name, Digests.alias(type.toString())));
    }

    /** What {@link #compare} takes from each node. */
    String encoded() {
        return own.encode();
    }

    /** Reports any difference. Answers whether some node lacks one of this node's types. */
    boolean compare(List<String> running) {
        List<JsonObject> others = running.stream().map(JsonObject::new).toList();
        Set<String> differing = new TreeSet<>();
        for (JsonObject other : others) {
            Stream.concat(own.fieldNames().stream(), other.fieldNames().stream())
                    .filter(name -> !Objects.equals(own.getString(name), other.getString(name)))
                    .forEach(differing::add);
        }
        node.missingTypes()
                .set(differing.stream().filter(name -> !own.containsKey(name)).collect(Collectors.toSet()));
        if (differing.isEmpty()) {
            node.failures().clear("settings", FailureKind.REFUSING);
        } else {
            node.failures()
                    .report(
                            "settings",
                            new StoreException(
                                    FailureKind.REFUSING,
                                    "the running nodes differ in these types: " + String.join(", ", differing)
                                            + ". Give all nodes the same settings."));
        }
        return others.stream().anyMatch(other -> !other.fieldNames().containsAll(own.fieldNames()));
    }
}
