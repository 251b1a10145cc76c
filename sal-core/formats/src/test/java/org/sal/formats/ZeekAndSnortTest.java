package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sal.api.Value;

class ZeekAndSnortTest {
    private static String zeek(String path, String fields, String types, String... rows) {
        return ("#separator \\x09\n#set_separator~,\n#empty_field~(empty)\n#unset_field~-\n#path~" + path + "\n#fields~"
                        + fields + "\n#types~" + types + "\n" + String.join("\n", rows) + "\n#close~2026-03-09\n")
                .replace('~', '\t');
    }

    @Test
    void zeeksTableReadsAsItsJson() {
        Read table = Read.of(zeek(
                "dns",
                "ts~id.orig_h~id.resp_p~trans_id~rtt~AA~query~answers~TTLs~none~nothing",
                "time~addr~port~count~interval~bool~string~vector[string]~vector[interval]~string~set[string]",
                "1773065278.250000~2001:0db8::1~53~7~0.5~T~\\xc3\\xa9\\x09\\\\~a\\x2cb,c~1.5,2.5~-~(empty)~"));
        Read json = Read.of("""
                {"ts":"2026-03-09T14:07:58.25Z","id.orig_h":"2001:db8::1","id.resp_p":53,"trans_id":7,"rtt":0.5,"AA":true,\
                "query":"é\\t\\\\","answers":["a,b","c"],"TTLs":[1.5,2.5],"nothing":[]}""");
        assertThat(table.fields()).isEqualTo(json.fields());
        table.assertHas("prod_name=zeek", "category=dns", "event_type=log", "target_port=53");
    }

    @Test
    void spacesAtTheEndsOfZeeksLinesMeanNothing() {
        String log = zeek("dns", "ts~AA", "time~bool", "1773065278.0~T");
        assertThat(Read.of(log.replace("\n", " \n")).fields())
                .isEqualTo(Read.of(log).fields());
    }

    @Test
    void joinedZeekLogsKeepTheirOwnColumnsAcrossChunks() {
        String[] many = Collections.nCopies(20_000, "1773065278.0~192.0.2.1").toArray(String[]::new);
        Read read = Read.of(zeek("conn", "ts~id.orig_h", "time~addr", many)
                + zeek("conn", "ts~id.resp_h", "time~addr", many)
                + zeek(
                        "notice",
                        "ts~note~src~p",
                        "time~enum~addr~port",
                        "1773065278.0~Scan::Port~192.0.2.9~22",
                        "1773065278.0~cut"));
        assertThat(read.column("target_address").stream().filter("192.0.2.1"::equals))
                .hasSize(20_000);
        assertThat(read.fields().get(40_000))
                .containsEntry("classification_text", Value.of("Scan::Port"))
                .containsEntry("event_type", Value.of("ids"))
                .containsEntry("source_address", Value.of("192.0.2.9"))
                .containsEntry("target_port", Value.of(22));
        assertThat(read.rejectedLines()).containsExactly(40_025L);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "03/09-14:07:58.250000 ,1,2003,4,\"a, b\",TCP,2001:db8::a:80,4000,192.0.2.2,22,,,,,,,,,64,0,1,40,40,,,,",
                "03/09/26-14:07:58.250000 ,1,2003,4,\"a, b\",TCP,2001:db8::a:80,4000,192.0.2.2,22,9,Misc,2,alert,Allow",
                "03/09-14:07:58.250000;1;2003;4;a, b;TCP;2001:db8::a:80;4000;192.0.2.2;22\n;;;;;;;;;\n",
                "\"03/09-14:07:58.250000\",\"1\",\"2003\",\"4\",\"a\",\"TCP\",\"2001:db8::a:80\",\"4000\",\"192.0.2.2\",\"22\",",
                "03/09-14:07:58.250000, 9, TCP, raw, 40, C2S, 2001:db8::a:80:4000, 192.0.2.2:22, 1:2003:4, allow",
                "timestamp,rule,proto,src_ap,dst_ap\n03/09-14:07:58.250000,1:2003:4,TCP,2001:db8::a:80:4000,192.0.2.2:22",
                "{ \"timestamp\" : \"03/09-14:07:58.250000\", \"proto\" : \"TCP\", \"src_ap\" : \"2001:db8::a:80:4000\", \"dst_ap\" : \"192.0.2.2:22\", \"rule\" : \"1:2003:4\" }",
                "{\"seconds\":1773065278,\"timestamp\":\"03/09-19:07:58.250000\",\"proto\":\"TCP\",\"src_addr\":\"2001:db8::a:80\",\"src_port\":4000,\"dst_addr\":\"192.0.2.2\",\"dst_port\":22,\"gid\":1,\"sid\":2003,\"rev\":4}"
            })
    void snortsLayouts(String text) {
        Read.of(text)
                .assertHas(
                        "creation_time=2026-03-09T14:07:58.250Z",
                        "prod_name=snort",
                        "signature_id=2003",
                        "rev=4",
                        "protocol=TCP",
                        "source_address=2001:db8::a:80",
                        "source_port=4000",
                        "target_port=22");
    }

    @Test
    void snortsJsonRollsOverAtNewYearAndABrokenLineSpoilsOnlyItself() {
        Read read = Read.of("""
                { "timestamp" : "12/31-23:59:59.0", "proto" : "ICMP", "src_ap" : "192.0.2.1:0" }
                { "timestamp" : "12/31-23:59:59.5", "service" : , "src_ap" : "192.0.2.1:0" }
                { "timestamp" : "01/01-00:00:01.0", "proto" : "ICMP", "src_ap" : "192.0.2.1:0" }
                """.getBytes(UTF_8), new ReadOptions(InputFormat.AUTO, null, 2020, true));
        assertThat(read.column("creation_time")).containsExactly("2020-12-31T23:59:59Z", "2021-01-01T00:00:01Z");
        assertThat(read.column("source_port")).containsOnlyNulls();
        assertThat(read.rejectedLines()).containsExactly(2L);
    }

    @Test
    void snortsCsvInAnotherOrderIsReadByItsValuesOrAsksForAHeader() {
        Read read = Read.of("03/09-14:07:58.25, UDP, 1:2003:4, \"A probe\", 192.0.2.1, 5, 192.0.2.2, 53, 40");
        read.assertHas(
                "protocol=UDP",
                "signature_id=2003",
                "classification_text=A probe",
                "source_port=5",
                "target_port=53",
                "column_9=40");
        assertThat(read.guesses().get("columns")).contains("timestamp,proto,rule,msg,src_addr,src_port");
        assertThat(Read.of("03/09-14:07:58.25 ,\"x\",192.0.2.1")
                        .rejections()
                        .get(0)
                        .reason())
                .contains("put a line with their names");
    }
}
