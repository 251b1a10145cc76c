package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.Charset;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlatLogsTest {
    private static final String TABLE =
            "Date,Time,Src IP,Destination,DPort,Alert Name,Severity,Class\n2026-03-09,14:07:58,192.0.2.1:5,192.0.2.2,22,[1:2003:4] Probe,Major,Scan\n";

    @Test
    void commonNamesAreMappedAndTheMappingIsShown() {
        Read read = Read.of(TABLE);
        read.assertHas(
                "creation_time=2026-03-09T14:07:58Z",
                "event_type=ids",
                "classification_text=Probe",
                "signature_id=2003",
                "severity=high",
                "category=Scan",
                "source_address=192.0.2.1",
                "source_port=5",
                "target_port=22");
        assertThat(read.guesses().get("fields"))
                .contains("'Date' and 'Time' as creation_time", "'Src IP' as source_address", "--fields");
        for (String saved : List.of(
                "Export of March,,,,,,,\nby the SOC\n\n" + TABLE,
                TABLE.replace(',', ';'),
                TABLE.replace("Src IP", "SRC_IP"))) {
            assertThat(Read.of(saved).fields()).as(saved).isEqualTo(read.fields());
        }
    }

    @Test
    void aNameIsNotMappedIfItsValueDoesNotFit() {
        Read.of(
                        "{\"timestamp\":1773065278,\"event_type\":\"login\",\"time\":12,\"source\":\"auth.log\",\"client\":{\"ip\":\"::1\"},\"message\":\"hi\",\"class\":\"a\",\"protocol\":\"tcp\"}")
                .assertHas(
                        "event_type=log",
                        "prod_name=",
                        "time=12",
                        "source=auth.log",
                        "source_address=::1",
                        "message=hi",
                        "class=a",
                        "creation_time=2026-03-09T14:07:58Z");
    }

    @Test
    void aSpreadsheetsSerialDateIsNotPassedOverInSilence() {
        assertThat(Read.of("Timestamp,Src IP\n46090.58,::1\n").guesses().get("time"))
                .contains("'Timestamp'", "save it as text");
    }

    @Test
    void theUserHasTheLastWord() {
        Read read = Read.with(
                TABLE.getBytes(UTF_8),
                "fields",
                "source_address=Destination,target_address=Src IP,category=,protocol=Prot");
        read.assertHas("source_address=192.0.2.2", "target_address=192.0.2.1", "category=", "Class=Scan");
        assertThat(read.guesses().get("columns")).contains("no column 'Prot'");
        assertThatThrownBy(() -> Read.with(new byte[0], "fields", "source_adress=a"))
                .hasMessageContaining("Did you mean source_address?");
    }

    @Test
    void anotherCodePageIsNamedByTheUser() {
        byte[] file = "classification_text;узел\nатака;a\n".getBytes(Charset.forName("windows-1251"));
        assertThat(Read.of(file).guesses().get("encoding")).contains("--encoding");
        Read read = Read.with(file, "encoding", "windows-1251");
        read.assertHas("classification_text=атака", "узел=a");
        assertThat(read.guesses()).isEmpty();
    }

    @Test
    void ourOwnOutputIsNotMappedAgain() {
        Read read = Read.of("{\"EventID\":1,\"Channel\":\"a\",\"user\":\"b\",\"dst\":\"192.0.2.1\"}");
        assertThat(Read.of(read.writtenAs(OutputFormat.JSONL)).fields()).isEqualTo(read.fields());
    }
}
