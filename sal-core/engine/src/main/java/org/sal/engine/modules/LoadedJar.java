package org.sal.engine.modules;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URLClassLoader;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.ServiceLoader;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.io.IOUtils;
import org.sal.api.AnalysisModule;
import org.sal.api.SalException;
import org.sal.api.Words;
import org.sal.engine.Amounts;
import org.sal.engine.FileErrors;

/**
 * The modules of a JAR that is not ours, in a class loader of their own.
 *
 * @param version what the manifest says, if anything, and the start of the JAR's hash
 */
public record LoadedJar(String version, List<AnalysisModule> modules, URLClassLoader loader) {
    private static final int HASH_DIGITS = 12;
    private static final long MOST_UNPACKED_BYTES = 1L << 30;

    /** For a command, which keeps it until it ends. */
    public static LoadedJar of(Path file) {
        try {
            return of(file, file.toString(), hashOf(Files.readAllBytes(file)), new Quarantine(Quarantine.USUAL_GRACE));
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file, unreadable);
        }
    }

    /** {@code name} is what errors call it. */
    static LoadedJar of(Path file, String name, String hash, Quarantine quarantine) {
        String version = inspect(file, name) + hash.substring(0, HASH_DIGITS);
        quarantine.requireFree("JAR", version);
        URLClassLoader loader = ModuleJars.loaderOf(List.of(file));
        try {
            ModuleThread<List<AnalysisModule>> loading = new ModuleThread<>(name + " failed to load", () -> {
                Thread.currentThread().setContextClassLoader(loader);
                return ServiceLoader.load(AnalysisModule.class, loader).stream()
                        .<AnalysisModule>map(provider -> new UploadedModule(provider.get(), version, quarantine))
                        .toList();
            });
            quarantine.await(loading, "JAR", version, "load");
            if (loading.result().isEmpty()) {
                throw withoutModules(name);
            }
            return new LoadedJar(version, loading.result(), loader);
        } catch (RuntimeException refused) {
            IOUtils.closeQuietly(loader);
            throw refused;
        }
    }

    /** The SHA-256. */
    public static String hashOf(byte[] jar) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(jar));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException("every Java has SHA-256", impossible);
        }
    }

    /** Checks all that needs none of its code to run, and returns the start of its version. */
    private static String inspect(Path file, String name) {
        try (JarFile jar = new JarFile(file.toFile(), false)) {
            requireIntact(jar, name);
            if (jar.getEntry(ModuleJars.SERVICES) == null) {
                throw withoutModules(name);
            }
            ModuleJars.requireKnownApi(name, jar.getManifest());
            String stated = jar.getManifest().getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION);
            return stated == null ? "" : Words.shorten(stated, 60) + "+";
        } catch (FileSystemException unreadable) {
            throw FileErrors.cannot("read", name, unreadable);
        } catch (IOException broken) {
            throw new SalException(name + " is not a whole JAR file: " + FileErrors.cause(broken) + ".", broken);
        }
    }

    /** Classes load when first used, so damage would otherwise show only in some later job. */
    private static void requireIntact(JarFile jar, String name) throws IOException {
        long room = MOST_UNPACKED_BYTES;
        for (JarEntry entry : Collections.list(jar.entries())) {
            try (CheckedInputStream in = new CheckedInputStream(jar.getInputStream(entry), new CRC32())) {
                room -= IOUtils.copyLarge(in, OutputStream.nullOutputStream(), 0, room + 1);
                if (room < 0) {
                    throw new SalException(name + " unpacks to more than " + Amounts.size(MOST_UNPACKED_BYTES)
                            + ", which is the limit.");
                }
                if (in.getChecksum().getValue() != entry.getCrc()) {
                    throw new IOException("the checksum of " + entry.getName() + " is wrong");
                }
            }
        }
    }

    private static SalException withoutModules(String name) {
        return new SalException(name + " has no module; name each one's class in " + ModuleJars.SERVICES + ".");
    }

    public List<String> ids() {
        return modules.stream().map(AnalysisModule::id).toList();
    }
}
