package org.sal.formats.event;

import java.util.function.UnaryOperator;

/** Gives a record's fields other names, as when it is taken out of a wrapper. */
public final class Renaming {
    /** The new name of a field that is left out. */
    public static final String DROPPED = "";

    private final Draft draft;
    private final Cell dropped;
    private final PerCell<Cell> targets;

    public Renaming(Draft draft, UnaryOperator<String> newName) {
        this.draft = draft;
        dropped = draft.given(DROPPED);
        targets = new PerCell<>(cell -> {
            String name = newName.apply(cell.name());
            return name.equals(cell.name()) ? cell : draft.given(name);
        });
    }

    public void apply() {
        for (int i = 0, size = draft.size(); i < size; i++) {
            Cell cell = draft.cell(i);
            Cell target = targets.of(cell);
            if (target != cell && cell.isPresent()) {
                if (target != dropped) {
                    target.addValueOf(cell);
                }
                cell.clear();
            }
        }
    }
}
