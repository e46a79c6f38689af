package dev.plaudit.config;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * @param members {@code host:port} of the nodes; a DNS name stands for every address it has
 * @param host this node's address as the others reach it
 * @param busPort the clustered event bus's own port; 0 takes any free one
 */
public record ClusterSettings(
        List<String> members, @Nullable String host, int port, int busPort) {

    static ClusterSettings from(SettingsReader source) {
        List<String> members = source.list("cluster.members");
        if (!members.stream().allMatch(member -> member.matches("([\\w.-]+|\\[[0-9a-fA-F:]+])(:\\d{1,5})?"))) {
            throw SettingsReader.bad("cluster.members", "must be a list of host:port");
        }
        return new ClusterSettings(
                members,
                source.text("cluster.host"),
                source.number("cluster.port", 5701, 1, 65_535),
                source.number("cluster.busPort", 0, 0, 65_535));
    }

    public boolean isEnabled() {
        return !members.isEmpty();
    }
}
