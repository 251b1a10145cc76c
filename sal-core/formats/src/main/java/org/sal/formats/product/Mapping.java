package org.sal.formats.product;

import java.util.Arrays;

/** A product's table: for each of our fields, the names that may give it, best first. */
public final class Mapping {
    private final Mapper to;
    private Step[] steps = {};

    public Mapping(Mapper to) {
        this.to = to;
    }

    /** The value leaves its own name, if our field holds all of it. */
    public Mapping move(String field, String... names) {
        return add(field, names, false);
    }

    /** For a value whose own name says more than ours does. */
    public Mapping copy(String field, String... names) {
        return add(field, names, true);
    }

    private Mapping add(String field, String[] names, boolean keeps) {
        for (String name : names) {
            steps = Arrays.copyOf(steps, steps.length + 1);
            steps[steps.length - 1] = new Step(to, field, to.draft.given(name), keeps);
        }
        return this;
    }

    public void apply() {
        for (Step step : steps) {
            if (step.from.isPresent()) {
                step.run();
            }
        }
    }
}
