package org.sal.modules.prerequisites;

import java.util.ArrayList;
import java.util.List;
import org.sal.api.Aggregate;

/** Numbers alerts as they come. Millions of them would make a map wait for memory three times as often. */
final class AlertNumbers {
    private final List<Aggregate> alerts = new ArrayList<>();

    /** An alert's hash, above its number plus one. */
    private final long[] slots;

    /** There is room for both ends of so many links. */
    AlertNumbers(int links) {
        slots = new long[Integer.highestOneBit(3 * links + 1) << 1];
    }

    int numberOf(Aggregate alert) {
        int hash = alert.hashCode() * 0x9E3779B1;
        for (int slot = hash >>> Integer.numberOfLeadingZeros(slots.length - 1);
                ;
                slot = (slot + 1) & (slots.length - 1)) {
            int number = (int) slots[slot] - 1;
            if (number < 0) {
                alerts.add(alert);
                slots[slot] = (long) hash << Integer.SIZE | alerts.size();
                return alerts.size() - 1;
            }
            if ((int) (slots[slot] >> Integer.SIZE) == hash
                    && alerts.get(number).equals(alert)) {
                return number;
            }
        }
    }

    List<Aggregate> inOrder() {
        return alerts;
    }
}
