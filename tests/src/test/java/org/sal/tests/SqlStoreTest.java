package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.Fields;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.engine.Workers;
import org.sal.engine.ingest.OrderedEvents;
import org.sal.engine.store.DurableStore;
import org.sal.engine.store.StoredEvents;
import org.sal.engine.store.Transaction;
import org.sal.formats.event.Event;
import org.sal.storage.sql.Database;
import org.sal.storage.sql.JdbcUrl;
import org.sal.storage.sql.SqlStore;

class SqlStoreTest {
    @TempDir
    Path folder;

    private Database database(String product) {
        return product.equals("postgresql")
                ? Postgres.newDatabase().database()
                : new Database(new JdbcUrl("jdbc:sqlite:" + folder.resolve("sal.db")), Map.of());
    }

    private static void add(Transaction transaction, String text) {
        Lab.read(text, transaction::appender, new Workers(3));
    }

    private static void commit(DurableStore store, String text) {
        try (Transaction transaction = store.begin()) {
            add(transaction, text);
            transaction.commit();
        }
    }

    static List<Event> eventsOf(DurableStore store) {
        try (StoredEvents events = store.events()) {
            return events.batches().stream()
                    .flatMap(batch -> StoreTest.eventsOf(batch).stream())
                    .sorted(Comparator.comparing(Event::origin))
                    .toList();
        }
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite"})
    void everyValueComesBackExactly(String product) {
        List<String> values = List.of(
                "0",
                "7",
                "\"7\"",
                "\"007\"",
                "-9223372036854775808",
                "9223372036854775808",
                "1.50",
                "1e0",
                "1E+3",
                "1e30",
                "0.00000010",
                "-0.0",
                "0e5",
                "1e999999",
                "1e-999999",
                "9".repeat(900),
                "true",
                "\"a\\u0000b\"",
                "\"\\u0000\"",
                "\"\\ud800\"",
                "\"😀 ü\"",
                "\" x \"",
                "\"'); DROP TABLE sal_events; --\\\\\"",
                "\"2026-03-09T14:07:58.25+0100\"",
                "\"NaN\"",
                "[1,\"1\",1.0,false]",
                "[1e3]",
                "[\"\\u0000\",\"\\ud800\"]",
                "[1e999999]",
                "{\"b\":[{\"c\":1}]}");
        List<String> names = new ArrayList<>(Fields.STANDARD.subList(1, Fields.STANDARD.size()));
        names.addAll(List.of(
                "a", "A", "a.b", "", "nul\\u0000", "nul\\ufffd", "custom", "it's \\\"x\\\"", "original.severity"));
        List<String> times = List.of(
                "null",
                "1773065278.000001",
                "\"0001-01-01T00:00:00+01:00\"",
                "\"0001-01-01T00:00:00Z\"",
                "\"1582-10-10T12:00:00Z\"",
                "\"1969-12-31T23:59:59.999999Z\"",
                "\"9999-12-31T23:59:59.999999Z\"",
                "\"9999-12-31T23:59:59-10:00\"");
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < 6000; row++) {
            text.append("{\"creation_time\":").append(pick(random, times));
            for (int field = 0; field < 4; field++) {
                text.append(",\"" + pick(random, names) + "\":" + pick(random, values));
            }
            text.append("}\n");
        }
        List<Event> plain = new ArrayList<>();
        Lab.read(text.toString(), () -> new OrderedEvents(plain::add), new Workers(1));
        try (DurableStore store = SqlStore.open(database(product), SqlStore.Access.CREATE)) {
            commit(store, text.toString());
            List<Event> stored = eventsOf(store);
            assertThat(stored).hasSize(6000);
            for (int row = 0; row < stored.size(); row++) {
                assertThat(stored.get(row)).isEqualTo(plain.get(row));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql", "sqlite"})
    void aTransactionHappensWholeOrNotAtAllAndLeavesSnapshotsAlone(String product) {
        Database database = database(product);
        Origin second = new Origin("in", 2, 0);
        try (DurableStore store = SqlStore.open(database, SqlStore.Access.CREATE)) {
            commit(store, "{\"n\":1}\n{\"n\":2}\n{\"n\":3}");
            try (Transaction abandoned = store.begin()) {
                add(abandoned, "{\"n\":4}");
                abandoned.mark("file/abandoned", new byte[] {1});
                abandoned.removeFrom(second);
            }
            try (StoredEvents before = store.events()) {
                try (Transaction transaction = store.begin()) {
                    add(transaction, "\n{\"n\":5}");
                    transaction.removeFrom(second);
                    List.of("file/\0%", "file/gone", "file0").forEach(key -> transaction.mark(key, new byte[] {1}));
                    transaction.mark("file/\0%", new byte[] {0, -1});
                    transaction.mark("file/gone", null);
                    assertThat(store.marks("")).isEmpty();
                    transaction.commit();
                }
                assertThat(before.size()).isEqualTo(3);
                assertThat(before.countsBySource()).isEqualTo(Map.of("in", 3L));
                assertThat(before.rawRecords(Set.of(second, new Origin("in", 9, 0))))
                        .hasSize(1)
                        .hasEntrySatisfying(
                                second,
                                raw -> assertThat(new String(raw, UTF_8).strip())
                                        .isEqualTo("{\"n\":2}"));
            }
        }
        try (DurableStore store = SqlStore.open(database, SqlStore.Access.READ)) {
            assertThat(eventsOf(store))
                    .map(event -> event.fields().get("n").text())
                    .containsExactly("1", "5");
            assertThat(store.marks("file/")).hasSize(1).containsEntry("file/\0%", new byte[] {0, -1});
        }
    }

    @Test
    void aSecondWriterIsRefusedWhileTheFirstIsThere() {
        Database database = database("postgresql");
        try (DurableStore first = SqlStore.open(database, SqlStore.Access.CREATE)) {
            assertThatThrownBy(() -> SqlStore.open(database, SqlStore.Access.CREATE))
                    .hasMessageContaining("another SAL is writing");
            commit(first, "{\"n\":1}");
        }
        try (DurableStore next = SqlStore.open(database, SqlStore.Access.WRITE)) {
            commit(next, "\n{\"n\":2}");
            assertThat(eventsOf(next)).hasSize(2);
        }
    }

    @Test
    void withoutALockAWriterWhoseMarksAreStaleIsRefused() {
        Database database = database("sqlite");
        try (DurableStore first = SqlStore.open(database, SqlStore.Access.CREATE);
                DurableStore second = SqlStore.open(database, SqlStore.Access.WRITE)) {
            commit(first, "{\"n\":1}");
            assertThatThrownBy(second::begin).hasMessageContaining("another SAL has written");
            commit(first, "\n{\"n\":2}");
            assertThat(eventsOf(second)).hasSize(2);
        }
    }

    @Test
    void aLostConnectionCommitsNothing() {
        Postgres postgres = Postgres.newDatabase();
        try (DurableStore store = SqlStore.open(postgres.database(), SqlStore.Access.CREATE);
                Transaction transaction = store.begin()) {
            add(transaction, "{\"n\":1}");
            postgres.ask(
                    "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE application_name = 'sal' AND datname = current_database()");
            assertThatThrownBy(transaction::commit)
                    .isInstanceOf(SalException.class)
                    .hasMessageStartingWith("cannot write to " + postgres.url());
        }
        assertThat(postgres.ask("SELECT count(*) FROM sal_events")).containsExactly("0");
    }

    @Test
    void theTableAnswersPlainSql() {
        Postgres postgres = Postgres.newDatabase();
        try (DurableStore store = SqlStore.open(postgres.database(), SqlStore.Access.CREATE)) {
            commit(store, """
                {"creation_time":"2026-03-09T15:07:58+01:00","target_port":80,"technique":["T1190"],"flow":{"bytes":12.5}}
                """);
        }
        assertThat(postgres.ask("""
            SELECT target_port + 1, (custom -> 'flow.bytes')::numeric * 2, origin_line, exact_values FROM sal_events
            WHERE creation_time = '2026-03-09 14:07:58Z' AND technique @> '"T1190"'
              AND convert_from(raw_record, 'UTF8') LIKE '%+01:00%'
            """)).containsExactly("81|25.0|1|null");
    }

    @Test
    void missingAndNewerTablesAreRefused() {
        Postgres postgres = Postgres.newDatabase();
        assertThatThrownBy(() -> SqlStore.open(postgres.database(), SqlStore.Access.READ))
                .hasMessageContainingAll("no events", "sal ingest", "--table");
        SqlStore.open(postgres.database(), SqlStore.Access.CREATE).close();
        postgres.ask("UPDATE sal_store SET schema_version = 2");
        for (SqlStore.Access access : SqlStore.Access.values()) {
            assertThatThrownBy(() -> SqlStore.open(postgres.database(), access)).hasMessageContaining("newer SAL");
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "jdbc:postgresql://db:5432/sal?user=a@b&password=hunter2 jdbc:postgresql://db:5432/sal",
                "jdbc:postgresql://db/sal&password=hunter2 jdbc:postgresql://db/sal",
                "jdbc:postgresql://[::1]:5432/sal?password=hun@ter2 jdbc:postgresql://[::1]:5432/sal",
                "jdbc:mysql://me:hun?t@er/2@db/sal jdbc:mysql://db/sal",
                "jdbc:sqlserver://db:1433;user=me;password=hunter2 jdbc:sqlserver://db:1433",
                "jdbc:db2://db:50000/sal:password=hunter2; jdbc:db2://db:50000/sal",
                "jdbc:oracle:thin:me/hunter2@db:1521/sal jdbc:oracle:thin:db:1521/sal"
            })
    void aUrlIsShownWithoutItsSecrets(String url, String shown) {
        assertThat(new JdbcUrl(url)).hasToString(shown);
    }
}
