package org.sal.engine.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.Base64;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sal.engine.Sha256;

/** The report's one file: the pictures' own scripts and styles around some JSON, under a policy that allows just those. */
final class ReportPage {
    private static final Pattern IMPORT = Pattern.compile("^import [^\";]*\"([^\"]+)\";$", Pattern.MULTILINE);
    private static final Pattern EXPORT = Pattern.compile("^export ", Pattern.MULTILINE);

    /** Cytoscape adds a style of its own, which the policy forbids, unless one with this id is there. */
    private static final String STYLE_ID = "__________cytoscape_stylesheet";

    private final Set<String> inlined = new HashSet<>();
    private final StringBuilder libraries = new StringBuilder();
    private final StringBuilder modules = new StringBuilder();

    private ReportPage() {}

    static void write(JsonNode data, OutputStream out) throws IOException {
        ReportPage page = new ReportPage();
        page.inline("/sal/report.js");
        String style = resource("/sal/look.css") + resource("/sal/report.css");
        String policy = "default-src 'none'; base-uri 'none'; form-action 'none'; style-src " + hashOf(style)
                + "; script-src " + hashOf(page.libraries.toString()) + " " + hashOf(page.modules.toString());
        // Without a less-than sign, no value can end the element that holds it.
        String json = data.toString().replace("<", "\\u003c");
        out.write("""
                <!doctype html>
                <html lang="en">
                <head>
                <meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="%s">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>SAL report</title>
                <style id="%s">%s</style>
                </head>
                <body>
                <noscript>This report needs JavaScript. It loads nothing from outside this file.</noscript>
                <script type="application/json" id="data">%s</script>
                <script>%s</script>
                <script type="module">%s</script>
                </body>
                </html>
                """.formatted(policy, STYLE_ID, style, json, page.libraries, page.modules)
                .getBytes(UTF_8));
    }

    /** Joins modules into one, each after those that it imports. So no two may have a top-level name in common. */
    private void inline(String path) throws IOException {
        if (!inlined.add(path)) {
            return;
        }
        String source = resource(path);
        if (path.startsWith("/webjars/")) {
            libraries.append(source).append('\n');
            return;
        }
        for (Matcher imports = IMPORT.matcher(source); imports.find(); ) {
            inline(URI.create(path).resolve(imports.group(1)).getPath());
        }
        modules.append(EXPORT.matcher(IMPORT.matcher(source).replaceAll("")).replaceAll(""));
    }

    private static String resource(String path) throws IOException {
        try (InputStream in =
                requireNonNull(ReportPage.class.getResourceAsStream("/META-INF/resources" + path), path)) {
            // A browser hashes the text after it has evened out the line ends.
            return new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
        }
    }

    private static String hashOf(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(Sha256.of(text.getBytes(UTF_8))) + "'";
    }
}
