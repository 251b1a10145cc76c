package org.sal.modules.common;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.RandomAccess;
import org.sal.api.Aggregate;
import org.sal.api.Context;

/**
 * Every alert of a job, by its first time. The order of alerts that start together depends only on their values.
 *
 * <p>It holds only the aggregates, and makes an {@link Alert} each time that one is asked for.
 */
public final class Alerts extends AbstractList<Alert> implements RandomAccess {
    private final Aggregate[] ordered;

    private Alerts(List<Aggregate> aggregates) {
        ordered = aggregates.stream().filter(Alert::isAlert).toArray(Aggregate[]::new);
    }

    public static Alerts inTimeOrder(Context context) {
        List<Aggregate> aggregates = context.aggregates(Alert.grouping(context));
        return context.shared(Alerts.class, () -> new Alerts(aggregates));
    }

    @Override
    public Alert get(int index) {
        return Alert.of(ordered[index]);
    }

    public Aggregate aggregate(int index) {
        return ordered[index];
    }

    public List<Aggregate> aggregates(int[] indexes) {
        Aggregate[] chosen = new Aggregate[indexes.length];
        Arrays.setAll(chosen, place -> ordered[indexes[place]]);
        return List.of(chosen);
    }

    /** How many events they stand for. */
    public long events() {
        return Arrays.stream(ordered).mapToLong(Aggregate::count).sum();
    }

    @Override
    public int size() {
        return ordered.length;
    }
}
