package dev.plaudit.config;

import org.jspecify.annotations.Nullable;

/** The PEM files that a node shows to a server which asks for a client certificate. */
public record ClientCertificate(String certFile, String keyFile) {

    /** @param section {@code redis} or {@code mysql} */
    static @Nullable ClientCertificate from(SettingsReader source, String section) {
        String certFile = source.file(section + ".certFile");
        String keyFile = source.file(section + ".keyFile");
        if (certFile != null && keyFile != null) {
            return new ClientCertificate(certFile, keyFile);
        }
        if (certFile != null || keyFile != null) {
            throw SettingsReader.bad(section + ".certFile", "and " + section + ".keyFile must both be set, or neither");
        }
        return null;
    }
}
