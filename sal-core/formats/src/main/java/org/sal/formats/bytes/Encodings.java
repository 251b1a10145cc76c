package org.sal.formats.bytes;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ReaderInputStream;
import org.jspecify.annotations.Nullable;

/** Turns text as it was saved into UTF-8 whose lines end in a line feed. */
public final class Encodings {
    private static final Charset WINDOWS_1252 = Charset.forName("windows-1252");
    private static final Pattern XML_DECLARATION =
            Pattern.compile("\\s*<\\?xml[^>]{0,80}encoding\\s*=\\s*[\"']([A-Za-z][\\w.-]{1,30})[\"']");

    // UTF-32LE's mark begins with UTF-16LE's, so it comes first.
    private static final List<ByteOrderMark> MARKS = List.of(
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE);

    private Encodings() {}

    /** The encoding that an input's first bytes show, else UTF-8. */
    public static Charset detect(byte[] head) {
        for (ByteOrderMark mark : MARKS) {
            if (Bytes.startsWith(head, 0, head.length, mark.getBytes())) {
                return Charset.forName(mark.getCharsetName());
            }
        }
        int sample = Math.min(head.length, 512) & ~3;
        int[] zeros = new int[4];
        for (int at = 0; at < sample; at++) {
            zeros[at % 4] += head[at] == 0 ? 1 : 0;
        }
        StringBuilder shape = new StringBuilder();
        for (int count : zeros) {
            shape.append(count * 8 > sample ? '0' : 'x');
        }
        return switch (shape.toString()) {
            case "x0x0" -> StandardCharsets.UTF_16LE;
            case "0x0x" -> StandardCharsets.UTF_16BE;
            case "x000" -> Charset.forName("UTF-32LE");
            case "000x" -> Charset.forName("UTF-32BE");
            default -> declared(new String(head, 0, sample, ISO_8859_1));
        };
    }

    private static Charset declared(String start) {
        Matcher declaration = XML_DECLARATION.matcher(start);
        if (!declaration.lookingAt() || !Charset.isSupported(declaration.group(1))) {
            return UTF_8;
        }
        Charset charset = Charset.forName(declaration.group(1));
        // An editor that saves UTF-16 as UTF-8 leaves the declaration as it was.
        boolean readsTheSame = new String(Bytes.of("<?xml"), charset).equals("<?xml");
        return readsTheSame && !charset.equals(US_ASCII) ? charset : UTF_8;
    }

    public static InputStream toUtf8(InputStream in, Charset from) throws IOException {
        return ReaderInputStream.builder()
                .setReader(new InputStreamReader(in, from))
                .setCharset(UTF_8)
                .get();
    }

    /** Whether lines end in a carriage return alone, as some spreadsheets on macOS still save them. */
    public static boolean endsLinesWithReturn(byte[] head) {
        return Bytes.count(head, 0, head.length, '\r') > 2 * Bytes.count(head, 0, head.length, '\n');
    }

    public static InputStream returnsAsLineFeeds(InputStream text) {
        return new FilterInputStream(text) {
            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                int count = super.read(into, offset, length);
                for (int at = offset; at < offset + count; at++) {
                    if (into[at] == '\r') {
                        into[at] = '\n';
                    }
                }
                return count;
            }
        };
    }

    /** The range as valid UTF-8, with stray bytes read as Windows-1252; or null if it is valid already. */
    public static byte @Nullable [] repair(byte[] bytes, int from, int to) {
        return repair(bytes, from, to, null);
    }

    /** With an encoding, a range that is not UTF-8 is read in that as a whole. */
    public static byte @Nullable [] repair(byte[] bytes, int from, int to, @Nullable Charset encoding) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer in = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer out = CharBuffer.allocate(to - from);
        boolean repaired = false;
        while (decoder.decode(in, out, true).isError()) {
            if (encoding != null) {
                return Bytes.of(new String(bytes, from, to - from, encoding));
            }
            out.put(new String(new byte[] {in.get()}, WINDOWS_1252));
            repaired = true;
        }
        return repaired ? Bytes.of(out.flip().toString()) : null;
    }
}
