package org.sal.formats.product;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;

/** What flat logs commonly call our fields. Case, and all but letters and digits, do not count. */
public final class AliasTable {
    /** Stands for a time of day, which is a time together with a date. */
    static final String CLOCK = "time";

    static final String DATE = "date";

    /**
     * One name's meaning.
     *
     * @param rank of two names for one field, the lower wins
     * @param needsSignature the name is too general to mean our field in anything but an alert
     */
    record Alias(String field, int rank, boolean needsSignature) {}

    private static final Map<String, Alias> BY_NAME = new HashMap<>();

    static {
        add(
                Fields.CREATION_TIME,
                "timestamp datetime eventtime eventtimestamp timegenerated generatetime generatedtime timecreated"
                        + " alerttime logtime starttime stime firstseen ts time timeutc utctime timestamputc dateandtime createdat"
                        + " created receivetime receivedtime realtimetimestamp date eventdate epoch when");
        add(
                Fields.CLASSIFICATION_TEXT,
                "signature signaturename signame alertsignature alertname alert rulename threatname"
                        + " threatcontentname attackname attack detectionname alertmessage alertmsg ruletitle alerttitle");
        add(Fields.SIGNATURE_ID, "signatureid sigid ruleid threatid attackid");
        add(Fields.SEVERITY, "alertseverity threatseverity risk risklevel level loglevel");
        add(Fields.CATEGORY, "alertcategory threatcategory attackcategory attackcat classtype");
        add(Fields.REFERENCE, "cve cveid references");
        add(Fields.TECHNIQUE, "techniqueid mitretechnique mitretechniqueid mitreid");
        add(Fields.PROTOCOL, "proto transport ipprotocol protocolname");
        add(
                Fields.SOURCE_ADDRESS,
                "sourceaddress srcip sourceip srcaddr srcaddress sourceaddr sourceipaddress srcipaddr ipsrc"
                        + " ipv4srcaddr saddr sourceipv4address attackerip attacker clientip clientaddress remoteaddr remoteip"
                        + " remoteaddress origh cip src source ipaddress ip");
        add(Fields.SOURCE_PORT, "sourceport srcport sport spt l4srcport clientport remoteport origp");
        add(Fields.SOURCE_NAME, "sourcehost srchost sourcehostname srchostname shost clienthost");
        add(Fields.SOURCE_USER, "sourceuser srcuser sourceusername suser");
        add(
                Fields.TARGET_ADDRESS,
                "targetaddress dstip destip destinationip targetip dstaddr destaddr dstaddress destaddress"
                        + " destinationaddress destinationaddr destinationipaddress dstipaddr ipdst ipv4dstaddr daddr victimip victim"
                        + " serverip serveraddress resph dst dest destination target");
        add(
                Fields.TARGET_PORT,
                "targetport dstport destport destinationport dport dsport dpt l4dstport serverport respp port");
        add(Fields.TARGET_NAME, "targethost dsthost desthost destinationhost destinationhostname dhost");
        add(
                Fields.TARGET_USER,
                "targetusername dstuser destuser destinationuser duser username user account accountname");
        add(Fields.TARGET_PROCESS, "processname process program syslogidentifier");
        add(Fields.PROD_NAME, "product productname");
        addForAlerts(Fields.CLASSIFICATION_TEXT, "msg message description title name rule label");
        addForAlerts(Fields.SIGNATURE_ID, "sid");
        addForAlerts(Fields.SEVERITY, "priority prio");
        addForAlerts(Fields.CATEGORY, "classification class");
        addForAlerts(Fields.REFERENCE, "xref");
        addForAlerts(Fields.TARGET_NAME, "hostname host computer computername");
    }

    private AliasTable() {}

    private static void add(String field, String names) {
        Stream.of(names.split(" ")).forEach(name -> BY_NAME.put(name, new Alias(field, BY_NAME.size(), false)));
    }

    private static void addForAlerts(String field, String names) {
        Stream.of(names.split(" ")).forEach(name -> BY_NAME.put(name, new Alias(field, BY_NAME.size(), true)));
    }

    static String plain(String name) {
        StringBuilder plain = new StringBuilder();
        name.toLowerCase(Locale.ROOT)
                .codePoints()
                .filter(Character::isLetterOrDigit)
                .forEach(plain::appendCodePoint);
        return plain.toString();
    }

    static @Nullable Alias of(String name) {
        String plain = plain(name);
        for (String field : Fields.STANDARD) {
            if (plain(field).equals(plain) && !field.equals(Fields.EVENT_TYPE)) {
                return new Alias(field, -1, false);
            }
        }
        return BY_NAME.get(plain);
    }

    /** The field that a name may stand for. */
    public static Optional<String> fieldOf(String name) {
        return Optional.ofNullable(of(name)).map(Alias::field);
    }
}
