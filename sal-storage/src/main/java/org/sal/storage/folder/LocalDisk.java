package org.sal.storage.folder;

import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.engine.DurableFiles;

/** A real folder. It avoids channels, which close when any thread that uses them is interrupted. */
final class LocalDisk implements Disk {
    private final Path folder;

    LocalDisk(Path folder) {
        this.folder = folder;
    }

    @Override
    public String pathOf(String name) {
        return folder.resolve(name).toString();
    }

    @Override
    public SortedMap<String, Long> files() throws IOException {
        SortedMap<String, Long> sizes = new TreeMap<>();
        try (Stream<Path> files = Files.list(folder)) {
            files.forEach(file ->
                    sizes.put(file.getFileName().toString(), file.toFile().length()));
        }
        return sizes;
    }

    @Override
    public byte[] read(String name) throws IOException {
        try (InputStream in = Files.newInputStream(folder.resolve(name))) {
            return in.readAllBytes();
        }
    }

    @Override
    public byte[] read(String name, long offset, int length) throws IOException {
        try (RandomAccessFile file = open(name, "r")) {
            byte[] bytes = new byte[length];
            file.seek(offset);
            file.readFully(bytes);
            return bytes;
        }
    }

    private RandomAccessFile open(String name, String mode) throws IOException {
        try {
            return new RandomAccessFile(folder.resolve(name).toFile(), mode);
        } catch (FileNotFoundException failed) {
            // It stands for every cause, which it gives in brackets after the path.
            throw mode.equals("r") && Files.notExists(folder.resolve(name))
                    ? new NoSuchFileException(name)
                    : new IOException(String.valueOf(failed.getMessage()).replaceFirst(".*\\((.*)\\)$", "$1"), failed);
        }
    }

    @Override
    public Output write(String name, long keep) throws IOException {
        RandomAccessFile file = open(name, "rw");
        try {
            file.setLength(keep);
            file.seek(keep);
        } catch (IOException failed) {
            file.close();
            throw failed;
        }
        return new Output() {
            @Override
            public void write(byte[] bytes) throws IOException {
                file.write(bytes);
            }

            @Override
            public void sync() throws IOException {
                file.getFD().sync();
            }

            @Override
            public void close() throws IOException {
                file.close();
            }
        };
    }

    @Override
    public void rename(String name, String newName) throws IOException {
        Files.move(folder.resolve(name), folder.resolve(newName), StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public void delete(String name) throws IOException {
        Files.deleteIfExists(folder.resolve(name));
    }

    @Override
    public void syncNames() throws IOException {
        DurableFiles.syncNames(folder);
    }

    @Override
    public @Nullable Closeable lockAlone(String name) throws IOException {
        return FileLocks.alone(folder.toRealPath().resolve(name));
    }

    @Override
    public Closeable lockShared(String name) throws IOException {
        return FileLocks.shared(folder.toRealPath().resolve(name));
    }
}
