package org.sal.formats.json;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Value;
import org.sal.formats.ReadOptions;
import org.sal.formats.RecordParser;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.product.Aminer;
import org.sal.formats.product.Mapper;
import org.sal.formats.product.OurNames;
import org.sal.formats.product.Product;
import org.sal.formats.product.Suricata;
import org.sal.formats.product.Wazuh;

/** Reads one JSON record, takes it out of a Splunk export if it is in one, and maps it as its product's. */
public final class JsonRecords implements RecordParser {
    private static final String SPLUNK_RESULT = "result.";

    private final Mapper mapper;
    private final Draft draft;
    private final @Nullable FastJsonScanner fast;
    private final PlainJsonParser plain;
    private final OurNames ourNames;
    private final List<Product> products;
    private final Cell splunkResult;
    private final Cell splunkRaw;

    /** With a format that names a product, every record is mapped as that product's. */
    public JsonRecords(Mapper mapper, ReadOptions options) {
        this.mapper = mapper;
        draft = mapper.draft;
        fast = options.fastPaths() ? new FastJsonScanner(draft) : null;
        plain = new PlainJsonParser(draft);
        ourNames = new OurNames(mapper);
        products = switch (options.format()) {
            case EVE -> List.of(new Suricata(mapper, ""));
            case WAZUH -> List.of(new Wazuh(mapper));
            case AMINER -> List.of(new Aminer(mapper));
            case CEE -> List.of(ourNames);
            default -> List.of(ourNames, new Wazuh(mapper), new Aminer(mapper), new Suricata(mapper, ""));
        };
        splunkResult = draft.given(SPLUNK_RESULT + "_raw");
        splunkRaw = draft.given("_raw");
    }

    @Override
    public String parse(byte[] bytes, int from, int to) {
        read(bytes, from, to);
        Cell raw = splunkResult.isPresent() ? splunkResult : splunkRaw;
        boolean inSplunk = raw.kind() == Cell.Kind.TEXT && raw.bytes()[raw.from()] == '{';
        return inSplunk ? unwrapSplunk(raw) + " in a Splunk export" : map();
    }

    private void read(byte[] bytes, int from, int to) {
        int start = Bytes.skipSpace(bytes, from, to);
        int end = Bytes.trimEnd(bytes, start, to);
        if (fast == null || !fast.scan(bytes, start, end)) {
            draft.clear();
            plain.parse(bytes, start, end);
        }
    }

    private String map() {
        for (int i = 0; i < products.size(); i++) {
            Product product = products.get(i);
            if (products.size() == 1 || product.recognises()) {
                product.map();
                return product.label();
            }
        }
        ourNames.map();
        return "JSON";
    }

    /** Splunk's own fields are kept under {@code splunk.}, but for its copies of the record's. */
    private String unwrapSplunk(Cell raw) {
        byte[] record = Arrays.copyOfRange(raw.bytes(), raw.from(), raw.to());
        raw.clear();
        Map<String, Value> wrapper = new LinkedHashMap<>();
        for (int i = 0; i < draft.size(); i++) {
            Cell cell = draft.cell(i);
            if (cell.isPresent()) {
                wrapper.put(
                        cell.name().substring(cell.name().startsWith(SPLUNK_RESULT) ? SPLUNK_RESULT.length() : 0),
                        cell.value());
            }
        }
        draft.clear();
        read(record, 0, record.length);
        // Splunk marks the fields that it found in arrays with {}.
        wrapper.entrySet()
                .removeIf(field -> draft.given(field.getKey().replace("{}", ""))
                        .text()
                        .equals(field.getValue().text()));
        String label = map();
        wrapper.forEach((name, value) -> draft.given("splunk." + name).add(value));
        mapper.time(draft.given("splunk._time"));
        return label;
    }
}
