package org.sal.formats.parquet;

import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Set;
import org.sal.api.Value;

/** Finds the narrowest type that holds all the values of one field. */
final class TypeSurvey {
    private final Set<ParquetColumn.Kind> kinds = EnumSet.noneOf(ParquetColumn.Kind.class);
    private boolean lists;
    private boolean singles;
    private long mostWholeDigits;
    private int mostFractionDigits;
    private long least;
    private long greatest;

    void add(Value value) {
        lists |= value instanceof Value.Many;
        singles |= !(value instanceof Value.Many);
        value.items().forEach(this::addItem);
    }

    private void addItem(Value item) {
        if (item instanceof Value.Whole whole) {
            kinds.add(ParquetColumn.Kind.WHOLE);
            least = Math.min(least, whole.number());
            greatest = Math.max(greatest, whole.number());
        } else if (item instanceof Value.Decimal decimal) {
            kinds.add(ParquetColumn.Kind.DECIMAL);
            addDigits(decimal.number());
        } else {
            kinds.add(item instanceof Value.Flag ? ParquetColumn.Kind.FLAG : ParquetColumn.Kind.TEXT);
        }
    }

    private void addDigits(BigDecimal number) {
        mostWholeDigits = Math.max(mostWholeDigits, (long) number.precision() - number.scale());
        mostFractionDigits = Math.max(mostFractionDigits, number.scale());
    }

    ParquetColumn column(String name) {
        if (kinds.contains(ParquetColumn.Kind.DECIMAL) && kinds.remove(ParquetColumn.Kind.WHOLE)) {
            addDigits(BigDecimal.valueOf(least));
            addDigits(BigDecimal.valueOf(greatest));
        }
        boolean mixed = kinds.size() > 1 || (lists && singles);
        return mixed || mostWholeDigits + mostFractionDigits > ParquetColumn.DECIMAL_DIGITS
                ? new ParquetColumn(name, ParquetColumn.Kind.JSON, false, 0)
                : new ParquetColumn(name, kinds.iterator().next(), lists, mostFractionDigits);
    }
}
