package org.sal.engine.report;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Locale;
import org.sal.api.environment.Environment;
import org.sal.api.environment.Host;

/** The data of {@code <sal-map>}: hosts with their networks, and findings to draw on them. */
public final class MapJson {
    private MapJson() {}

    public static String of(Environment environment, List<String> findingJsons) {
        return tree(environment, findingJsons.stream().map(Trees::parse).toList())
                .toString();
    }

    static ObjectNode tree(Environment environment, List<ObjectNode> findings) {
        ObjectNode json = Trees.object().put("entry", environment.entry());
        ArrayNode hosts = json.putArray("hosts");
        for (Host host : environment.hosts()) {
            ObjectNode item = hosts.addObject()
                    .put("name", host.name())
                    .put("value", host.worth().name().toLowerCase(Locale.ROOT));
            item.set("addresses", Trees.of(host.addresses()));
            item.set("networks", Trees.of(host.networks()));
            item.set("vulnerabilities", Trees.of(host.vulnerabilities()));
            item.set("services", Trees.of(host.services()));
        }
        ObjectNode strangers = json.putObject("networkOfStranger");
        ArrayNode drawn = json.putArray("findings");
        for (ObjectNode finding : findings) {
            drawn.add(finding.deepCopy().retain("title", "path", "next", "graph"));
            for (JsonNode node : finding.at("/graph/nodes")) {
                List<String> names = Parties.namesIn(node.path("label").asText());
                if (node.path("kind").asText().equals("host")
                        && environment.host(names.get(0)).isEmpty()) {
                    strangers.put(names.get(0), environment.networkOf(names.get(names.size() - 1)));
                }
            }
        }
        return json;
    }
}
