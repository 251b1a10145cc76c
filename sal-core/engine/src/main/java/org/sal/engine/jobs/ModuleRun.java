package org.sal.engine.jobs;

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
        String module, boolean requested, Backend backend, double seconds, Result result, String digest) {
    /** The best findings. */
    public List<Finding> top(int count) {
        return result.findings().subList(0, Math.min(count, result.findings().size()));
    }
}
