package dev.plaudit.internal.tools.devserver.install;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The servers that Plaudit runs on. A file's name does not tell which: MariaDB also installs a {@code mysqld}. */
public enum ServerProduct {
    REDIS("Redis 7 or newer, or Valkey", "erver v=(\\d+)\\.(\\d+)", 7, 0),
    MARIADB("MariaDB 10.11 or newer", "Ver (\\d+)\\.(\\d+)\\S*-MariaDB", 10, 11),
    MYSQL("MySQL 8 or newer", "Ver (\\d+)\\.(\\d+)(?!\\S*-MariaDB)", 8, 0);

    private final String requirement;
    private final Pattern version;
    private final int major;
    private final int minor;

    ServerProduct(String requirement, String version, int major, int minor) {
        this.requirement = requirement;
        this.version = Pattern.compile(version);
        this.major = major;
        this.minor = minor;
    }

    /** Reads what a server prints for {@code --version}. Empty if it is too old, or something else. */
    static Optional<ServerProduct> of(String banner) {
        return Arrays.stream(values())
                .filter(product -> product.matches(banner))
                .findFirst();
    }

    String requirement() {
        return requirement;
    }

    public String folderName() {
        return name().toLowerCase(Locale.ROOT);
    }

    private boolean matches(String banner) {
        Matcher numbers = version.matcher(banner);
        if (!numbers.find()) {
            return false;
        }
        int foundMajor = Integer.parseInt(numbers.group(1));
        return foundMajor > major || (foundMajor == major && Integer.parseInt(numbers.group(2)) >= minor);
    }
}
