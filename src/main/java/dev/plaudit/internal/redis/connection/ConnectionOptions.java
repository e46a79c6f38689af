package dev.plaudit.internal.redis.connection;

import dev.plaudit.config.ClientCertificate;
import dev.plaudit.config.RedisSettings;
import dev.plaudit.config.Server;
import io.vertx.core.net.NetClientOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.tracing.TracingPolicy;
import io.vertx.redis.client.ProtocolVersion;
import io.vertx.redis.client.RedisOptions;
import java.util.Optional;

/** The address, the login and the TLS of a connection to one server. */
final class ConnectionOptions {
    private ConnectionOptions() {}

    static RedisOptions of(Server server, RedisSettings settings, PipelinedConnection.Role role) {
        boolean isSentinel = role == PipelinedConnection.Role.SENTINEL;
        String database = isSentinel || server.database().isEmpty() ? "" : "/" + server.database();
        RedisOptions options = new RedisOptions()
                .setConnectionString(server.scheme() + "://" + server.address() + database)
                .setPreferredProtocolVersion(ProtocolVersion.RESP2)
                // The client would put each command in the trace of the request that opened the connection.
                .setTracingPolicy(TracingPolicy.IGNORE);
        RedisSettings.Login login = isSentinel && settings.sentinelLogin() != null
                ? settings.sentinelLogin()
                : new RedisSettings.Login(server.user(), server.password());
        if (!login.password().reveal().isEmpty()) {
            options.setUser(login.user().isEmpty() ? "default" : login.user())
                    .setPassword(login.password().reveal());
        }
        setTls(options.getNetClientOptions(), server, settings);
        return options;
    }

    private static void setTls(NetClientOptions tls, Server server, RedisSettings settings) {
        tls.setHostnameVerificationAlgorithm("HTTPS");
        if (settings.caFile() != null) {
            tls.setTrustOptions(new PemTrustOptions().addCertPath(settings.caFile()));
        }
        ClientCertificate certificate = settings.clientCertificate();
        if (certificate != null) {
            tls.setKeyCertOptions(
                    new PemKeyCertOptions().setCertPath(certificate.certFile()).setKeyPath(certificate.keyFile()));
        }
        otherName(server, settings).ifPresent(name -> tls.setSslEngineOptions(new ServerNameEngine(name)));
    }

    /** Sentinels and cluster nodes name servers by their addresses, which certificates seldom list. */
    private static Optional<String> otherName(Server server, RedisSettings settings) {
        if (settings.tlsServerName() != null) {
            return Optional.of(settings.tlsServerName());
        }
        return server.hasDnsName() || settings.servers().contains(server)
                ? Optional.empty()
                : settings.servers().stream()
                        .filter(Server::hasDnsName)
                        .map(Server::host)
                        .findFirst();
    }
}
