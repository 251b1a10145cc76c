package org.sal.formats.product;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;

/** Zeek's logs, as JSON or read from its tables. A notice is an alert. */
public final class Zeek implements Product {
    private static final byte[] NAME = Bytes.of("zeek");

    /** Zeek's JSON does not name its log, but a field that only this log has does. */
    private static final List<String> TELLING_FIELDS = List.of(
            "note=notice",
            "conn_state=conn",
            "trans_id=dns",
            "helo=smtp",
            "request_body_len=http",
            "established=ssl",
            "auth_attempts=ssh",
            "seen_bytes=files",
            "certificate.serial=x509",
            "request_type=kerberos",
            "endpoint=dce_rpc",
            "share_type=smb_mapping",
            "times.modified=smb_files",
            "security_protocol=rdp",
            "seen.indicator=intel");

    private final Mapper to;
    private final Cell time;
    private final Cell note;
    private final Cell originator;
    private final List<Cell> signs;
    private final Map<Cell, byte[]> logs = new LinkedHashMap<>();
    private final Mapping mapping;
    private final Mapping notice;

    public Zeek(Mapper to) {
        this.to = to;
        time = to.draft.given("ts");
        note = to.draft.given("note");
        originator = to.draft.given("id.orig_h");
        signs = Stream.of("id_orig_h", "_path", "_write_ts", "fuid", "suppress_for", "certificate.serial", "peer")
                .map(to.draft::given)
                .toList();
        for (String pair : TELLING_FIELDS) {
            int equals = pair.indexOf('=');
            logs.put(to.draft.given(pair.substring(0, equals)), Bytes.of(pair.substring(equals + 1)));
        }
        mapping = new Mapping(to)
                .move(Fields.CREATION_TIME, "ts")
                .move(Fields.CLASSIFICATION_TEXT, "note")
                .move(Fields.CATEGORY, "_path")
                .move(Fields.PROTOCOL, "proto")
                .move(Fields.SOURCE_ADDRESS, "id.orig_h", "id_orig_h")
                .move(Fields.SOURCE_PORT, "id.orig_p", "id_orig_p")
                .move(Fields.TARGET_ADDRESS, "id.resp_h", "id_resp_h")
                .move(Fields.TARGET_PORT, "id.resp_p", "id_resp_p")
                .move(Fields.TARGET_SERVICE, "service");
        notice = new Mapping(to)
                .move(Fields.SOURCE_ADDRESS, "src", "src_addr")
                .move(Fields.SOURCE_PORT, "src_port")
                .move(Fields.TARGET_ADDRESS, "dst", "dst_addr")
                .move(Fields.TARGET_PORT, "p", "dst_port");
    }

    @Override
    public String label() {
        return "Zeek JSON";
    }

    @Override
    public boolean recognises() {
        return originator.isPresent()
                || (time.isPresent() && (Cell.anyPresent(signs) || note.text().contains("::")));
    }

    @Override
    public void map() {
        boolean alert = note.isPresent();
        to.setAlert(alert);
        to.product.setText(NAME);
        byte[] likelyLog = likelyLog();
        mapping.apply();
        if (alert) {
            notice.apply();
        }
        if (!to.category.isPresent() && likelyLog != null) {
            to.category.setText(likelyLog);
        }
    }

    private byte @Nullable [] likelyLog() {
        for (Map.Entry<Cell, byte[]> log : logs.entrySet()) {
            if (log.getKey().isPresent()) {
                return log.getValue();
            }
        }
        return null;
    }
}
