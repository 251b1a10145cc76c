package org.sal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What each product's record becomes. */
class ProductsTest {
    static final String EVE = """
        {"timestamp":"2026-03-09T15:07:58.250000+0100","flow_id":9,"event_type":"alert","src_ip":"2001:0db8:0000:0000:0000:0000:0000:0001",\
        "src_port":4000,"dest_ip":"10.0.0.1","dest_port":80,"proto":"TCP","payload":"","alert":{"signature_id":7,"signature":" Probe ",\
        "category":"Scan","severity":2,"metadata":{"cve":["CVE_2021_1"],"mitre_technique_id":["T1190"]}},"files":[{"size":1},{"size":2}]}""";

    @Test
    void eveKeepsEveryFieldOnce() {
        Map<String, String> expected = new HashMap<>(Map.of(
                "creation_time",
                "2026-03-09T14:07:58.250Z",
                "event_type",
                "ids",
                "prod_name",
                "suricata",
                "classification_text",
                "Probe",
                "severity",
                "medium",
                "signature_id",
                "7",
                "category",
                "Scan",
                "reference",
                "CVE-2021-1",
                "technique",
                "T1190",
                "protocol",
                "TCP"));
        expected.putAll(Map.of(
                "source_address",
                "2001:db8::1",
                "source_port",
                "4000",
                "target_address",
                "10.0.0.1",
                "target_port",
                "80",
                "flow_id",
                "9",
                "original.event_type",
                "alert",
                "alert.severity",
                "2",
                "alert.metadata.cve",
                "CVE_2021_1",
                "files.0.size",
                "1",
                "files.1.size",
                "2"));
        assertThat(Read.of(EVE).only()).isEqualTo(expected);
    }

    @Test
    void eveThatIsNoAlertIsALog() {
        assertThat(Read.of("{\"timestamp\":\"2026-03-09T14:07:58Z\",\"event_type\":\"flow\"}")
                        .only())
                .containsEntry("event_type", "log")
                .containsEntry("original.event_type", "flow");
    }

    @Test
    void eveWithAnAlertIsOneUnlessItIsADrop() {
        assertThat(Read.of(EVE.replace(":\"alert\"", ":\"Alert \"") + "\n" + EVE.replace(":\"alert\"", ":\"drop\""))
                        .column("event_type"))
                .containsExactly("ids", "log");
    }

    @Test
    void jsonAsScriptsWriteIt() {
        assertThat(Read.of("{\"a\":NaN,\"b\":-Infinity,\"c\":1e999,}").only())
                .containsEntry("a", "NaN")
                .containsEntry("b", "-Infinity")
                .containsEntry("c", "1E+999");
    }

    @Test
    void aSplunkExportGivesItsRecordsAndItsOwnFields() {
        String row = "{\"result\":{\"_raw\":\"" + EVE.replace("\"", "\\\"")
                + "\",\"host\":\"sensor\",\"src_port\":\"4000\"}}";
        Map<String, String> expected = new HashMap<>(Read.of(EVE).only());
        expected.put("splunk.host", "sensor");
        assertThat(Read.of(row).only()).isEqualTo(expected);
        assertThat(Read.of("[" + row + "]").only()).isEqualTo(expected);
    }

    @Test
    void wazuhIsAboutItsAgentUnlessItNamesATarget() {
        String alert =
                "{\"timestamp\":\"2026-03-09T14:07:58Z\",\"rule\":{\"level\":10,\"description\":\"Brute force\",\"id\":\"57\",\"mitre\":{\"id\":[\"T1110\"]}},\"agent\":{\"name\":\"web\",\"ip\":\"10.0.0.9\"},\"data\":{\"srcip\":\"192.0.2.1\"EXTRA}}";
        assertThat(Read.of(alert.replace("EXTRA", "")).only())
                .containsEntry("target_address", "10.0.0.9")
                .containsEntry("target_name", "web")
                .containsEntry("severity", "high")
                .containsEntry("technique", "T1110");
        assertThat(Read.of(alert.replace("EXTRA", ",\"dstip\":\"10.0.0.2:80\"")).only())
                .containsEntry("target_address", "10.0.0.2")
                .containsEntry("target_port", "80")
                .doesNotContainKey("target_name");
    }

    @Test
    void aSuricataAlertInWazuhIsSuricatas() {
        assertThat(Read.of("{\"rule\":{\"level\":3,\"description\":\"Suricata: Alert - Probe\"},\"data\":" + EVE + "}")
                        .only())
                .containsEntry("classification_text", "Probe")
                .containsEntry("severity", "medium")
                .containsEntry("target_port", "80")
                .containsEntry("rule.description", "Suricata: Alert - Probe");
    }

    @Test
    void aminer() {
        assertThat(Read.of(
                                "{\"AnalysisComponent\":{\"AnalysisComponentName\":\"New path\"},\"LogData\":{\"Timestamps\":[1773065278.25]},\"AMiner\":{\"ID\":\"10.0.0.4\"}}")
                        .only())
                .containsEntry("classification_text", "New path")
                .containsEntry("creation_time", "2026-03-09T14:07:58.250Z")
                .containsEntry("target_address", "10.0.0.4");
    }

    @Test
    void ceeInSyslogTakesTheHeadersTimeOnlyIfItHasNone() {
        assertThat(Read.of("<13>Mar  9 14:07:58 web app[7]: @cee: {\"n\":1}").only())
                .containsEntry("creation_time", "2026-03-09T14:07:58Z")
                .containsEntry("target_name", "web")
                .containsEntry("target_processid", "7")
                .containsEntry("event_type", "log")
                .containsEntry("n", "1");
        assertThat(Read.of("<13>1 2026-01-01T00:00:00Z web app - - - @cee:{\"creation_time\":1773065278000}")
                        .only())
                .containsEntry("creation_time", "2026-03-09T14:07:58Z")
                .containsEntry("event_type", "ids")
                .containsEntry("syslog.timestamp", "2026-01-01T00:00:00Z");
    }

    @Test
    void snortFull() {
        Read read = Read.of("""
            [**] [1:9:2] Login [**]
            [Classification: Misc activity] [Priority: 3]
            03/09-14:07:58.250000 192.0.2.1:4000 -> 10.0.0.1:22
            TCP TTL:64 TOS:0x0 ID:1 IpLen:20 DgmLen:40 DF
            ***AP*** Seq: 0x1  Ack: 0x2  Win: 0x3  TcpLen: 20
            [Xref => http://example.org/9]
            """);
        assertThat(read.only())
                .containsEntry("protocol", "TCP")
                .containsEntry("target_port", "22")
                .containsEntry("packet.ttl", "64")
                .containsEntry("packet.details", "DF ***AP***")
                .containsEntry("reference", "http://example.org/9");
    }

    @Test
    void suricataFastHasNoPortsInIcmp() {
        assertThat(Read.of(
                                "03/09/2026-14:07:58.250000  [Drop] [**] [1:9:2] Ping [**] [Classification: (null)] [Priority: 3] {ICMP} 192.0.2.1:8 -> 10.0.0.1:0")
                        .only())
                .containsEntry("icmp_type", "8")
                .containsEntry("action", "Drop")
                .containsEntry("prod_name", "suricata")
                .doesNotContainKeys("source_port", "category");
    }

    @Test
    void aValueThatDoesNotFitOurFieldIsKeptBesideIt() {
        assertThat(Read.of("classification_text,severity,target_port,technique\nx,awful,http,T1;T2\n")
                        .only())
                .isEqualTo(Map.of(
                        "event_type",
                        "ids",
                        "classification_text",
                        "x",
                        "original.severity",
                        "awful",
                        "original.target_port",
                        "http",
                        "technique",
                        "T1, T2"));
    }
}
