package org.sal.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WindowsTest {
    private static final String SYSTEM =
            "<System><Provider Name='Auditing'/><EventID>4625</EventID><TimeCreated SystemTime='2026-03-09 14:07:58.2500000'/>"
                    + "<Channel>Security</Channel><Computer>pc</Computer></System>";
    private static final String XML = "<Event xmlns='http://schemas.microsoft.com/win/2004/08/events/event'>" + SYSTEM
            + "<EventData><Data Name='IpAddress'>::ffff:192.0.2.1</Data><Data Name='IpPort'>-</Data><Data Name='TargetUserName'>ada</Data></EventData></Event>";

    private static String withData(String data) {
        return "<Event>" + SYSTEM + data + "</Event>";
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                XML,
                "<?xml version='1.0'?>\n<Events>\n" + XML + "\n</Events>",
                "Record 1\n<?xml version='1.0'?>\n" + XML,
                "{'Event':{'#attributes':{'xmlns':'x'},'System':{'Provider':{'#attributes':{'Name':'Auditing'}},'EventID':{'#text':4625},'TimeCreated':{'#attributes':{'SystemTime':'2026-03-09T14:07:58.25Z'}},'Channel':'Security','Computer':'pc'},'EventData':{'IpAddress':'::ffff:192.0.2.1','IpPort':'-','TargetUserName':'ada'}}}",
                "{'Event':{'System':{'Provider':{'@Name':'Auditing'},'EventID':'4625','TimeCreated':{'@SystemTime':'2026-03-09T14:07:58.25Z'},'Channel':'Security','Computer':'pc'},'EventData':{'Data':[{'@Name':'IpAddress','#text':'::ffff:192.0.2.1'},{'@Name':'IpPort','#text':'-'},{'@Name':'TargetUserName','#text':'ada'}]}}}",
                "{'EventTime':'2026-03-09T14:07:58.25Z','Hostname':'pc','SourceName':'Auditing','EventID':4625,'Channel':'Security','IpAddress':'::ffff:192.0.2.1','IpPort':'-','TargetUserName':'ada'}",
                "{'@timestamp':'2026-03-09T14:07:58.25Z','winlog':{'event_id':'4625','channel':'Security','provider_name':'Auditing','computer_name':'pc','event_data':{'IpAddress':'::ffff:192.0.2.1','IpPort':'-','TargetUserName':'ada'}}}",
                "TimeCreated,EventId,Channel,Provider,Computer,IpAddress,IpPort,TargetUserName\n2026-03-09T14:07:58.25Z,4625,Security,Auditing,pc,::ffff:192.0.2.1,-,ada"
            })
    void everyToolsShapeGivesTheSameEvent(String text) {
        Read read = Read.of(text.replace('\'', '"'));
        assertThat(read.fields()).isEqualTo(Read.of(XML).fields());
        assertThat(read.guesses()).isEmpty();
        read.assertHas(
                "creation_time=2026-03-09T14:07:58.250Z",
                "event_type=log",
                "source_address=192.0.2.1",
                "source_port=",
                "target_name=pc",
                "target_user=ada",
                "EventID=4625",
                "Provider_Name=Auditing",
                "IpAddress=::ffff:192.0.2.1");
    }

    @Test
    void namesAreThoseOfSigma() {
        Read.of(withData("<EventData><Data>a</Data><Data>b</Data><Data Name='New Value'>c </Data></EventData>"))
                .assertHas("Data=a, b", "NewValue=c ");
        Read.of(
                        withData(
                                "<UserData><Cleared xmlns='x'>\n <Channel>System</Channel>\n <User>ada</User></Cleared></UserData>"))
                .assertHas("Channel=Security", "EventData.Channel=System", "User=ada", "Cleared=");
    }

    @Test
    void whatElasticMovedToEcsGetsItsNameBack() {
        Read.of(
                        "{'winlog':{'event_id':7,'provider_name':'Microsoft-Windows-Sysmon'},'process':{'executable':'a.exe'},'file':{'path':'b.dll'}}"
                                .replace('\'', '"'))
                .assertHas("Image=a.exe", "ImageLoaded=b.dll", "TargetFilename=");
    }

    @Test
    void controlCharactersStayInAnyXml() {
        Read.of(withData("<EventData><Data Name='a'>\3&#4; & x</Data></EventData>"))
                .assertHas("a=\3\4 & x");
        Read read = Read.of("<Alert><Analyzer/><Classification text='a\3b&#4;c'/></Alert>");
        read.assertHas("classification_text=a\3b\4c");
        assertThat(Read.of(read.writtenAs(OutputFormat.IDMEF)).column("classification_text"))
                .containsExactly("a\3b\4c");
    }

    @Test
    void aBrokenEventSpoilsOnlyItself() {
        Read read = Read.of(String.join(
                "\n",
                XML,
                XML.substring(0, 150),
                XML,
                XML.replace("</Channel>", ""),
                XML.replace("ada", "&secret;"),
                XML));
        assertThat(read.lines()).containsExactly(1L, 3L, 6L);
        assertThat(read.rejectedLines()).containsExactly(2L, 4L, 5L);
    }

    @Property(seed = "6", tries = 300)
    void textReadsAsWoodstoxReadsIt(@ForAll Random random) throws XMLStreamException {
        List<String> pieces = List.of(
                "a",
                " ",
                "é😀",
                "&amp;",
                "&lt;",
                "&quot;",
                "&#233;",
                "&#x1F600;",
                "&#13;",
                "\r\n",
                "\t",
                ">",
                "<!-- <a> -->",
                "<![CDATA[<Event>&amp;\r\n]]>",
                "<?a b?>");
        String data = "<Data  Name = \"a\" >x"
                + random.ints(8, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining()) + "</Data >";
        XMLStreamReader library = XMLInputFactory.newFactory().createXMLStreamReader(new StringReader(data));
        library.nextTag();
        Read.of(withData("<EventData>" + data + "</EventData>") + "\n").assertHas("a=" + library.getElementText());
    }
}
