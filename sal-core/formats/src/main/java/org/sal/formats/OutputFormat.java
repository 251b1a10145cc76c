package org.sal.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import org.sal.formats.csv.CsvEventWriter;
import org.sal.formats.idmef.IdmefWriter;
import org.sal.formats.json.JsonLinesWriter;
import org.sal.formats.parquet.ParquetEventWriter;
import org.sal.formats.protobuf.ProtobufWriter;

/** The formats that events can be written in. */
public enum OutputFormat {
    JSONL,
    CSV,
    PROTOBUF,
    IDMEF,
    PARQUET;

    public EventWriter open(OutputStream out) throws IOException {
        return switch (this) {
            case JSONL -> new JsonLinesWriter(out);
            case CSV -> new CsvEventWriter(out);
            case PROTOBUF -> new ProtobufWriter(out);
            case IDMEF -> new IdmefWriter(out);
            case PARQUET -> new ParquetEventWriter(out);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
