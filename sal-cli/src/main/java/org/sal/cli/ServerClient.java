package org.sal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.net.ssl.HttpsURLConnection;
import org.apache.commons.io.function.IOConsumer;
import org.jspecify.annotations.Nullable;
import org.sal.api.SalException;
import org.sal.api.UsageException;
import org.sal.engine.FileErrors;
import org.sal.storage.state.RunningServer;

/** Calls a server's API. What it refuses becomes the command's own error. */
final class ServerClient {
    private static final int CONNECT_MILLIS = 10_000;

    private final RunningServer server;

    private ServerClient(RunningServer server) {
        this.server = server;
    }

    /** The server that holds a data folder, if one does. */
    static Optional<ServerClient> holding(Path dataFolder) {
        return RunningServer.holding(dataFolder).map(ServerClient::new);
    }

    /** A server anywhere, with the token in SAL_TOKEN. */
    static ServerClient at(URI address) {
        String token = System.getenv("SAL_TOKEN");
        if (!Set.of("http", "https").contains(String.valueOf(address.getScheme())) || token == null) {
            throw new UsageException(
                    "name the server as in https://host:8080, and put a token into the variable SAL_TOKEN.");
        }
        return new ServerClient(new RunningServer(address, token, ""));
    }

    /** Such as {@code imports?name=a%20b}. Parameters that are null are left out. */
    static String route(String path, @Nullable Object... namesAndValues) {
        return path
                + IntStream.range(0, namesAndValues.length / 2)
                        .filter(i -> namesAndValues[2 * i + 1] != null)
                        .mapToObj(i -> namesAndValues[2 * i] + "="
                                + URLEncoder.encode(String.valueOf(namesAndValues[2 * i + 1]), UTF_8))
                        .collect(Collectors.joining("&", "?", ""));
    }

    /** Returns the answer's JSON. */
    JsonNode call(String method, String route, @Nullable InputStream body) {
        return call(method, route, body == null ? null : body::transferTo, "application/octet-stream");
    }

    /** Sends what {@code body} writes, as it is written. */
    JsonNode upload(String route, IOConsumer<OutputStream> body) {
        return call("POST", route, body, "application/octet-stream");
    }

    JsonNode callWithJson(String method, String route, Object body) throws IOException {
        byte[] json = new ObjectMapper().writeValueAsBytes(body);
        return call(method, route, out -> out.write(json), "application/json");
    }

    private JsonNode call(String method, String route, @Nullable IOConsumer<OutputStream> body, String type) {
        try {
            HttpURLConnection connection = open(method, route);
            if (body != null) {
                connection.setDoOutput(true);
                connection.setChunkedStreamingMode(1 << 16);
                connection.setRequestProperty("Content-Type", type);
                // Closing after a failure would pass half a body for a whole one.
                OutputStream out = connection.getOutputStream();
                body.accept(out);
                out.close();
            }
            int status = connection.getResponseCode();
            try (InputStream in = status < HttpURLConnection.HTTP_BAD_REQUEST
                    ? connection.getInputStream()
                    : connection.getErrorStream()) {
                JsonNode answer = new ObjectMapper().readTree(in == null ? new byte[0] : in.readAllBytes());
                if (status >= HttpURLConnection.HTTP_MULT_CHOICE) {
                    String detail = answer.path("detail").asText("the server answered with status " + status + ".");
                    throw status == HttpURLConnection.HTTP_BAD_REQUEST
                            ? new UsageException(detail)
                            : new SalException(detail);
                }
                return answer;
            }
        } catch (IOException failed) {
            throw FileErrors.cannot("talk to the server at", server.address(), failed);
        }
    }

    private HttpURLConnection open(String method, String route) throws IOException {
        HttpURLConnection connection = (HttpURLConnection)
                server.address().resolve("/api/v1/" + route).toURL().openConnection();
        if (connection instanceof HttpsURLConnection secure
                && !server.certificate().isEmpty()) {
            secure.setSSLSocketFactory(new OneCertificate(server.certificate()).sockets());
            // The certificate is known exactly, and need not name the loopback address.
            secure.setHostnameVerifier(
                    (host, session) -> host.equals(server.address().getHost()));
        }
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout(CONNECT_MILLIS);
        connection.setRequestProperty("Authorization", "Bearer " + server.token());
        connection.setRequestProperty("Accept", "application/json");
        return connection;
    }
}
