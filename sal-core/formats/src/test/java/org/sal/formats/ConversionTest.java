package org.sal.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.sal.api.Value;

class ConversionTest {
    private static Read randomEvents(Random random) {
        RandomJson json = new RandomJson(random);
        return Read.of(ProductsTest.EVE + "\n"
                + IntStream.range(0, 20).mapToObj(i -> json.object(2)).collect(Collectors.joining("\n")));
    }

    @Property(seed = "1", tries = 100)
    void jsonLinesAndProtobufLoseNothing(@ForAll Random random) {
        Read events = randomEvents(random);
        assertThat(Read.of(events.writtenAs(OutputFormat.PROTOBUF)).fields()).isEqualTo(events.fields());
        assertThat(Read.of(events.writtenAs(OutputFormat.JSONL)).fields()).isEqualTo(events.fields());
    }

    @Property(seed = "2", tries = 100)
    void idmefCarriesEveryField(@ForAll Random random) {
        Read events = randomEvents(random);
        List<Map<String, Value>> back =
                Read.of(events.writtenAs(OutputFormat.IDMEF)).fields();
        back.forEach(event -> event.keySet().removeIf(name -> name.startsWith("idmef.")));
        assertThat(back).isEqualTo(events.fields());
    }

    @Test
    void severalTargetsRepeatedUsersAndEmbeddedXmlComeBack() {
        Read read = Read.of("""
            <i:Alert><i:Analyzer/><i:CreateTime ntpstamp="0xed5952be.0x40000000">2001-01-01T00:00:00Z</i:CreateTime>
            <i:Target><i:Node><i:Address><i:address>0x0a000001</i:address></i:Address></i:Node>
              <i:User><i:UserId><i:name>root</i:name></i:UserId><i:UserId><i:name>root</i:name></i:UserId></i:User></i:Target>
            <i:Target><i:Node><i:Address><i:address>10.0.0.2</i:address></i:Address></i:Node></i:Target>
            <i:Classification text="Sweep"/>
            <i:AdditionalData type="xmltext"><i:xmltext>a <b c="d">e</b> &lt;f</i:xmltext></i:AdditionalData></i:Alert>
            """);
        assertThat(read.only())
                .containsEntry("creation_time", "2026-03-09T14:07:58.250Z")
                .containsEntry("target_address", "10.0.0.1")
                .containsEntry("target_address_1", "10.0.0.2")
                .containsEntry("target_user", "root")
                .doesNotContainKey("idmef.Alert.Classification.@text");
        String xml = new String(read.writtenAs(OutputFormat.IDMEF), UTF_8);
        assertThat(xml)
                .contains("<xmltext>a <b c=\"d\">e</b> &lt;f</xmltext>", "0x0a000001")
                .doesNotContain("cee:");
        assertThat(xml.split("<name>root</name>", -1)).hasSize(3);
        assertThat(Read.of(xml).fields()).isEqualTo(read.fields());
    }

    @Test
    void csvHasEveryFieldAndNoFormula() {
        Read read =
                Read.of("{\"classification_text\":\"=1+1\",\"n\":-5}\n{\"technique\":[\"T1\",\"T2\"],\"@x\":\"a,b\"}");
        assertThat(new String(read.writtenAs(OutputFormat.CSV), UTF_8).lines())
                .containsExactly(
                        "event_type,classification_text,technique,n,'@x",
                        "ids,'=1+1,,-5,",
                        "ids,,\"[\"\"T1\"\",\"\"T2\"\"]\",,\"a,b\"");
        assertThat(Read.of(read.writtenAs(OutputFormat.CSV)).column("technique"))
                .containsExactly(null, "T1, T2");
    }

    @Test
    void aCutOffProtobufFileKeepsItsWholeMessages() {
        byte[] bytes = Read.of((ProductsTest.EVE + "\n").repeat(3)).writtenAs(OutputFormat.PROTOBUF);
        Read read = Read.of(Arrays.copyOf(bytes, bytes.length - 9));
        assertThat(read.lines()).containsExactly(1L, 2L);
        assertThat(read.rejectedLines()).containsExactly(3L);
    }
}
