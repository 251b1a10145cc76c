package org.sal.storage.sql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.formats.Spelling;

/** A table or view as the database's catalogue spells it. What the user typed only picks one, and never enters SQL. */
record TableName(@Nullable String schema, String name) {
    /** Takes {@code NAME} or {@code SCHEMA.NAME}. The exact spelling wins over another case, and the current schema over others. */
    static TableName find(Connection connection, Database database, String written) throws SQLException {
        List<TableName> all = all(connection);
        String current = connection.getSchema();
        for (Predicate<String> spelt : List.<Predicate<String>>of(written::equals, written::equalsIgnoreCase)) {
            List<TableName> found = all.stream()
                    .filter(table -> spelt.test(table.name) || spelt.test(table.toString()))
                    .toList();
            List<TableName> here = found.stream()
                    .filter(table -> Objects.equals(table.schema, current))
                    .toList();
            List<TableName> best = here.isEmpty() ? found : here;
            if (best.size() > 1) {
                throw new SalException("'" + written + "' may mean "
                        + Words.list(best.stream().map(TableName::toString).toList(), 5) + " in " + database
                        + "; give one of these to --table.");
            }
            if (best.size() == 1) {
                return best.get(0);
            }
        }
        List<String> names = all.stream()
                .flatMap(table -> Stream.of(table.name, table.toString()))
                .toList();
        throw new SalException(
                database + " has no table or view '" + written + "'." + Spelling.suggestion(written, names));
    }

    private static List<TableName> all(Connection connection) throws SQLException {
        List<TableName> tables = new ArrayList<>();
        try (ResultSet row = connection.getMetaData().getTables(connection.getCatalog(), null, "%", null)) {
            while (row.next()) {
                String type = String.valueOf(row.getString("TABLE_TYPE"));
                if ((type.endsWith("TABLE") || type.endsWith("VIEW")) && !type.startsWith("SYSTEM")) {
                    tables.add(new TableName(row.getString("TABLE_SCHEM"), row.getString("TABLE_NAME")));
                }
            }
        }
        return tables;
    }

    String inSql(Connection connection) throws SQLException {
        return (schema == null ? "" : quote(schema, connection) + ".") + quote(name, connection);
    }

    static String quote(String identifier, Connection connection) throws SQLException {
        String mark = connection.getMetaData().getIdentifierQuoteString();
        return mark + identifier.replace(mark, mark + mark) + mark;
    }

    @Override
    public String toString() {
        return schema == null ? name : schema + "." + name;
    }
}
