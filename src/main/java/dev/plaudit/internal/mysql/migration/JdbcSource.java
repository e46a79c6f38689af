package dev.plaudit.internal.mysql.migration;

import dev.plaudit.config.ClientCertificate;
import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.connection.Galera;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.impl.KeyStoreHelper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.MariaDbDataSource;

/** The blocking connections that the migrations use. */
final class JdbcSource implements AutoCloseable {
    private final MySqlSettings settings;

    /** The driver takes a client certificate only as a key store in a file. Only its owner can read it. */
    private final @Nullable Path keyStore;

    JdbcSource(MySqlSettings settings) {
        this.settings = settings;
        this.keyStore = settings.clientCertificate() == null ? null : writeKeyStore(settings.clientCertificate());
    }

    /** @param timeout for each answer. By default the driver waits for ever on a connection that has gone silent. */
    DataSource dataSource(boolean isGalera, Duration timeout) throws SQLException {
        MariaDbDataSource source = new MariaDbDataSource(url() + "&socketTimeout=" + timeout.toMillis()
                + (isGalera ? "&sessionVariables=" + Galera.CAUSAL_READS.replace(" ", "") : ""));
        source.setUser(settings.server().user());
        source.setPassword(settings.server().password().reveal());
        return source;
    }

    @Override
    public void close() {
        try {
            if (keyStore != null) {
                Files.delete(keyStore);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private String url() {
        String mode = switch (settings.sslMode()) {
            case DISABLED -> "disable&allowPublicKeyRetrieval=true";
            case REQUIRED -> "trust";
            case VERIFY_CA -> "verify-ca";
            case VERIFY_IDENTITY -> "verify-full";
        };
        return "jdbc:mariadb://" + settings.server().address() + "/"
                + settings.server().database()
                + "?connectTimeout=5000&sslMode=" + mode
                + (settings.caFile() == null ? "" : "&serverSslCert=" + settings.caFile())
                + (keyStore == null
                        ? ""
                        : "&keyStore=" + keyStore + "&keyStorePassword=" + KeyStoreHelper.DUMMY_PASSWORD);
    }

    private static Path writeKeyStore(ClientCertificate certificate) {
        try {
            KeyStore store = KeyStoreHelper.loadKeyCert(read(certificate.keyFile()), read(certificate.certFile()));
            Path file = Files.createTempFile("plaudit-", ".p12");
            try (OutputStream out = Files.newOutputStream(file)) {
                store.store(out, KeyStoreHelper.DUMMY_PASSWORD.toCharArray());
            }
            return file;
        } catch (Exception failure) {
            throw new SettingsException("mysql.certFile and mysql.keyFile cannot be used: " + failure);
        }
    }

    private static List<Buffer> read(String file) throws IOException {
        return List.of(Buffer.buffer(Files.readAllBytes(Path.of(file))));
    }
}
