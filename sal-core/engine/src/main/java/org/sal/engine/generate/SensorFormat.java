package org.sal.engine.generate;

import java.util.Locale;

/** The formats that alerts are generated in. Each has one alert to a line, which makes the truth's lines plain counts. */
public enum SensorFormat {
    SNORT("", ""),
    EVE("", ""),
    IDMEF(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<IDMEF-Message xmlns=\"http://iana.org/idmef\" version=\"1.0\">\n",
            "</IDMEF-Message>\n"),
    CEE("", "");

    final String header;
    final String footer;

    SensorFormat(String header, String footer) {
        this.header = header;
        this.footer = footer;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
