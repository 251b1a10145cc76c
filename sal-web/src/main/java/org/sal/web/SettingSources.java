package org.sal.web;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.engine.FileErrors;
import org.sal.formats.Spelling;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.MutablePropertySources;
import org.springframework.core.env.StandardEnvironment;
import org.springframework.core.io.ByteArrayResource;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Puts flags before variables and those before the file, and checks the outcome before anything starts. */
final class SettingSources {
    private static final int HIGHEST_PORT = 65_535;

    private SettingSources() {}

    static void add(ConfigurableEnvironment environment, Map<String, Object> flags, @Nullable Path configuration) {
        MutablePropertySources sources = environment.getPropertySources();
        sources.addFirst(new MapPropertySource("flags", flags));
        Path usual = Path.of(String.valueOf(flags.get("sal.data")), "sal.yaml");
        Path file = configuration != null ? configuration : Files.exists(usual) ? usual : null;
        if (file != null) {
            sources.addAfter(StandardEnvironment.SYSTEM_ENVIRONMENT_PROPERTY_SOURCE_NAME, read(file));
        }
        Settings settings = bind(environment, file);
        if (settings.port() < 0 || settings.port() > HIGHEST_PORT) {
            throw new UsageException("the port must be from 0 to 65,535, not " + settings.port() + ".");
        }
        try {
            Map<String, Object> spring = new HashMap<>(tls(settings.tls()));
            spring.put("server.address", InetAddress.getByName(settings.bind()).getHostAddress());
            sources.addFirst(new MapPropertySource("derived", spring));
        } catch (UnknownHostException unknown) {
            throw new UsageException("'" + settings.bind() + "' is no address to bind to; 0.0.0.0 means all.");
        }
    }

    /** The file leaves out the {@code sal.} before each name. */
    private static MapPropertySource read(Path file) {
        Map<String, Object> values = new LinkedHashMap<>();
        try {
            new YamlPropertySourceLoader()
                    .load("file", new ByteArrayResource(Files.readAllBytes(file)))
                    .forEach(document -> Stream.of(((MapPropertySource) document).getPropertyNames())
                            .forEach(name -> values.put("sal." + name, requireNonNull(document.getProperty(name)))));
        } catch (IOException unreadable) {
            throw FileErrors.cannot("read", file, unreadable);
        } catch (MarkedYAMLException broken) {
            throw new UsageException(
                    file + ":" + (broken.getProblemMark().getLine() + 1) + ": " + broken.getProblem() + ".");
        } catch (YAMLException broken) {
            throw new UsageException(file + " is not YAML in UTF-8 or UTF-16.");
        }
        return new MapPropertySource("file", values);
    }

    private static Settings bind(ConfigurableEnvironment environment, @Nullable Path file) {
        try {
            return Binder.get(environment)
                    .bind(
                            "sal",
                            Bindable.of(Settings.class),
                            new NoUnboundElementsBindHandler(BindHandler.DEFAULT, new UnboundElementsSourceFilter()))
                    .get();
        } catch (BindException wrong) {
            if (wrong.getCause() instanceof UnboundConfigurationPropertiesException unknown) {
                String name = withoutPrefix(
                        unknown.getUnboundProperties().iterator().next().getName());
                throw new UsageException(file + ": there is no setting '" + name + "'."
                        + Spelling.suggestion(name, namesIn(Settings.class, "").toList()));
            }
            if (NestedExceptionUtils.getMostSpecificCause(wrong) instanceof SalException ours) {
                throw ours;
            }
            throw new UsageException("the setting " + withoutPrefix(wrong.getName()) + " cannot be '"
                    + (wrong.getProperty() == null ? "" : wrong.getProperty().getValue()) + "'.");
        }
    }

    private static String withoutPrefix(Object name) {
        return name.toString().substring("sal.".length());
    }

    private static Stream<String> namesIn(Class<?> record, String prefix) {
        return Stream.of(record.getRecordComponents()).flatMap(part -> {
            String name = prefix + part.getName().replaceAll("([A-Z])", "-$1").toLowerCase(Locale.ROOT);
            return part.getType().isRecord() ? namesIn(part.getType(), name + ".") : Stream.of(name);
        });
    }

    private static Map<String, Object> tls(Settings.Tls tls) {
        if (tls.certificate() == null && tls.key() == null) {
            return Map.of();
        }
        if (tls.certificate() == null || tls.key() == null) {
            throw new UsageException("TLS needs both tls.certificate and tls.key.");
        }
        PemFiles.chain(Path.of(tls.certificate()));
        PemFiles.key(Path.of(tls.key()));
        return Map.of(
                "server.ssl.certificate",
                Path.of(tls.certificate()).toUri().toString(),
                "server.ssl.certificate-private-key",
                Path.of(tls.key()).toUri().toString());
    }
}
