package org.sal.formats;

import java.util.Locale;

/** What a user may say that an input is, instead of having it detected. */
public enum InputFormat {
    AUTO,
    CEE,
    EVE,
    WAZUH,
    AMINER,
    JSONL,
    SYSLOG,
    SNORT_FAST,
    SURICATA_FAST,
    SNORT_FULL,
    IDMEF,
    CSV,
    PROTOBUF;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
