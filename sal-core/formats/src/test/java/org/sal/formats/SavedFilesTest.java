package org.sal.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.Value;

/** Files as people, editors and spreadsheets really save them. */
class SavedFilesTest {
    private static final String CSV =
            "creation_time,classification_text,target_port\n2026-03-09T14:07:58Z,requête,80\n2026-03-09T14:08:58Z,\"a; b\",22\n";
    private static final String JSON = "{\"classification_text\":\"requête\"}\n{\"classification_text\":\"b\"}\n";
    private static final String XML =
            "<IDMEF-Message>\n<Alert><Classification text='requête'/></Alert>\n</IDMEF-Message>\n";

    static byte[] gzip(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return packed.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {CSV, JSON, XML})
    void encodingsLineEndsAndCompression(String text) throws IOException {
        Read clean = Read.of(text);
        assertThat(clean.column("classification_text")).contains("requête");
        List<byte[]> files = new ArrayList<>(List.of(
                text.getBytes(ISO_8859_1),
                gzip(text.getBytes(StandardCharsets.UTF_16)),
                com.github.luben.zstd.Zstd.compress(text.getBytes(UTF_8))));
        for (String charset : List.of("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE")) {
            for (String saved : List.of(
                    text,
                    "\uFEFF" + text,
                    text.replace("\n", "\r\n"),
                    text.replace('\n', '\r'),
                    text.strip(),
                    text + "\n\n\0\0")) {
                files.add(saved.getBytes(Charset.forName(charset)));
            }
        }
        for (byte[] file : files) {
            Read read = Read.of(file);
            assertThat(read.events()).isEqualTo(clean.events());
            assertThat(read.rejections()).isEmpty();
        }
    }

    @Test
    void spreadsheets() {
        for (String saved : List.of(
                CSV.replace(',', ';'),
                CSV.replace(',', '\t'),
                "Alerts of March,,\n\n" + CSV + ",,\n",
                "sep=;\n" + CSV.replace(',', ';'),
                CSV.replace("creation_time", " Creation Time"),
                CSV.replace(",80", ",80.0"),
                CSV.replace("\n", ",\n"))) {
            assertThat(Read.of(saved).fields()).as(saved).isEqualTo(Read.of(CSV).fields());
        }
    }

    @Test
    void aSignatureIdThatWasSavedAsAFractionIsWholeAgain() {
        for (String names : List.of("creation_time,classification_text,signature_id", "Time,Signature,Rule ID")) {
            String header = names + "\n2026-03-09T00:00:00Z,Scan,";
            assertThat(Read.of(header + "2001219.0").events().get(0).fields())
                    .containsEntry("signature_id", Value.of("2001219"));
            assertThat(Read.of(header + "4.10").events().get(0).fields())
                    .containsEntry("signature_id", Value.of("4.10"));
        }
    }

    @Test
    void joinedFiles() throws IOException {
        assertThat(Read.of(CSV + "\uFEFF" + CSV).lines()).containsExactly(2L, 3L, 5L, 6L);
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.write(gzip(JSON.getBytes(UTF_8)));
        members.write(gzip(JSON.getBytes(UTF_8)));
        assertThat(Read.of(members.toByteArray()).events()).hasSize(4);
    }

    @Test
    void jsonLaidOutInOtherWays() {
        for (String saved : List.of(
                "[" + JSON.strip().replace("\n", ",") + "]",
                JSON.replace("{", "{\n  ").replace("}", "\n}"),
                JSON.replace("\n", ""),
                "[\n" + JSON.strip().replace("\n", ",\n") + "\n]\n")) {
            assertThat(Read.of(saved).fields())
                    .as(saved)
                    .isEqualTo(Read.of(JSON).fields());
        }
    }

    @Test
    void aTitleAboveADocumentIsRejectedAlone() {
        Read read = Read.of("Exported today\n" + JSON.replace("{", "{\n  ").replace("}", "\n}"));
        assertThat(read.fields()).isEqualTo(Read.of(JSON).fields());
        assertThat(read.rejectedLines()).containsExactly(1L);
    }

    @Test
    void recordsKeepTheirLinesAcrossChunks() {
        Read read = Read.of("classification_text,n\n"
                + IntStream.range(0, 60_000)
                        .mapToObj(n -> "\"two\nlines of text\"," + (2 + 2 * n) + "\n")
                        .collect(Collectors.joining()));
        assertThat(read.events()).hasSize(60_000);
        assertThat(read.column("n"))
                .isEqualTo(read.lines().stream().map(String::valueOf).toList());
    }
}
