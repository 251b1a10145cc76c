package org.sal.api;

/** The information pool: what the modules of one job share. It holds only this API's types. */
public interface Pool {
    /** The result of a declared dependency, with its findings ranked. */
    Result result(String moduleId);
}
