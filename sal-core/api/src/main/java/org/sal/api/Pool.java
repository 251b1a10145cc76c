package org.sal.api;

import org.sal.api.environment.Environment;

/** The information pool: what the modules of one job share. It holds only this API's types. */
public interface Pool {
    /** What is known about the network and the rules. It knows nothing if the user supplied nothing. */
    Environment environment();

    /** The result of a declared dependency, with its findings ranked. It is empty if that lacked what it needs. */
    Result result(String moduleId);
}
