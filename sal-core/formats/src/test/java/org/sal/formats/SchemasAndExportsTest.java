package org.sal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SchemasAndExportsTest {
    private static final String ECS =
            "{'@timestamp':'2026-03-09T14:07:58Z','event':{'kind':'alert','module':'suricata','severity':1},'rule':{'name':'Probe','id':'7'},"
                    + "'source':{'ip':'192.0.2.1','port':1},'destination':{'ip':'192.0.2.2'},'threat':{'technique':{'id':['T1190']}}}";

    private static Read json(String text) {
        return Read.of(text.replace('\'', '"'));
    }

    @Test
    void ecs() {
        json(ECS)
                .assertHas(
                        "event_type=ids",
                        "classification_text=Probe",
                        "severity=high",
                        "technique=T1190",
                        "source_port=1",
                        "source.ip=");
        json(ECS.replace("alert", "event")).assertHas("event_type=log", "classification_text=", "rule.name=Probe");
    }

    @Test
    void ocsf() {
        String finding =
                "{'class_uid':2004,'time':1773065278000,'severity_id':4,'finding_info':{'title':'Probe\\n','attacks':[{'technique':{'uid':'T1'}},{'technique':{'uid':'T2'}}]},"
                        + "'evidences':[{'src_endpoint':{'ip':'192.0.2.1'}}],'device':{'hostname':'web'}}";
        json(finding)
                .assertHas(
                        "event_type=ids",
                        "creation_time=2026-03-09T14:07:58Z",
                        "classification_text=Probe",
                        "severity=high",
                        "technique=T1, T2",
                        "source_address=192.0.2.1",
                        "target_name=web");
        json(finding.replace("2004", "4001")).assertHas("event_type=log");
    }

    @Test
    void idmefv2() {
        json("{'Version':'2.D.V08','ID':'a','CreateTime':'2026-03-09T14:07:58Z','Description':'Probe','Priority':'High','Source':[{'IP':'192.0.2.1','Port':[1]}],"
                        + "'Target':[{'IP':'192.0.2.2','Port':[22,23]},{'Location':'door'},{'IP':'192.0.2.3'}]}")
                .assertHas(
                        "classification_text=Probe",
                        "severity=high",
                        "source_port=1",
                        "Source.0.Port=",
                        "target_port=22",
                        "Target.0.Port=22, 23",
                        "target_address_1=192.0.2.3");
    }

    @Test
    void elasticsearchsShapes() {
        String hit = "{'_index':'i','_id':'1','_source':" + ECS + "}";
        for (String export : List.of(
                hit + "\n" + hit,
                "{'index':{'_index':'i'}}\n" + ECS + "\n{'index':{'_index':'i'}}\n" + ECS,
                "{'took':1,'_shards':{'total':1},'hits':{'total':{'value':2},'max_score':null,\n'hits':[" + hit + ",\n"
                        + hit + "]},'aggregations':{'a':{'buckets':[{'key':'}'}]}}}",
                "{\n  'Records': [\n" + ECS + ",\n" + ECS + "\n  ]\n}\n")) {
            Read read = json(export);
            assertThat(read.rejections()).isEmpty();
            assertThat(read.fields())
                    .hasSize(2)
                    .allSatisfy(event -> assertThat(event)
                            .containsAllEntriesOf(json(ECS).fields().get(0)));
        }
    }

    @Test
    void recordsThatHoldAListAreNoEnvelope() {
        assertThat(json("{'events':[{'a':1}],'n':1}\n{'events':[{'a':2}],'n':2}")
                        .column("n"))
                .containsExactly("1", "2");
    }

    @Test
    void splunksRawRecordMayHaveAnyFormatAndItsTimeSettlesAGuess() {
        String raw = "Mar  9 15:07:58 web sshd[7]: Invalid user a from 192.0.2.1";
        for (String export : List.of(
                "{'preview':false,'result':{'_raw':'" + raw
                        + "','_time':'2020-03-09T15:07:58+01:00'}}\n{'preview':false,'lastrow':true}",
                "{'preview':false,'init_offset':0,'messages':[],'fields':[{'name':'_raw'}],'results':[{'_raw':'" + raw
                        + "','_time':'2020-03-09 15:07:58.000 CET'}]}",
                "_time,_raw\n2020-03-09T15:07:58.000+0100,'" + raw + "'")) {
            Read read = json(export);
            read.assertHas("creation_time=2020-03-09T14:07:58Z", "source_address=192.0.2.1");
            assertThat(read.guesses()).isEmpty();
        }
    }

    @Test
    void splunksFieldsStandInForARawRecordInAnUnknownFormat() {
        json("{'preview':false,'result':{'_raw':'what now','_time':'1773065278','source':'a.log','src_ip':'192.0.2.1','signature':'Probe'}}")
                .assertHas(
                        "message=what now",
                        "source_address=192.0.2.1",
                        "classification_text=Probe",
                        "splunk.source=a.log",
                        "creation_time=2026-03-09T14:07:58Z");
    }
}
