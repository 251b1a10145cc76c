package org.sal.engine.jobs;

import java.util.List;
import java.util.function.IntFunction;
import org.sal.api.Finding;
import org.sal.api.Origin;
import org.sal.api.SalException;
import org.sal.api.Snapshot;
import org.sal.api.Words;
import org.sal.engine.Progress;
import org.sal.engine.Workers;
import org.sal.engine.report.EvidenceFinder;

/** Checks that modules keep the API's rules on some events. */
public final class Trial {
    public static final int SHUFFLES = 3;

    private static final int FINDINGS_LOOKED_UP = 100;

    private Trial() {}

    /** Returns the first runs, or throws what is wrong. {@code shuffled} gives the same events in the order of a seed. */
    public static List<ModuleRun> run(JobPlan plan, Snapshot events, IntFunction<Snapshot> shuffled, Workers workers) {
        Job job = new Job(plan, events, workers, Progress.NONE);
        List<ModuleRun> runs = job.run();
        runs.stream().filter(ModuleRun::requested).forEach(run -> requireTrueEvidence(run, job.events(), workers));
        for (int seed = 1; seed <= SHUFFLES; seed++) {
            List<ModuleRun> again = new Job(plan, shuffled.apply(seed), new Workers(seed), Progress.NONE).run();
            for (int i = 0; i < runs.size(); i++) {
                if (!runs.get(i).digest().equals(again.get(i).digest())) {
                    throw new SalException("the module " + runs.get(i).module()
                            + " gives another answer when the events are shuffled: "
                            + difference(
                                    runs.get(i).result().findings(),
                                    again.get(i).result().findings())
                            + ". Break ties by values, add up integers, and keep no state.");
                }
            }
        }
        return runs;
    }

    private static void requireTrueEvidence(ModuleRun run, Snapshot events, Workers workers) {
        List<Finding> best = run.top(FINDINGS_LOOKED_UP);
        List<List<Origin>> found = EvidenceFinder.find(best, events, workers);
        for (int i = 0; i < best.size(); i++) {
            long selected = found.get(i).stream().distinct().count();
            if (selected != best.get(i).count()) {
                throw new SalException("finding " + (i + 1) + " of " + run.module() + " counts "
                        + Words.count(best.get(i).count(), "event") + ", but its evidence selects "
                        + Words.number(selected) + "; use the context's aggregates as they are, each once.");
            }
        }
    }

    private static String difference(List<Finding> first, List<Finding> second) {
        for (int i = 0; i < Math.min(first.size(), second.size()); i++) {
            if (!Digest.idOf(first.get(i)).equals(Digest.idOf(second.get(i)))) {
                return "finding " + (i + 1) + " was '" + first.get(i) + "', and then "
                        + (first.get(i).toString().equals(second.get(i).toString())
                                ? "had other reasons, times, events or another graph"
                                : "'" + second.get(i) + "'");
            }
        }
        return "it had " + Words.count(first.size(), "finding") + ", and then " + Words.number(second.size());
    }
}
