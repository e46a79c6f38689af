package dev.plaudit.internal.tools.devserver.install;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ServerProductTest {
    @ParameterizedTest
    @CsvSource({
        "Redis server v=7.0.15 sha=00000000:0 malloc=jemalloc-5.3.0 bits=64, REDIS",
        "Valkey server v=9.1.0 sha=00000000:0 malloc=libc bits=64, REDIS",
        "Server v=7.2.5 sha=00000000:0 malloc=libc bits=64, REDIS",
        "/usr/sbin/mysqld  Ver 10.11.6-MariaDB-0+deb12u1 for debian-linux-gnu on x86_64 (Debian 12), MARIADB",
        "mariadbd  Ver 11.4.2-MariaDB for osx10.19 on arm64 (Homebrew), MARIADB",
        "/usr/sbin/mysqld  Ver 8.0.36-0ubuntu0.22.04.1 for Linux on x86_64 ((Ubuntu)), MYSQL",
        "mysqld  Ver 8.4.2 for Linux on x86_64 (conda-forge), MYSQL"
    })
    void isKnownByWhatItPrintsAndNotByItsFileName(String banner, ServerProduct product) {
        assertThat(ServerProduct.of(banner)).contains(product);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Redis server v=6.2.14 sha=00000000:0 malloc=libc bits=64",
                "mysqld  Ver 5.7.44 for Linux on x86_64",
                "mariadbd  Ver 10.6.21-MariaDB for Linux on x86_64",
                "mysqld  Ver 10.3.39-MariaDB for Linux on x86_64",
                "mysqld: error while loading shared libraries: libaio.so.1"
            })
    void anOldOrBrokenServerDoesNotCount(String banner) {
        assertThat(ServerProduct.of(banner)).isEmpty();
    }
}
