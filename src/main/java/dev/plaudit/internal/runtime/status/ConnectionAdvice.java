package dev.plaudit.internal.runtime.status;

import java.security.GeneralSecurityException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Adds what to do about it to the words with which Redis, MySQL or TLS refused a node. */
public final class ConnectionAdvice {
    private record Remedy(String symptom, String advice) {}

    /** The first that matches is given. */
    private static final List<Remedy> REMEDIES = List.of(
            new Remedy(
                    "not allowed from script",
                    "Plaudit's scripts need TIME for versions and deadlines, and this service, like ElastiCache Serverless,"
                            + " keeps it from them. Use a Redis or Valkey that runs as plain servers."),
            new Remedy(
                    "CROSSSLOT",
                    "The server looks like one Redis but has several shards, as Redis Enterprise and Azure may. Give it one shard,"
                            + " or turn on its OSS cluster API and set redis.mode: cluster."),
            new Remedy(
                    "WRONGPASS|NOAUTH",
                    "Put the user and the password in redis.url, percent-encoded. If the sentinels have their own, set"
                            + " redis.sentinelUser and redis.sentinelPassword."),
            new Remedy(
                    "NOPERM|ACL|can't run this|can't access",
                    "Allow the Redis user +@all -@admin on the keys of redis.prefix."),
            new Remedy("unknown command", "Plaudit needs INFO, TIME and Lua scripts, of Redis 7 or newer."),
            new Remedy(
                    "Unsupported authentication method",
                    "Plaudit's driver has only mysql_native_password and caching_sha2_password. On MariaDB: ALTER USER ..."
                            + " IDENTIFIED VIA mysql_native_password USING PASSWORD('...')."),
            new Remedy("insecure transport", "Set mysql.sslMode, and mysql.caFile for a private authority."),
            new Remedy(
                    "Access denied",
                    "Check the user, the password and the database in mysql.url, the user's host and grants, and whether it"
                            + " requires TLS (mysql.sslMode) or a client certificate (mysql.certFile)."),
            new Remedy("Unknown database", "Create it: Plaudit makes only its own tables."),
            new Remedy(
                    "certificate_required|bad_certificate|unknown_ca",
                    "The server wants a client certificate from an authority that it trusts: set certFile and keyFile."),
            new Remedy(
                    "No subject alternative|No name matching",
                    "Use a host that the certificate lists. For Redis, redis.tlsServerName may name one instead."),
            new Remedy(
                    "hung up|reset|Broken pipe|CONNECTION_CLOSED",
                    "A server does so when it wants TLS (rediss://, mysql.sslMode) or a client certificate (certFile)."),
            new Remedy(
                    "Connection refused|timed out|No route|Failed to resolve|UnknownHost",
                    "Check the host and the port, that the server runs, and that the network lets this machine reach it."));

    private ConnectionAdvice() {}

    public static String explain(Throwable failure) {
        List<Throwable> causes =
                Stream.iterate(failure, Objects::nonNull, Throwable::getCause).toList();
        boolean untrusted = causes.stream().anyMatch(GeneralSecurityException.class::isInstance);
        String words = Outage.describe(causes.get(causes.size() - 1));
        String advice = REMEDIES.stream()
                .filter(remedy -> Pattern.compile(remedy.symptom).matcher(words).find())
                .map(remedy -> (words.endsWith(".") ? " " : ". ") + remedy.advice)
                .findFirst()
                .orElse("");
        return (untrusted ? "its certificate is not from the authority in caFile, or not for this host: " : "")
                + words
                + advice;
    }
}
