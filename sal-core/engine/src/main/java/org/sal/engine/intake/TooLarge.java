package org.sal.engine.intake;

import org.sal.engine.Amounts;

/** An input has passed its limit of size. It is no {@link SalException}, so no reader takes it for one bad file. */
public final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TooLarge(String what, long mostBytes) {
        super(what + " is larger than " + Amounts.size(mostBytes) + ", which is the limit.");
    }
}
