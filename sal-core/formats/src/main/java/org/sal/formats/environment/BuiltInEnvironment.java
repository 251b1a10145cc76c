package org.sal.formats.environment;

import java.util.List;
import org.sal.api.environment.Environment;

/** What is known when the user supplies nothing: the tactics of ATT&amp;CK's techniques. */
public enum BuiltInEnvironment implements Environment {
    INSTANCE;

    @Override
    public List<String> tacticsOf(String technique) {
        return new Tactics().of(technique);
    }
}
