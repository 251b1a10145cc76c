package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sal.api.Aggregate;
import org.sal.api.Finding;
import org.sal.api.Key;
import org.sal.api.Value;
import org.sal.engine.Conflict;
import org.sal.engine.NotFound;
import org.sal.engine.live.CaseStore;
import org.sal.engine.live.IncidentBook;
import org.sal.engine.live.IncidentView;
import org.sal.engine.live.Triage;
import org.sal.storage.state.StateDatabase;
import org.sal.storage.state.StoredCases;
import org.sal.storage.state.StoredOutbox;

/** Identity and triage through recomputations, with findings made by hand. */
class IncidentBookTest {
    private static final double NEVER = Double.POSITIVE_INFINITY;

    @TempDir
    Path data;

    private StateDatabase database;
    private IncidentBook book;

    @BeforeEach
    void open() {
        database = StateDatabase.open(data);
        book = new IncidentBook(new StoredCases(database));
    }

    @AfterEach
    void close() {
        database.close();
    }

    private void restart() {
        close();
        open();
    }

    /** Each letter is an aggregate with a key of its own, and has as many events as it is repeated. */
    private static Finding finding(String letters) {
        return Finding.of(
                letters,
                letters.length(),
                letters.chars()
                        .distinct()
                        .mapToObj(letter -> new Aggregate(
                                List.of("host"),
                                new Key(Value.of(Character.toString(letter))),
                                letter,
                                letter + 5L,
                                letters.chars().filter(other -> other == letter).count()))
                        .toList(),
                List.of());
    }

    private static List<String> update(IncidentBook book, double announcedFrom, String... findings) {
        book.update(
                new IncidentBook.Answer(0, "digest", List.of()),
                Stream.of(findings).map(IncidentBookTest::finding).toList(),
                announcedFrom);
        return book.page(triage -> true, 0, 100).current().stream()
                .map(IncidentView::id)
                .toList();
    }

    private List<String> update(String... findings) {
        return update(book, NEVER, findings);
    }

    private void set(String id, Triage.Status status, String assignee) {
        book.triage(id, new Triage.Change(status, null, assignee, null), "analyst");
    }

    private List<String> history(String id) {
        return book.history(id).stream().map(CaseStore.Entry::text).toList();
    }

    @Test
    void inAMergeTheOlderIdStaysAndNothingOfEitherTriageIsLost() {
        String older = update("bb").get(0);
        String younger = update("aaa", "bb").get(0);
        set(older, Triage.Status.CLOSED, null);
        set(younger, Triage.Status.INVESTIGATING, "night shift");
        book.note(younger, "Called the owner.", "analyst");
        assertThat(update("aaabbc")).containsExactly(older);

        restart();
        assertThat(update("aaabbc")).containsExactly(older);
        assertThat(book.get(younger).id()).isEqualTo(older);
        assertThat(book.get(older).triage()).hasToString("investigating, assigned to night shift");
        assertThat(history(older))
                .containsExactly(
                        "closed",
                        "investigating, assigned to night shift",
                        "Called the owner.",
                        "Took in " + younger + ", which was investigating, assigned to night shift.");
    }

    @Test
    void inASplitTheLargerPartKeepsTheIdAndBothKeepTheTriage() {
        String whole = update("abbb").get(0);
        set(whole, Triage.Status.INVESTIGATING, "day shift");
        List<String> parts = update("axyzw", "bbb");
        assertThat(parts.get(1)).isEqualTo(whole).isNotEqualTo(parts.get(0));
        assertThat(book.get(parts.get(0)).triage().assignee()).isEqualTo("day shift");
        assertThat(update("abbb")).containsExactly(whole);
        assertThat(history(whole))
                .filteredOn(text -> text.startsWith("investigating"))
                .hasSize(1);
    }

    @Test
    void aTriagedIncidentThatVanishesIsFrozenUntilItsEvidenceReturns() {
        List<String> ids = update("aa", "b");
        set(ids.get(0), Triage.Status.CLOSED, null);
        update("aaa", "b");
        update();
        restart();
        update();
        assertThat(book.page(triage -> true, 0, 9).frozen())
                .singleElement()
                .satisfies(frozen -> assertThat(frozen.json().get()).contains("\"title\":\"aaa\""));
        assertThatThrownBy(() -> book.get(ids.get(1))).isInstanceOf(NotFound.class);

        assertThat(update("Aaaaa")).containsExactly(ids.get(0));
        IncidentView back = book.get(ids.get(0));
        assertThat(back.triage().newEvents(back.events())).isEqualTo(3);
        assertThat(book.page(triage -> true, 0, 9).frozen()).isEmpty();
    }

    @Test
    void anUntouchedIncidentKeepsItsIdAcrossARestart() {
        List<String> ids = update("bb", "c");
        restart();
        assertThat(update("bbz", "c")).isEqualTo(ids);
        update("abbz", "c");
        book.save();
        restart();
        assertThat(update("abbz", "c")).isEqualTo(ids);
    }

    @Test
    void aChangeOnAnOldVersionIsRefused() {
        String id = update("a").get(0);
        book.triage(id, new Triage.Change(null, "attack", null, 0L), "one");
        assertThatThrownBy(() -> book.triage(id, new Triage.Change(null, "harmless", null, 0L), "other"))
                .isInstanceOf(Conflict.class)
                .hasMessageContaining("verdict attack");
    }

    @Test
    void anIncidentIsAnnouncedOnceThroughGrowthSplitsMergesAndRestarts() {
        StoredOutbox outbox = new StoredOutbox(database);
        update(book, 3, "aa", "b");
        assertThat(outbox.waiting()).isZero();
        String id = update(book, 3, "aaac", "b").get(0);
        outbox.arrived(outbox.dueBy(Instant.now(), 9).get(0).incident());
        update(book, 3, "aaaa", "ccc", "b");
        update(book, 3);
        restart();
        assertThat(update(book, 3, "aaaacccb")).containsExactly(id);
        update(book, 3, "aaaacccb", "ddd");
        assertThat(new StoredOutbox(database).dueBy(Instant.now(), 9))
                .singleElement()
                .satisfies(message -> assertThat(message.body()).contains("\"title\":\"ddd\""));
    }

    /** The plain twin counts shared letters. */
    @Property(seed = "1", tries = 30)
    void eachIdLeadsToTheIncidentWithMostOfItsEvidence(@ForAll Random random) throws IOException {
        Path folder = Files.createTempDirectory("sal-test-");
        try (StateDatabase own = StateDatabase.open(folder)) {
            IncidentBook incidents = new IncidentBook(new StoredCases(own));
            String[] before = partition(random);
            List<String> ids = update(incidents, NEVER, before);
            String[] after = partition(random);
            assertThat(update(incidents, NEVER, after)).doesNotHaveDuplicates();
            for (int i = 0; i < before.length; i++) {
                String earlier = before[i];
                List<Long> shared = Stream.of(after)
                        .map(later -> earlier.chars()
                                .filter(letter -> later.indexOf(letter) >= 0)
                                .count())
                        .toList();
                assertThat(incidents.get(ids.get(i)).rank()).isEqualTo(shared.indexOf(Collections.max(shared)) + 1);
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static String[] partition(Random random) {
        return IntStream.rangeClosed('a', 'p')
                .mapToObj(letter -> Character.toString(letter).repeat(1 + letter % 3))
                .collect(Collectors.groupingBy(aggregate -> random.nextInt(6), Collectors.joining()))
                .values()
                .toArray(String[]::new);
    }
}
