package org.sal.formats.product;

import static java.util.Objects.requireNonNull;

import inet.ipaddr.IPAddress;
import inet.ipaddr.IPAddressString;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.api.Severity;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.formats.bytes.Bytes;
import org.sal.formats.event.BadRecord;
import org.sal.formats.event.Cell;
import org.sal.formats.event.Draft;
import org.sal.formats.event.ListText;
import org.sal.formats.time.TimeReader;

/**
 * Our standard fields, and the steps by which a product's fields reach them. A step that loses nothing empties the cell
 * it read. A step does nothing if that cell is absent or unfit, or if the standard field is already set.
 */
public final class Mapper {
    private static final byte[] IDS = Bytes.of(Fields.IDS);
    private static final byte[] LOG = Bytes.of(Fields.LOG);
    private static final Map<Severity, byte[]> SEVERITIES = Arrays.stream(Severity.values())
            .collect(Collectors.toMap(severity -> severity, severity -> Bytes.of(severity.text())));
    private static final Pattern FINER_THAN_MICROS = Pattern.compile("[.,][0-9]{6}0*[1-9]");
    private static final Pattern LIST_SEPARATOR = Pattern.compile("\\s*[;|]\\s*|,\\s+");
    private static final Pattern NUMBER = Pattern.compile("-?[0-9]+(\\.[0-9]+)?");
    private static final int LEAST_EPOCH_DIGITS = 9;
    private static final int LONGEST_IPV6 = 45;
    private static final int LONGEST_MICROS_TIME = "2026-03-09T14:07:58.123456+0000".length();
    private static final int REMEMBERED_ADDRESSES = 1 << 16;

    public final Draft draft;
    public final TimeReader times;
    public final Notes notes = new Notes();

    /** See {@link Draft#scratch}. */
    public final Cell standIn;

    public final Cell time;
    public final Cell type;
    public final Cell product;
    public final Cell signature;
    public final Cell signatureId;
    public final Cell severity;
    public final Cell category;
    public final Cell protocol;
    public final Cell sourceAddress;
    public final Cell sourcePort;
    public final Cell targetName;
    public final Cell targetAddress;
    public final Cell targetPort;

    private final Map<String, byte[]> shortIpv6 = new HashMap<>();
    private @Nullable Trace trace;

    public Mapper(Draft draft, TimeReader times) {
        this.draft = draft;
        this.times = times;
        standIn = draft.scratch();
        time = draft.standard(Fields.CREATION_TIME);
        type = draft.standard(Fields.EVENT_TYPE);
        product = draft.standard(Fields.PROD_NAME);
        signature = draft.standard(Fields.CLASSIFICATION_TEXT);
        signatureId = draft.standard(Fields.SIGNATURE_ID);
        severity = draft.standard(Fields.SEVERITY);
        category = draft.standard(Fields.CATEGORY);
        protocol = draft.standard(Fields.PROTOCOL);
        sourceAddress = draft.standard(Fields.SOURCE_ADDRESS);
        sourcePort = draft.standard(Fields.SOURCE_PORT);
        targetName = draft.standard(Fields.TARGET_NAME);
        targetAddress = draft.standard(Fields.TARGET_ADDRESS);
        targetPort = draft.standard(Fields.TARGET_PORT);
    }

    /** Notes what is done with the draft's values from now on. */
    public Trace startTrace() {
        draft.forgetUses();
        trace = new Trace(this);
        return trace;
    }

    public void endTrace() {
        trace = null;
    }

    /** The trace, if there is one and neither cell has been used. */
    private @Nullable Trace traceIfUnused(Cell to, Cell from) {
        return trace == null || to.wasUsed() || from.wasUsed() ? null : trace;
    }

    public void setAlert(boolean alert) {
        type.setText(alert ? IDS : LOG);
    }

    boolean isAlert() {
        return type.textEquals(IDS);
    }

    /** Moves {@code ids} or {@code log}. */
    void type(Cell from) {
        if (OurNames.isOurType(from)) {
            setAlert(from.text().strip().equalsIgnoreCase(Fields.IDS));
            from.clear();
        }
    }

    public void setSeverity(Severity level) {
        severity.setText(requireNonNull(SEVERITIES.get(level)));
    }

    /** Snort's and Suricata's priority: 1 is the worst, and 0 means that the rule gives none. */
    public void setPriority(long priority) {
        if (priority > 0) {
            setSeverity(
                    priority == 1
                            ? Severity.HIGH
                            : priority == 2 ? Severity.MEDIUM : priority == 3 ? Severity.LOW : Severity.INFO);
        }
    }

    public void time(Cell from) {
        if (from.isPresent() && !time.isPresent()) {
            Trace noting = traceIfUnused(time, from);
            time.setNumber(Cell.Kind.TIME, times.read(from));
            if (!saysMoreThanItsTime(from)) {
                from.clear();
                if (noting != null) {
                    noting.moved(Move.Way.TIME, from, time);
                }
            }
        }
    }

    static boolean saysMoreThanItsTime(Cell cell) {
        return cell.kind() == Cell.Kind.LIST
                || (cell.to() - cell.from() > LONGEST_MICROS_TIME
                        && FINER_THAN_MICROS.matcher(cell.text()).find());
    }

    /** For a name that does not always hold a time: a value that is none stays where it is, and the user is told. */
    public void timeIfReadable(Cell from) {
        if (!from.isPresent() || time.isPresent()) {
            return;
        }
        // A small number under such a name is more likely a duration.
        boolean numeric = from.kind() != Cell.Kind.LIST && from.kind() != Cell.Kind.FLAG && from.to() > from.from();
        int digits = numeric ? Bytes.skipDigits(from.bytes(), from.from(), from.to()) : from.from();
        if (numeric
                && digits - from.from() < LEAST_EPOCH_DIGITS
                && NUMBER.matcher(from.text()).matches()) {
            notes.add(
                    "time",
                    "'" + Words.shorten(from.name(), 40)
                            + "' is not taken as the time, since it holds a small number; if that is a spreadsheet's date, save it as text.");
            return;
        }
        try {
            time(from);
        } catch (BadRecord notATime) {
            notes.add(
                    "time",
                    "'" + Words.shorten(from.name(), 40) + "' is not taken as the time, since " + notATime.reason()
                            + ".");
        }
    }

    /** Moves any single value as trimmed text. */
    public void text(Cell to, Cell from) {
        if (copyText(to, from)) {
            from.clear();
        }
    }

    /** Like {@link #text}, but leaves the value where it is too. Returns whether it took it. */
    public boolean copyText(Cell to, Cell from) {
        if (!from.isPresent() || to.isPresent() || from.kind() == Cell.Kind.LIST) {
            return false;
        }
        Trace noting = traceIfUnused(to, from);
        to.setTextOf(from);
        int start = Bytes.skipSpace(to.bytes(), to.from(), to.to());
        int end = Bytes.trimEnd(to.bytes(), start, to.to());
        if (end - start < to.to() - to.from()) {
            to.setText(to.bytes(), start, end);
        }
        if (noting != null) {
            noting.moved(Move.Way.TEXT, from, to);
        }
        return true;
    }

    public void address(Cell to, Cell from) {
        if (copyText(to, from)) {
            from.clear();
            shortenIpv6(to);
        }
    }

    /** Sensors spell one IPv6 address in different ways; RFC 5952's spelling lets their alerts meet. */
    public void shortenIpv6(Cell address) {
        Trace noting = traceIfUnused(address, address);
        if (address.isPresent()
                && address.to() - address.from() <= LONGEST_IPV6
                && Bytes.indexOf(
                                address.bytes(),
                                address.from(),
                                Math.min(address.from() + Long.BYTES, address.to()),
                                ':')
                        >= 0) {
            if (shortIpv6.size() > REMEMBERED_ADDRESSES) {
                shortIpv6.clear();
            }
            address.setText(shortIpv6.computeIfAbsent(address.text(), text -> Bytes.of(shortest(text))));
        }
        if (noting != null) {
            noting.shortened(address);
        }
    }

    /** An IPv6 address as RFC 5952 spells it; any other text as it is. */
    public static String shortest(String text) {
        IPAddress address = text.contains(":") ? new IPAddressString(text).getAddress() : null;
        if (address == null || !address.isIPv6() || address.isMultiple() || address.isPrefixed()) {
            return text;
        }
        return address.toIPv6().isIPv4Mapped() ? address.toIPv6().toMixedString() : address.toCanonicalString();
    }

    public void port(Cell to, Cell from) {
        Trace noting = traceIfUnused(to, from);
        long port = to.isPresent() ? -1 : whole(from);
        if (isPort(port)) {
            to.setNumber(Cell.Kind.WHOLE, port);
            from.clear();
            if (noting != null) {
                noting.moved(Move.Way.PORT, from, to);
            }
        }
    }

    public static boolean isPort(long number) {
        return number >= 0 && number <= 65_535;
    }

    /** Moves a number as text. A table with empty cells in a column is often saved with a point in all of its numbers. */
    public void code(Cell to, Cell from) {
        long whole = to.isPresent() || from.kind() == Cell.Kind.WHOLE ? -1 : whole(from);
        if (whole >= 0 && Bytes.indexOf(from.bytes(), from.from(), from.to(), '.') >= 0) {
            from.set(Value.of(Long.toString(whole)));
        }
        text(to, from);
    }

    /** Moves an id as a number if it is one, else as text. */
    public void id(Cell to, Cell from) {
        if (copyText(to, from)) {
            long number = Bytes.digits(to.bytes(), to.from(), to.to());
            if (to.isPresent() && number >= 0 && Long.toString(number).equals(to.text())) {
                to.setNumber(Cell.Kind.WHOLE, number);
            }
            from.clear();
        }
    }

    /** Moves a list, a JSON array written as text, or text with separators, as a list of texts. */
    public void list(Cell to, Cell from) {
        if (!from.isPresent() || to.isPresent()) {
            return;
        }
        Value value = from.value();
        String text = value.text().strip();
        Stream<String> items;
        if (value instanceof Value.Many
                || (text.startsWith("[") && ListText.read(text).isPresent())) {
            items = (value instanceof Value.Many ? value : ListText.read(text).orElseThrow())
                    .items().stream().map(Value::text);
        } else {
            items = text.contains("://")
                    ? Stream.of(text)
                    : LIST_SEPARATOR.splitAsStream(text.replaceAll(",(?=[A-Z])", ";"));
        }
        List<Value> texts = items.map(String::strip)
                .filter(item -> !item.isEmpty())
                .map(Value::of)
                .toList();
        if (!texts.isEmpty()) {
            to.set(new Value.Many(texts));
        }
        from.clear();
    }

    /** A cell's number, also when written as text or with a zero fraction; else -1. */
    public static long whole(Cell cell) {
        if (cell.kind() == Cell.Kind.WHOLE) {
            return cell.number();
        }
        if (cell.kind() != Cell.Kind.TEXT && cell.kind() != Cell.Kind.DECIMAL) {
            return -1;
        }
        byte[] bytes = cell.bytes();
        int from = Bytes.skipSpace(bytes, cell.from(), cell.to());
        int to = Bytes.trimEnd(bytes, from, cell.to());
        int end = Bytes.skipDigits(bytes, from, to);
        boolean zeroFraction = end < to && bytes[end] == '.' && Bytes.digits(bytes, end + 1, to) == 0;
        return end == to || zeroFraction ? Bytes.digits(bytes, from, end) : -1;
    }
}
