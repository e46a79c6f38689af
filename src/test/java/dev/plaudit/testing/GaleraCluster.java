package dev.plaudit.testing;

import dev.plaudit.internal.tools.devserver.MySqlServer;
import dev.plaudit.internal.tools.devserver.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Three MariaDB Galera nodes on loopback, from Debian's galera-4 and rsync. The first founds the cluster whenever it starts,
 * so it must not be restarted. It alone waits for the others' commits before a read, for the tests' own queries.
 */
public final class GaleraCluster {
    private static final String PROVIDER = "/usr/lib/galera/libgalera_smm.so";

    private GaleraCluster() {}

    public static List<MySqlServer> start() throws IOException {
        List<Integer> groupPorts = Stream.generate(Ports::free).limit(3).toList();
        String members = groupPorts.stream().map(port -> "127.0.0.1:" + port).collect(Collectors.joining(","));
        List<MySqlServer> nodes = new ArrayList<>();
        for (int groupPort : groupPorts) {
            List<String> options = new ArrayList<>(TestServers.QUICK_MYSQL);
            options.addAll(List.of(
                    "--binlog-format=ROW",
                    "--innodb-autoinc-lock-mode=2",
                    "--innodb-log-file-size=16M",
                    "--wsrep-on=ON",
                    "--wsrep-provider=" + PROVIDER,
                    "--wsrep-cluster-address=gcomm://" + members,
                    "--wsrep-node-address=127.0.0.1:" + groupPort,
                    "--wsrep-sst-method=rsync",
                    "--wsrep-sst-receive-address=127.0.0.1:" + Ports.free(),
                    "--wsrep-provider-options=gcache.size=32M;gmcast.listen_addr=tcp://127.0.0.1:%d;ist.recv_addr=127.0.0.1:%d"
                            .formatted(groupPort, Ports.free())));
            Path folder = TestServers.newFolder();
            if (nodes.isEmpty()) {
                options.addAll(List.of("--wsrep-new-cluster", "--wsrep-sync-wait=1"));
            } else {
                Files.writeString(folder.resolve("password"), nodes.get(0).password());
            }
            nodes.add(TestServers.started(new MySqlServer(folder, options.toArray(String[]::new))));
        }
        return nodes;
    }
}
