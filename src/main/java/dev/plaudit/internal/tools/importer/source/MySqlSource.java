package dev.plaudit.internal.tools.importer.source;

import dev.plaudit.config.Server;
import dev.plaudit.internal.tools.row.Cell;
import dev.plaudit.internal.tools.row.InputRow;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one query, streamed from a session that cannot write.
 *
 * @param caFile turns TLS on, and names whom to trust
 */
public record MySqlSource(
        Server server, String query, @Nullable Path caFile) implements RowSource {

    /** The server waits on a reader that the service holds up; by default it would give up after a minute. */
    private static final String SESSION = "SET SESSION time_zone = '+00:00', net_write_timeout = 3600";

    @Override
    public void read(Sink sink) throws IOException {
        try {
            Connection connection = DriverManager.getConnection("jdbc:mariadb://" + server.address(), properties());
            try {
                stream(connection.createStatement(), sink);
            } finally {
                // Closing would first read every row that is left.
                connection.abort(Runnable::run);
            }
        } catch (SQLException failure) {
            throw new IOException("MySQL at " + server.address() + ": " + failure.getMessage(), failure);
        }
    }

    private Properties properties() {
        Properties properties = new Properties();
        properties.setProperty("user", server.user());
        properties.setProperty("password", server.password().reveal());
        properties.setProperty("database", server.database());
        properties.setProperty("connectTimeout", "10000");
        properties.setProperty("socketTimeout", "3600000");
        properties.setProperty("allowLocalInfile", "false");
        properties.setProperty("allowPublicKeyRetrieval", "true");
        properties.setProperty("tinyInt1isBit", "false");
        if (caFile != null) {
            properties.setProperty("sslMode", "verify-full");
            properties.setProperty("serverSslCert", caFile.toString());
        }
        return properties;
    }

    private void stream(Statement statement, Sink sink) throws SQLException, IOException {
        statement.execute(SESSION);
        statement.execute("SET SESSION TRANSACTION READ ONLY");
        statement.setFetchSize(1_000);
        if (!statement.execute(query)) {
            throw new IOException("--query must be a SELECT");
        }
        ResultSet results = statement.getResultSet();
        ResultSetMetaData columns = results.getMetaData();
        List<String> names = new ArrayList<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnLabel(column));
        }
        sink.header(names);
        for (long number = 1; results.next(); number++) {
            List<Cell> cells = new ArrayList<>(names.size());
            for (int column = 1; column <= names.size(); column++) {
                cells.add(cell(results, column, columns.getColumnTypeName(column)));
            }
            sink.row(new InputRow("row " + number, names, cells));
        }
    }

    private static Cell cell(ResultSet results, int column, String type) throws SQLException {
        return switch (type) {
            // A TIMESTAMP is an instant, shown in the session's UTC. A DATETIME is a wall clock, which --zone places.
            case "TIMESTAMP" -> time(results.getObject(column, LocalDateTime.class), "Z");
            case "DATETIME" -> time(results.getObject(column, LocalDateTime.class), "");
            case "BIT" -> Cell.of(Long.toString(results.getLong(column)));
            case "BINARY", "VARBINARY", "TINYBLOB", "BLOB", "MEDIUMBLOB", "LONGBLOB" -> {
                byte[] bytes = results.getBytes(column);
                yield bytes == null ? Cell.EMPTY : Cell.ofUtf8(bytes);
            }
            default -> {
                String text = results.getString(column);
                yield text == null ? Cell.EMPTY : Cell.of(text);
            }
        };
    }

    private static Cell time(@Nullable LocalDateTime time, String offset) {
        return time == null ? Cell.EMPTY : Cell.of(time + offset);
    }
}
