package org.sal.formats.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.sal.api.Words;

/** The files in a zip or tar archive, and in archives within it, one after the other. Nothing is written to a disk. */
public final class Archive implements Closeable {
    private static final int MOST_LEVELS = 3;
    private static final int MOST_FILES = 100_000;
    private static final int BUFFER = 1 << 16;
    private static final Set<Integer> KNOWN_ZIP_METHODS = Set.of(0, 8, 9, 12, 93);
    private static final Pattern HIDDEN = Pattern.compile("(^|/)(\\.[^./]|__MACOSX/)");
    private static final Pattern OF_AN_OFFICE =
            Pattern.compile("\\[Content_Types]\\.xml|_rels/\\.rels|(docProps|xl)/.*\\.xml|mimetype");

    /** One file, which can be read until the next is asked for. Its name starts with the archive's. */
    public record Member(String name, Instant written, InputStream bytes) {}

    /** The rest of an archive cannot be read. One that holds it may go on. */
    public static final class Broken extends IOException {
        private static final long serialVersionUID = 1;

        private final String archive;

        Broken(String archive, String cause) {
            super(cause);
            this.archive = archive;
        }

        public String archive() {
            return archive;
        }
    }

    private final String name;
    private final int level;
    private final int[] filesInAll;
    private final Decompressed unpacked;
    private final ArchiveInputStream<?> entries;
    private @Nullable Archive inner;
    private @Nullable ArchiveEntry upcoming;
    private @Nullable Broken trouble;
    private boolean advanced;
    private boolean ended;
    private boolean any;

    /** For a stream that {@link Archives#isOne}. */
    public Archive(String name, InputStream raw) throws IOException {
        this(name, raw, 1, new int[1]);
    }

    private Archive(String name, InputStream raw, int level, int[] filesInAll) throws IOException {
        this.name = name;
        this.level = level;
        this.filesInAll = filesInAll;
        unpacked = new Decompressed(raw);
        InputStream in = new BufferedInputStream(unpacked, BUFFER);
        in.mark(Archives.HEAD_BYTES);
        boolean zip = Archives.isZip(in.readNBytes(Archives.HEAD_BYTES));
        in.reset();
        entries = zip ? new ZipArchiveInputStream(in) : new TarArchiveInputStream(in, UTF_8.name());
    }

    /** Null at the end. Folders, links and hidden files are left out. */
    public @Nullable Member next() throws IOException {
        while (true) {
            Member member = inner == null ? null : inner.next();
            if (member != null) {
                return member;
            }
            IOUtils.closeQuietly(inner);
            inner = null;
            ArchiveEntry entry = nextFile();
            if (entry == null) {
                return null;
            }
            String path = name + "/" + entry.getName().replaceFirst("^(\\.?/)++", "");
            InputStream bytes = new BufferedInputStream(new EntryBytes(entry));
            if (!Archives.isOne(bytes)) {
                return new Member(path, entry.getLastModifiedDate().toInstant(), bytes);
            }
            if (level == MOST_LEVELS) {
                throw new Broken(path, "it lies within " + MOST_LEVELS + " other archives; unpack them first");
            }
            inner = new Archive(path, bytes, level + 1, filesInAll);
        }
    }

    private @Nullable ArchiveEntry nextFile() throws Broken {
        while (!ended) {
            advance();
            advanced = false;
            ArchiveEntry entry = upcoming;
            if (entry == null && trouble == null && (!any || unpacked.damage() != null)) {
                trouble = any ? broken(new EOFException()) : new Broken(name, "the archive holds no files");
            } else if (entry != null
                    && !any
                    && entry instanceof ZipArchiveEntry
                    && OF_AN_OFFICE.matcher(entry.getName()).matches()) {
                trouble = new Broken(name, "it is a spreadsheet or another office document; save its table as CSV");
            } else if (entry != null && ++filesInAll[0] > MOST_FILES) {
                trouble = new Broken(
                        name, "the archive has more than " + Words.number(MOST_FILES) + " entries, which is the limit");
            }
            ended = entry == null || trouble != null;
            if (trouble != null) {
                throw trouble;
            }
            if (entry != null
                    && isFile(entry)
                    && !HIDDEN.matcher(entry.getName()).find()) {
                any = true;
                return entry;
            }
        }
        return null;
    }

    private static boolean isFile(ArchiveEntry entry) {
        return entry instanceof TarArchiveEntry tar
                ? tar.isFile() && !tar.isLink() && !tar.isSymbolicLink() && !tar.isFIFO() && !tar.isDirectory()
                : !entry.isDirectory();
    }

    private void advance() {
        if (!advanced) {
            advanced = true;
            try {
                upcoming = entries.getNextEntry();
            } catch (IOException | IllegalArgumentException | ArithmeticException failed) {
                upcoming = null;
                trouble = broken(failed);
            }
        }
    }

    private Broken broken(Exception cause) {
        String message = String.valueOf(cause.getMessage());
        boolean cutOff = cause instanceof EOFException || message.contains("Truncated") || message.contains("EOF");
        return new Broken(
                name,
                Objects.requireNonNullElse(
                        unpacked.damage(), "the archive is " + (cutOff ? "cut off" : "damaged (" + message + ")")));
    }

    /** An entry's bytes. A failure stays, since the first to meet it may only be taking a look. */
    private final class EntryBytes extends InputStream {
        private final ArchiveEntry entry;
        private final CRC32 checksum = new CRC32();
        private boolean whole;
        private @Nullable IOException failure;

        EntryBytes(ArchiveEntry entry) {
            this.entry = entry;
            if (entry instanceof ZipArchiveEntry zipped
                    && !(entries.canReadEntryData(entry) && KNOWN_ZIP_METHODS.contains(zipped.getMethod()))) {
                failure = new IOException("it is encrypted, or zipped in a way that SAL cannot undo; unpack it first");
            }
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = whole || failure != null ? -1 : readOn(into, offset, length);
            if (failure != null) {
                throw failure;
            }
            return count;
        }

        private int readOn(byte[] into, int offset, int length) {
            try {
                int count = entries.read(into, offset, length);
                if (count >= 0) {
                    checksum.update(into, offset, count);
                    return count;
                }
            } catch (IOException failed) {
                failure = broken(failed);
                ended = true;
                return -1;
            }
            whole = true;
            // A zip file's checksum may follow its data, where it is read on the way to the next entry.
            advance();
            if (entry instanceof ZipArchiveEntry zipped
                    && zipped.getCrc() >= 0
                    && zipped.getCrc() != checksum.getValue()) {
                failure = new IOException("its checksum in the archive is wrong");
            }
            return -1;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }
    }

    @Override
    public void close() throws IOException {
        IOUtils.closeQuietly(inner);
        entries.close();
    }
}
