package org.sal.formats.product;

import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.sal.api.Fields;
import org.sal.formats.ReadOptions;
import org.sal.formats.event.Cell;
import org.sal.formats.windows.WindowsJson;

/** Maps a flat record, from JSON or CSV, as that of the product that wrote it. An export's wrapper is taken off first. */
public final class Products {
    private final Mapper to;
    private final ReadOptions options;
    private final boolean unwraps;
    private final OurNames ourNames;
    private final @Nullable Product named;
    private final Product[] common;
    private final @Nullable Mapping usersFields;
    private final Cell splunkResult;
    private final Cell splunkRaw;
    private final Cell givenType;
    private @Nullable Rare rare;

    /** Made on first use, so that a run on the common sensors' alerts starts sooner. */
    private final class Rare {
        final SplunkExport splunk = new SplunkExport(to, options);
        final ElasticExport elastic = new ElasticExport(to);
        final Product[] products = {
            new WindowsJson(to), new Ocsf(to), new Ecs(to), new Zeek(to), new Idmef2(to), new Snort(to)
        };

        @Nullable
        Aliases aliases;
    }

    /** With a format that names a product, every record is mapped as that product's. */
    public Products(Mapper to, ReadOptions options, boolean unwraps) {
        this.to = to;
        this.options = options;
        this.unwraps = unwraps;
        ourNames = new OurNames(to);
        named = switch (options.format()) {
            case EVE -> new Suricata(to, "");
            case WAZUH -> new Wazuh(to);
            case AMINER -> new Aminer(to);
            case CEE -> ourNames;
            case SNORT_JSON -> new Snort(to);
            case ZEEK -> new Zeek(to);
            case IDMEFV2 -> new Idmef2(to);
            case WINDOWS_JSON -> new WindowsJson(to);
            case ECS -> new Ecs(to);
            case OCSF -> new Ocsf(to);
            default -> null;
        };
        common = new Product[] {ourNames, new Wazuh(to), new Aminer(to), new Suricata(to, "")};
        usersFields = options.conventions().fields().isEmpty()
                ? null
                : mappingOf(to, options.conventions().fields());
        splunkResult = to.draft.given(SplunkExport.RESULT + SplunkExport.RAW);
        splunkRaw = to.draft.given(SplunkExport.RAW);
        givenType = to.draft.given(Fields.EVENT_TYPE);
    }

    private static Mapping mappingOf(Mapper to, Map<String, String> fields) {
        Mapping mapping = new Mapping(to);
        fields.forEach((field, name) -> {
            if (!name.isEmpty()) {
                mapping.move(field, name);
            }
        });
        return mapping;
    }

    /** Returns what a person calls the record's format, which is the syntax if no product has written it. */
    public String map(String syntax) {
        if (unwraps && (splunkResult.isPresent() || splunkRaw.isPresent())) {
            return rare().splunk.unwrap(() -> mapBare(syntax));
        }
        Product product = named == null ? firstThatRecognises(common) : null;
        if (product != null) {
            return mapAs(product);
        }
        if (unwraps && rare().splunk.recognises()) {
            return rare().splunk.unwrap(() -> mapBare(syntax));
        }
        if (unwraps && rare().elastic.recognises()) {
            return rare().elastic.unwrap(() -> mapBare(syntax));
        }
        return mapBare(syntax);
    }

    /** Whether {@link #map} gave this for a common product. Their mappings remember nothing from one record to the next. */
    public boolean isCommon(String format) {
        return Arrays.stream(common).anyMatch(product -> product.label().equals(format));
    }

    private String mapBare(String syntax) {
        Product product = named != null ? named : firstThatRecognises(common);
        if (product == null && OurNames.isOurType(givenType)) {
            ourNames.map();
            return syntax;
        }
        product = product != null ? product : firstThatRecognises(rare().products);
        if (product != null) {
            return mapAs(product);
        }
        applyUsersFields();
        Rare others = rare();
        if (others.aliases == null) {
            others.aliases =
                    new Aliases(to, ourNames, options.conventions().fields().keySet());
        }
        others.aliases.map();
        return syntax;
    }

    private String mapAs(Product product) {
        applyUsersFields();
        product.map();
        return product.label();
    }

    private void applyUsersFields() {
        if (usersFields != null) {
            usersFields.apply();
        }
    }

    private static @Nullable Product firstThatRecognises(Product[] products) {
        for (Product product : products) {
            if (product.recognises()) {
                return product;
            }
        }
        return null;
    }

    private Rare rare() {
        if (rare == null) {
            rare = new Rare();
        }
        return rare;
    }
}
