package org.sal.engine.detection;

import java.util.Locale;

/** What a server keeps for one of the built-in modules that raise alerts. */
public enum ShelfKind {
    RULES("sigma", "rule"),
    FEEDS("intel", "feed");

    public final String module;

    /** The name of the detail that has an entry's id. */
    final String idDetail;

    ShelfKind(String module, String idDetail) {
        this.module = module;
        this.idDetail = idDetail;
    }

    /** The setting that takes the files. */
    String filesSetting() {
        return module + "." + this;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
