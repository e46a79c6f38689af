package dev.plaudit.internal.mysql.connection;

import dev.plaudit.internal.runtime.Futures;
import io.vertx.core.Future;
import io.vertx.sqlclient.PreparedStatement;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One borrowed connection. Its statements run one after another. Send a list of any length through {@link #listBy},
 * {@link #runBy} or {@link #insert}, which split it into statements that fit the server's {@code max_allowed_packet}.
 */
public final class SqlSession {
    /** A server whose {@code max_allowed_packet} is smaller is refused at the start. */
    static final int MAX_STATEMENT_BYTES = 1 << 20;

    /** More rows than this in one statement save no more time. */
    private static final int MAX_ROWS = 512;

    private static final int MAX_CONDITIONS = 128;

    private final SqlConnection connection;
    private final String prefix;
    private final String tag;
    private final boolean isGalera;
    private int unanswered;
    private long waitingSince;
    private String statement = "";
    private @Nullable Throwable abandoned;

    SqlSession(SqlConnection connection, String prefix, Connections.ConnectionSetup setup) {
        this.tag = setup.tag();
        this.isGalera = setup.isGalera();
        this.connection = connection;
        this.prefix = prefix;
    }

    public Future<Integer> run(Sql sql) {
        return execute(sql).map(RowSet::rowCount);
    }

    public <T> Future<List<T>> list(Sql sql, Function<Row, T> reader) {
        return execute(sql).map(rows -> rows.stream().map(reader).toList());
    }

    public <T> Future<Optional<T>> first(Sql sql, Function<Row, T> reader) {
        return execute(sql).map(rows -> rows.stream().findFirst().map(reader));
    }

    /** The first column of the first row; 0 if there is none. */
    public Future<Long> number(Sql sql) {
        return first(sql, row -> row.getLong(0)).map(found -> found.orElse(0L));
    }

    /** Runs a statement for each few keys, and joins what they find. */
    public <K, T> Future<List<T>> listBy(List<K> keys, Function<List<K>, Sql> sql, Function<Row, T> reader) {
        List<T> found = new ArrayList<>();
        return inParts(
                        Futures.chunks(keys, MAX_CONDITIONS),
                        sql,
                        part -> list(part, reader).map(found::addAll))
                .map(found);
    }

    public <K> Future<Void> runBy(List<K> keys, Function<List<K>, Sql> sql) {
        return inParts(Futures.chunks(keys, MAX_CONDITIONS), sql, this::run);
    }

    /**
     * Multi-row inserts whose sizes are powers of two, so that a few prepared statements serve every flush. A column that is
     * null in every row gets no parameters, which cost both sides more than anything else in a statement.
     */
    public Future<Void> insert(String into, List<@Nullable Object[]> rows, String onDuplicate) {
        if (rows.isEmpty()) {
            return Future.succeededFuture();
        }
        List<List<@Nullable Object[]>> parts = new ArrayList<>();
        for (int from = 0; from < rows.size(); ) {
            int size = Math.min(MAX_ROWS, Integer.highestOneBit(rows.size() - from));
            parts.add(rows.subList(from, from + size));
            from += size;
        }
        String[] columns = new String[rows.get(0).length];
        Arrays.fill(columns, "NULL");
        int[] inUse = IntStream.range(0, columns.length)
                .filter(column -> rows.stream().anyMatch(row -> row[column] != null))
                .toArray();
        Arrays.stream(inUse).forEach(column -> columns[column] = "?");
        String marks = "(" + String.join(",", columns) + ")";
        return inParts(
                parts,
                part -> {
                    Sql sql = Sql.of("INSERT INTO " + into + " VALUES")
                            .add(marks + ("," + marks).repeat(part.size() - 1), flat(part, inUse));
                    return onDuplicate.isEmpty() ? sql : sql.add("ON DUPLICATE KEY UPDATE " + onDuplicate);
                },
                this::run);
    }

    /** Runs a statement for each part. A part whose statement is too long is halved until it fits. */
    private static <K> Future<Void> inParts(
            List<List<K>> parts, Function<List<K>, Sql> statement, Function<Sql, Future<?>> runner) {
        return Futures.sequentially(parts, part -> {
            Sql sql = statement.apply(part);
            return sql.maxBytes() <= MAX_STATEMENT_BYTES || part.size() == 1
                    ? runner.apply(sql)
                    : inParts(Futures.chunks(part, (part.size() + 1) / 2), statement, runner);
        });
    }

    private static @Nullable Object[] flat(List<@Nullable Object[]> rows, int[] columns) {
        @Nullable Object[] values = new Object[columns.length * rows.size()];
        int at = 0;
        for (@Nullable Object[] row : rows) {
            for (int column : columns) {
                values[at++] = row[column];
            }
        }
        return values;
    }

    public static @Nullable Object[] row(@Nullable Object... values) {
        return values;
    }

    private Future<RowSet<Row>> execute(Sql sql) {
        return send(sql.text(prefix), text -> connection.preparedQuery(text).execute(sql.values()));
    }

    /** For a statement that cannot be prepared. It takes no values, and {@code #} stands for the table prefix. */
    public Future<Void> command(String sql) {
        return command(sql, row -> row).mapEmpty();
    }

    /** Has the server check a statement, which is not run. */
    public Future<Void> prepareOnly(String sql) {
        return connection.prepare(withPrefix(sql)).compose(PreparedStatement::close);
    }

    <T> Future<List<T>> command(String sql, Function<Row, T> reader) {
        return send(withPrefix(sql), text -> connection.query(text).execute())
                .map(rows -> rows.stream().map(reader).toList());
    }

    /**
     * Makes the locks that this transaction has just taken hold against other {@link Galera} nodes too, by writing to the
     * locked rows. Other servers need nothing.
     *
     * @param change an update that really changes each of the rows
     * @param undo one that puts them back
     */
    public Future<Void> extendLocksToCluster(Sql change, Sql undo) {
        return isGalera ? run(change).compose(changed -> run(undo)).mapEmpty() : Future.succeededFuture();
    }

    /** Puts the table prefix in place of each {@code #}. */
    public String withPrefix(String text) {
        return text.replace("#", prefix);
    }

    public boolean isGalera() {
        return isGalera;
    }

    /** The comment that starts each statement, by which the server's process list shows this connection. */
    String tag() {
        return tag;
    }

    /** The last one that was sent. */
    String statement() {
        return statement;
    }

    /** When the wait for the next answer began, by {@link System#nanoTime}. */
    long waitingSince() {
        return waitingSince;
    }

    /** Zero if no statement is under way. */
    Duration waited() {
        return Duration.ofNanos(unanswered == 0 ? 0 : System.nanoTime() - waitingSince);
    }

    /** Nothing more is sent, so a transaction that was given up cannot go on if its connection comes back to life. */
    void abandon(Throwable reason) {
        abandoned = reason;
    }

    boolean isAbandoned() {
        return abandoned != null;
    }

    /** Returns the connection to its pool. */
    void release() {
        connection.close();
    }

    private Future<RowSet<Row>> send(String text, Function<String, Future<RowSet<Row>>> sender) {
        if (abandoned != null) {
            return Future.failedFuture(abandoned);
        }
        statement = text;
        if (unanswered++ == 0) {
            waitingSince = System.nanoTime();
        }
        return sender.apply(tag + text).andThen(answered -> {
            unanswered--;
            waitingSince = System.nanoTime();
        });
    }
}
