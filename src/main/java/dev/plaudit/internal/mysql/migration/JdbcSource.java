package dev.plaudit.internal.mysql.migration;

import dev.plaudit.config.ClientCertificate;
import dev.plaudit.config.MySqlSettings;
import dev.plaudit.config.SettingsException;
import dev.plaudit.internal.mysql.connection.Galera;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.sql.SQLException;
import java.time.Duration;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.X509KeyManager;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.MariaDbDataSource;

/** The blocking connections that the migrations use. */
final class JdbcSource implements AutoCloseable {
    /** The file's permissions protect the key. */
    private static final String KEY_STORE_PASSWORD = "not-a-secret";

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
                + (keyStore == null ? "" : "&keyStore=" + keyStore + "&keyStorePassword=" + KEY_STORE_PASSWORD);
    }

    private static Path writeKeyStore(ClientCertificate certificate) {
        try {
            KeyStore store = asKeyStore(certificate);
            Path file = Files.createTempFile("plaudit-", ".p12");
            try (OutputStream out = Files.newOutputStream(file)) {
                store.store(out, KEY_STORE_PASSWORD.toCharArray());
            }
            return file;
        } catch (Exception failure) {
            throw new SettingsException("mysql.certFile and mysql.keyFile cannot be used: " + failure);
        }
    }

    /** Reads the PEM files as the pools' driver does. That takes a Vert.x only if it is given paths. */
    private static KeyStore asKeyStore(ClientCertificate certificate) throws Exception {
        KeyManagerFactory pem = new PemKeyCertOptions()
                .setKeyValue(read(certificate.keyFile()))
                .setCertValue(read(certificate.certFile()))
                .getKeyManagerFactory(null);
        X509KeyManager keys = (X509KeyManager) pem.getKeyManagers()[0];
        String alias = keys.chooseClientAlias(new String[] {"RSA", "EC", "EdDSA"}, null, null);
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setKeyEntry(
                alias, keys.getPrivateKey(alias), KEY_STORE_PASSWORD.toCharArray(), keys.getCertificateChain(alias));
        return store;
    }

    private static Buffer read(String file) throws IOException {
        return Buffer.buffer(Files.readAllBytes(Path.of(file)));
    }
}
