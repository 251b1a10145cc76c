package org.sal.modules.sigma.match;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.sal.api.Fields;
import org.sal.modules.common.detection.Columns;

/**
 * Where a rule's fields lie in events. Of the fields that a name may mean, the first that an event has counts.
 *
 * @param names for a rule's name, the fields to try after that name itself
 * @param prefixes what may stand before any name, such as {@code winlog.event_data.}
 * @param aliased whether a reader may have moved a field to one of SAL's own, which is then tried last
 */
public record FieldMap(Map<String, List<String>> names, List<String> prefixes, boolean aliased) {
    /** These say what SAL made of a record, and are no part of it. */
    private static final Set<String> NOT_SEARCHED =
            Set.of(Fields.CREATION_TIME, Fields.EVENT_TYPE, Fields.PROD_NAME, Fields.SEVERITY);

    /** A batch's custom fields, by their names without case and spaces: rules write {@code NewValue} for {@code New Value}. */
    public static final class Spellings {
        final Columns columns;
        private final Map<String, List<String>> byLooseName;

        private final Function<String, Optional<String>> standardField;

        public Spellings(Columns columns, Function<String, Optional<String>> standardField) {
            this.standardField = standardField;
            this.columns = columns;
            byLooseName = columns.names().stream()
                    .filter(name -> !Fields.STANDARD.contains(name))
                    .sorted()
                    .collect(Collectors.groupingBy(Spellings::loose));
        }

        private static String loose(String name) {
            return name.replace(" ", "").toLowerCase(Locale.ROOT);
        }

        private List<String> of(String name) {
            return byLooseName.getOrDefault(loose(name), List.of());
        }
    }

    /** Those of a batch's fields that a name may mean, best first. */
    public List<String> resolve(String name, Spellings batch) {
        if (name.equals(Condition.ANY_FIELD)) {
            return batch.columns.names().stream()
                    .filter(field -> !NOT_SEARCHED.contains(field))
                    .toList();
        }
        List<String> given = new ArrayList<>(List.of(name));
        given.addAll(names.getOrDefault(name, List.of()));
        Set<String> found = new LinkedHashSet<>();
        if (Fields.STANDARD.contains(name)) {
            found.add("original." + name);
        }
        for (String field : given) {
            found.add(field);
            found.addAll(batch.of(field));
            prefixes.forEach(prefix -> found.addAll(batch.of(prefix + field)));
        }
        if (aliased) {
            batch.standardField.apply(name).ifPresent(found::add);
        }
        return found.stream().filter(batch.columns.names()::contains).toList();
    }
}
