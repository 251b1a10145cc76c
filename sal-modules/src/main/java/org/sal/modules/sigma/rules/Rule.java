package org.sal.modules.sigma.rules;

/** A detection or a correlation. Rules are compared by identity. */
public abstract sealed class Rule permits DetectionRule, Correlation {
    public final Heading heading;

    Rule(Heading heading) {
        this.heading = heading;
    }
}
