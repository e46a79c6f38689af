package dev.plaudit.internal.mysql.connection;

import dev.plaudit.config.ClientCertificate;
import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.Server;
import dev.plaudit.config.SettingsException;
import io.vertx.core.net.ClientSSLOptions;
import io.vertx.core.net.PemKeyCertOptions;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.mysqlclient.MySQLConnectOptions;
import io.vertx.mysqlclient.SslMode;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.TrustManagerFactory;

/** The address, the login and the TLS of the pools' connections. {@code JdbcSource} does the same for the migrations. */
final class DriverOptions {
    private DriverOptions() {}

    static MySQLConnectOptions forPool(MySqlSettings settings) {
        Server server = settings.server();
        MySQLConnectOptions options = new MySQLConnectOptions()
                .setHost(server.host())
                .setPort(server.port())
                .setUser(server.user())
                .setPassword(server.password().reveal())
                .setDatabase(server.database())
                .setCharset("utf8mb4")
                .setSslMode(SslMode.valueOf(settings.sslMode().name()))
                .setCachePreparedStatements(true)
                .setPreparedStatementCacheMaxSize(128)
                .setPreparedStatementCacheSqlLimit(64 * 1024);
        return settings.sslMode() == MySqlSettings.SslMode.DISABLED ? options : options.setSslOptions(tls(settings));
    }

    private static ClientSSLOptions tls(MySqlSettings settings) {
        ClientSSLOptions tls = new ClientSSLOptions()
                .setTrustAll(settings.sslMode() == MySqlSettings.SslMode.REQUIRED)
                .setHostnameVerificationAlgorithm(
                        settings.sslMode() == MySqlSettings.SslMode.VERIFY_IDENTITY ? "HTTPS" : "");
        if (settings.caFile() != null) {
            tls.setTrustOptions(new PemTrustOptions().addCertPath(settings.caFile()));
        } else if (settings.sslMode() == MySqlSettings.SslMode.VERIFY_CA) {
            // In the other modes the client falls back on these by itself.
            tls.setTrustOptions(JvmAuthorities.TRUST);
        }
        ClientCertificate certificate = settings.clientCertificate();
        if (certificate != null) {
            tls.setKeyCertOptions(
                    new PemKeyCertOptions().setCertPath(certificate.certFile()).setKeyPath(certificate.keyFile()));
        }
        return tls;
    }

    /** Read once, when a node first needs them as it starts. */
    private static final class JvmAuthorities {
        static final TrustOptions TRUST = load();

        private static TrustOptions load() {
            try {
                TrustManagerFactory factory =
                        TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
                factory.init((KeyStore) null);
                return TrustOptions.wrap(factory);
            } catch (GeneralSecurityException failure) {
                throw new SettingsException(
                        "mysql.caFile is not set, and the JVM's authorities cannot be read: " + failure);
            }
        }
    }
}
