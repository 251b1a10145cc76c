package org.sal.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CodecsTest {
    @Test
    void anAggregateWithEveryKindOfValueComesBack() throws IOException {
        Key key = new Key(
                Value.of("é".repeat(70_000)),
                null,
                Value.of(-7),
                new Value.Decimal(new BigDecimal("1.50")),
                new Value.Flag(true),
                new Value.Time(-1),
                new Value.Many(List.of(Value.of("a"), Value.of(1))));
        Aggregate aggregate = new Aggregate(List.of("a", "b", "c", "d", "e", "f", "g"), key, 1, 2, 3);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Codecs.AGGREGATE.write(aggregate, new DataOutputStream(bytes));
        assertThat(Codecs.AGGREGATE.read(new DataInputStream(new ByteArrayInputStream(bytes.toByteArray()))))
                .isEqualTo(aggregate);
    }

    @Test
    void keysAreInTheSameOrderAsTheyAreEqual() {
        List<Key> keys = Stream.of(
                        null,
                        Value.of("1"),
                        Value.of(1),
                        new Value.Time(1),
                        new Value.Decimal(new BigDecimal("1.0")),
                        new Value.Decimal(new BigDecimal("1.00")),
                        new Value.Many(List.of(Value.of(1))))
                .map(value -> new Key(value, value))
                .toList();
        for (Key a : keys) {
            for (Key b : keys) {
                assertThat(a.compareTo(b) == 0).isEqualTo(a.equals(b));
                assertThat(Integer.signum(a.compareTo(b))).isEqualTo(-Integer.signum(b.compareTo(a)));
            }
        }
    }
}
