package org.sal.engine.jobs;

import java.util.AbstractList;
import java.util.List;
import org.sal.api.Finding;
import org.sal.api.Result;

/**
 * What one module gave in a job.
 *
 * @param requested false if it ran only because another needed it
 * @param result with its findings ranked
 */
public record ModuleRun(
        String module, boolean requested, Placement placement, double seconds, Result result, String digest) {
    public Backend backend() {
        return placement.backend();
    }
    /** The best findings, each {@linkplain Finding#writtenOut written out} as it is taken from the list. */
    public List<Finding> top(int count) {
        List<Finding> best =
                result.findings().subList(0, Math.min(count, result.findings().size()));
        return new AbstractList<>() {
            @Override
            public Finding get(int index) {
                return best.get(index).writtenOut();
            }

            @Override
            public int size() {
                return best.size();
            }
        };
    }
}
