package org.sal.formats.environment;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** All that the files say, before it is merged. */
final class Facts {
    final List<Networks.Entry> entries = new ArrayList<>();
    final Set<String> networks = new HashSet<>();
    final List<Networks.Range> ranges = new ArrayList<>();
    final List<HostFacts> hosts = new ArrayList<>();
    final Rules rules = new Rules();
    final Tactics tactics = new Tactics();
    final GraphParts graphs = new GraphParts();
}
