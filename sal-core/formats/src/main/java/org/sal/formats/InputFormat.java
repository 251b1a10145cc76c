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
    SNORT_CSV,
    SNORT_JSON,
    ZEEK,
    CEF,
    LEEF,
    IDMEF,
    IDMEFV2,
    EVTX,
    WINDOWS_XML,
    WINDOWS_JSON,
    ECS,
    OCSF,
    CSV,
    PROTOBUF;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
