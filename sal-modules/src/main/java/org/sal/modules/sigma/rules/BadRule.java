package org.sal.modules.sigma.rules;

import org.sal.api.Words;

/** Why a document cannot be used. */
final class BadRule extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int line;

    BadRule(int line, String why) {
        super(why, null, false, false);
        this.line = line;
    }

    String why() {
        return String.valueOf(getMessage());
    }

    static String quoted(String text) {
        return "'" + Words.shorten(text, 80) + "'";
    }
}
