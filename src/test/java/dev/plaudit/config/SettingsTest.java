package dev.plaudit.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plaudit.model.Change;
import dev.plaudit.testing.http.Receiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final Path EXAMPLE = Path.of("conf/plaudit.yaml");
    private static final Map<String, String> DATABASE = Map.of("PLAUDIT_MYSQL_URL", "mysql://app:pw@127.0.0.1/likes");

    @Test
    void theDefaultsAreClosedToTheNetwork() {
        Settings settings = Settings.parse("", DATABASE);
        assertThat(settings.http().host()).isEqualTo("127.0.0.1");
        assertThat(settings.http().corsOrigins()).isEmpty();
        assertThat(settings.auth().publicReads()).isFalse();
        assertThat(settings.bridges()).isEqualTo(new Settings.Bridges(false, 0));
        assertThat(settings.cluster().isEnabled()).isFalse();
    }

    @Test
    void theExampleShowsEachDefault() throws IOException {
        Settings defaults = Settings.parse("types: {article: {}}", DATABASE);
        assertThat(Settings.load(EXAMPLE, DATABASE)).isEqualTo(defaults);
        assertThat(Settings.parse(uncommentedExample(), DATABASE)).isEqualTo(defaults);
    }

    @Test
    void theExampleHasEverySetting() throws IOException {
        Set<String> variablesRead = new TreeSet<>();
        Map<String, String> watched = new HashMap<>(DATABASE) {
            @Override
            public String getOrDefault(Object name, String fallback) {
                variablesRead.add(name.toString().replace("_", ""));
                return super.getOrDefault(name, fallback);
            }
        };
        Settings.load(EXAMPLE, watched);

        assertThat(SettingsFile.flatten(uncommentedExample()).keySet())
                .map(name -> "PLAUDIT" + name.replace(".", "").toUpperCase(Locale.ROOT))
                .containsAll(variablesRead);
        assertThat(variablesRead).contains("PLAUDITHTTPPORT", "PLAUDITTYPESARTICLEMIRRORTABLE");
    }

    @Test
    void theEnvironmentOverridesTheFileAndDeclaresTypes() {
        Settings settings = Settings.parse(
                "{http: {port: 1}, cache: {ttl: 90m}, mysql: {url: 'mysql://a:p%40ss+@db_1:3307/x'}}",
                Map.of(
                        "PLAUDIT_HTTP_PORT", "2",
                        "PLAUDIT_AUTH_API_KEYS", "first-key-0123456789, second-key-0123456789",
                        "PLAUDIT_TYPES_BLOG_POST_REACTIONS", "up,down",
                        "PLAUDIT_PORT", "tcp://injected-by-kubernetes:8080"));

        assertThat(settings.http().port()).isEqualTo(2);
        assertThat(settings.cache().ttl()).hasMinutes(90);
        assertThat(settings.auth().apiKeys())
                .map(Secret::reveal)
                .containsExactly("first-key-0123456789", "second-key-0123456789");
        assertThat(settings.types().get("blog_post").reactions()).containsExactly("up", "down");
        assertThat(settings.mysql().server())
                .isEqualTo(new Server("mysql", "db_1", 3307, "a", new Secret("p@ss+"), "x"));
        assertThat(settings.toString()).doesNotContain("first-key", "p@ss");
    }

    @Test
    void aNamedKeyComesFromTheFileTheEnvironmentOrBoth() {
        Map<String, String> environment = new HashMap<>(DATABASE);
        environment.put("PLAUDIT_AUTH_KEYS_MY_FORUM_SECRET", "forum-key-0123456789");
        environment.put("PLAUDIT_AUTH_KEYS_PROMETHEUS_SECRET", "other-key-0123456789");
        environment.put("PLAUDIT_AUTH_KEYS_PROMETHEUS_MAY", "metrics");

        Settings settings =
                Settings.parse("auth: {keys: {my-forum: {may: [read, write], types: [topic]}}}", environment);

        assertThat(settings.auth().keys())
                .containsExactly(
                        new NamedKey(
                                "my-forum",
                                new Secret("forum-key-0123456789"),
                                Set.of(Permission.READ, Permission.WRITE),
                                List.of("topic")),
                        new NamedKey(
                                "prometheus", new Secret("other-key-0123456789"), Set.of(Permission.METRICS), null));
        assertThat(settings.toString()).doesNotContain("0123456789");
    }

    @Test
    void aWebhookComesFromTheFileTheEnvironmentOrBothAndThereMayBeTwenty() {
        Map<String, String> environment = new HashMap<>(DATABASE);
        environment.put("PLAUDIT_WEBHOOKS_MY_APP_SECRET", Receiver.SECRET);
        environment.put("PLAUDIT_WEBHOOKS_MY_APP_PREVIOUS_SECRET", Receiver.SECRET);
        String file = "webhooks: {my-app: {url: 'https://app_1?token=hunter2'}}";

        assertThat(Settings.parse(file, environment).webhooks())
                .containsExactly(new WebhookSettings(
                        "my-app",
                        new Server("https", "app_1", 443, "", new Secret(""), ""),
                        new Secret("/?token=hunter2"),
                        List.of(new Secret(Receiver.SECRET), new Secret(Receiver.SECRET)),
                        null,
                        List.of(Change.Op.values()),
                        List.of(Change.Source.USER)));

        IntStream.range(0, 20).forEach(n -> environment.put("PLAUDIT_WEBHOOKS_HOOK" + n + "_URL", "http://app"));
        assertThatThrownBy(() -> Settings.parse(file, environment)).hasMessage("webhooks must be at most 20");
    }

    @Test
    void aKeyOfDigitsStaysAsItWasTyped() {
        assertThat(Settings.parse("auth: {apiKeys: [0012345678901234567]}", DATABASE)
                        .auth()
                        .apiKeys())
                .containsExactly(new Secret("0012345678901234567"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            redis: {tlsServerName: redis.example}                   | redis.url must start with rediss://
            redis: {url: 'rediss://r', tlsServerName: 10.0.0.1}     | redis.tlsServerName must be a DNS name
            redis: {url: 'rediss://r', certFile: pom.xml}           | redis.keyFile must both be set
            redis: {sentinelPassword: of-sentinels}                 | need redis.mode: sentinel
            mysql: {certFile: pom.xml, keyFile: pom.xml, sslMode: disabled} | cannot be disabled
            logging: {format: xml}                                  | logging.format must be one of
            http: {prot: 80}                                        | http.prot is not a setting
            htpp: {port: 80}                                        | htpp is not a setting
            http: 80                                                | http is a section
            http: {port: 1, port: 2}                                | http.port is set twice
            http: {port: 65536}                                     | http.port must be a whole number from 0 to 65535
            http: {port: 80.5}                                      | http.port must be a whole number
            http: {port: [1, 2]}                                    | http.port must be one value
            http: {host: 0.0.0.0}                                   | set auth.apiKeys
            http: {corsOrigins: ['https://example.com/']}           | http.corsOrigins must be
            http: {trustedProxies: [10.0.0.0/33]}                   | http.trustedProxies must be
            redis: {url: 'http://:hunter2@host'}                    | redis.url must look like
            redis: {url: 'redis://:hunter2 x@host'}                 | redis.url must look like
            redis: {url: ['redis://a', 'redis://b']}                | redis.mode must be sentinel or cluster
            redis: {mode: ring}                                     | redis.mode must be one of
            redis: {prefix: 'a{b}'}                                 | redis.prefix must match
            mysql: {sslMode: preferred}                             | mysql.sslMode must be one of
            mysql: {caFile: no-such-file.pem}                       | mysql.caFile must name a file
            partitions: 0                                           | partitions must be a whole number
            cache: {ttl: 7}                                         | cache.ttl must be a duration
            flush: {interval: 0ms}                                  | flush.interval must be a duration
            auth: {apiKeys: [hunter2]}                              | auth.apiKeys must be at least 16
            auth: {jwtSecret: hunter2}                              | auth.jwtSecret must be at least 16
            auth: {keys: {a: {may: [read]}}}                        | auth.keys.a.secret must be at least 16
            auth: {keys: {a: {secret: hunter2-123456789}}}          | auth.keys.a.may must list
            auth: {keys: {a: {secret: hunter2-123456789, may: [read, all]}}}       | auth.keys.a.may must list
            auth: {keys: {a: {secret: hunter2-123456789, may: read, types: []}}}   | auth.keys.a.types must list
            auth: {keys: {a: {secret: hunter2-123456789, may: read, type: post}}}  | auth.keys.a.type is not a setting
            auth: {apiKeys: hunter2-123456789, keys: {a: {secret: hunter2-123456789, may: read}}} | another key
            auth: {keys: [hunter2-123456789]}                       | auth.keys is a section
            auth: {publicReads: yes}                                | auth.publicReads must be true or false
            auth: {jwtKeys: keys.pem}                               | needs auth.jwtIssuer and auth.jwtAudience
            auth: {jwtKeys: keys.pem, jwtSecret: hunter2-123456789} | cannot both be set
            auth: {jwtPreviousSecret: hunter2-123456789}            | needs auth.jwtSecret
            webhooks: {a: {secret: hunter2}}                        | webhooks.a.url must look like
            webhooks: {a: {url: 'ftp://h/?hunter2'}}                | webhooks.a.url must look like
            webhooks: {a: {url: 'http://h/hunter2 x'}}              | webhooks.a.url must look like
            webhooks: {a: {url: 'http://u:hunter2@h:0/'}}           | webhooks.a.url must look like
            webhooks: {a: {url: 'http://h/?hunter2#x'}}             | webhooks.a.url takes no # part
            webhooks: {a: {url: 'http://h'}}                        | webhooks.a.secret must be whsec_
            webhooks: {a: {url: 'http://h', secret: whsec_hunter2}} | webhooks.a.secret must be whsec_
            webhooks: {a: {url: 'http://h', secret: whsec_hunter2-hunter2-hunter2-}} | webhooks.a.secret must be whsec_
            webhooks: {a: {url: 'http://h', secret: whsec_aHVudGVyMi1odW50ZXIyLWh1bnRlcjI=, previousSecret: hunter2}} | webhooks.a.previousSecret must
            webhooks: {a: {url: 'http://h', secret: whsec_aHVudGVyMi1odW50ZXIyLWh1bnRlcjI=, ops: [liked]}} | webhooks.a.ops must be one of
            webhooks: {a: {url: 'http://h', secret: whsec_aHVudGVyMi1odW50ZXIyLWh1bnRlcjI=, sources: []}} | webhooks.a.sources must not be empty
            webhooks: {A: {url: 'http://h'}}                        | webhooks.A must match
            bridges: {sockjs: true}                                 | bridges need a key in auth.apiKeys
            bridges: {tcpPort: 7000}                                | bridges need a key in auth.apiKeys
            cluster: {members: ['a b']}                             | cluster.members must be
            types: {Post: {}}                                       | types.Post must match
            types: {post: {reactions: [a, a]}}                      | types.post.reactions must be
            types: {post: {guest: true}}                            | types.post.guest is not a setting
            types: {post: {mirror: {table: 'a;b', countColumn: n}}} | types.post.mirror.table must match
            types: {post: {mirror: {table: post}}}                  | types.post.mirror.countColumn must match
            auth: {jwtSecret: 'hunter2                              | not valid YAML near line
            [a, list]                                               | must be a map
            """)
    void aBadSettingIsNamedAndItsValueIsNot(String yaml, String message) {
        assertThatThrownBy(() -> Settings.parse(yaml, DATABASE))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aMissingDatabaseOrFileIsNamed() {
        assertThatThrownBy(() -> Settings.parse("", Map.of())).hasMessageContaining("PLAUDIT_MYSQL_URL");
        assertThatThrownBy(() -> Settings.load(Path.of("absent.yaml"), DATABASE))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining("absent.yaml");
    }

    private static String uncommentedExample() throws IOException {
        return Files.readString(EXAMPLE).replaceAll("(?m)^( *)# (\\w+:)", "$1$2");
    }
}
