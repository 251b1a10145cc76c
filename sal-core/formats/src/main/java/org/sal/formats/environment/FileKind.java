package org.sal.formats.environment;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of file, in the order in which they are tried on a file's start. */
enum FileKind {
    DESCRIPTION(
            "network description",
            "(?m)(?:^|[{,])\\s{0,20}[\"']?(?:entry|networks|hosts)[\"']?\\s{0,20}:",
            NetworkDescription::read);

    /** Adds what a file says to the facts. */
    interface Parser {
        void read(OpenFile file, Facts facts) throws IOException;
    }

    final String title;
    private final Pattern sign;

    @SuppressWarnings("ImmutableEnumChecker") // Each is a static method.
    final Parser parser;

    FileKind(String title, String sign, Parser parser) {
        this.title = title;
        this.sign = Pattern.compile(sign);
        this.parser = parser;
    }

    static Optional<FileKind> of(OpenFile file) {
        // A description with every key misspelt deserves to hear of its first mistake.
        return Stream.of(values())
                .filter(kind -> kind.sign.matcher(file.head()).find())
                .findFirst()
                .or(() -> file.name().matches("(?i).*\\.ya?ml") ? Optional.of(DESCRIPTION) : Optional.empty());
    }
}
