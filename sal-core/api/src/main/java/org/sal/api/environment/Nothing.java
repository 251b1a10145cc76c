package org.sal.api.environment;

enum Nothing implements Environment {
    KNOWN
}
