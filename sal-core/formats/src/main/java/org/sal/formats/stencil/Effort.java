package org.sal.formats.stencil;

/** Keeps the time that is spent on stencils small where they do not pay: in a short input, and where little repeats. */
public final class Effort {
    private static final int RECORDS_BEFORE_START = 1000;
    private static final int TRIAL = 1 << 13;
    private static final int PAUSE = 1 << 17;
    private static final int RECORDS_FOR_A_LESSON = 128;
    private static final int MOST_CREDIT = 4000 * RECORDS_FOR_A_LESSON;

    private int pause = RECORDS_BEFORE_START;
    private int tries;
    private int misses;
    private int credit = MOST_CREDIT;

    /** To be asked once for each record. */
    public boolean mayTry() {
        if (pause > 0) {
            pause--;
            return false;
        }
        if (++tries == TRIAL) {
            pause = misses > TRIAL * 3 / 4 ? PAUSE : 0;
            credit = Math.min(MOST_CREDIT, credit + TRIAL + pause);
            tries = 0;
            misses = 0;
        }
        return true;
    }

    /** To be asked for each record that fitted no stencil. */
    public boolean mayLearn() {
        misses++;
        if (credit < RECORDS_FOR_A_LESSON) {
            return false;
        }
        credit -= RECORDS_FOR_A_LESSON;
        return true;
    }
}
