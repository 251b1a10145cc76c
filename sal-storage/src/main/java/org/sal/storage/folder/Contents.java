package org.sal.storage.folder;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the changes so far add up to. */
final class Contents {
    final SortedMap<Long, Change.Add> segments = new TreeMap<>();
    final NavigableMap<String, byte[]> marks = new TreeMap<>();

    void apply(Change change) {
        if (change instanceof Change.Add add) {
            segments.put(add.index().id(), add);
        } else if (change instanceof Change.Drop drop) {
            segments.remove(drop.id());
        } else if (change instanceof Change.Mark mark) {
            marks.compute(mark.key(), (key, old) -> mark.value());
        }
    }

    /** The fewest changes that give these contents. */
    List<Change> asChanges() {
        List<Change> changes = new ArrayList<>(segments.values());
        marks.forEach((key, value) -> changes.add(new Change.Mark(key, value)));
        return changes;
    }

    /** The ids of segment files in the folder that are no part of the store. */
    List<Long> strayFiles(Set<String> fileNames) {
        return fileNames.stream()
                .filter(name -> name.endsWith(".seg"))
                .map(SegmentIndex::idIn)
                .filter(id -> id > 0 && !segments.containsKey(id))
                .toList();
    }
}
