package org.sal.modules.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Supplier;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.sal.api.Aggregate;
import org.sal.api.Context;
import org.sal.api.Fields;
import org.sal.api.Key;
import org.sal.api.Value;

class AlertsTest {
    private static Context giving(List<Aggregate> aggregates) {
        return (Context) Proxy.newProxyInstance(
                Context.class.getClassLoader(),
                new Class<?>[] {Context.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "fields" -> new TreeSet<String>();
                    case "aggregates" -> aggregates;
                    case "shared" -> ((Supplier<?>) arguments[1]).get();
                    default -> throw new UnsupportedOperationException(method.getName());
                });
    }

    @Property(seed = "1", tries = 200)
    void theOrderIsThatOfAStableSortHoweverFarApartTheTimesLie(@ForAll Random random) {
        List<String> fields = Alert.grouping(giving(List.of())).fields();
        long[] eras = random.longs(3).map(era -> era >> random.nextInt(1, 64)).toArray();
        List<Aggregate> aggregates = new ArrayList<>();
        for (int count = random.nextInt(100); count > 0; count--) {
            Value[] values = new Value[fields.size()];
            values[fields.indexOf(Fields.EVENT_TYPE)] = Value.of(random.nextInt(5) == 0 ? "log" : Fields.IDS);
            long time = eras[random.nextInt(eras.length)] + random.nextInt(20);
            aggregates.add(new Aggregate(fields, new Key(values), time, time, count));
        }

        assertThat(Alert.aggregates(Alerts.inTimeOrder(giving(aggregates))))
                .isEqualTo(aggregates.stream()
                        .filter(Alert::isAlert)
                        .sorted(Comparator.comparingLong(Aggregate::first))
                        .toList());
    }
}
