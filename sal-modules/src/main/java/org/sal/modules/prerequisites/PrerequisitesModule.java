package org.sal.modules.prerequisites;

import java.util.List;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Finding;
import org.sal.api.Parameter;
import org.sal.api.Resource;
import org.sal.api.Result;
import org.sal.api.environment.Environment;
import org.sal.modules.common.Alert;

/**
 * Finds scenarios in which each alert prepares for another (Ning, Cui and Reeves, 2002).
 *
 * <p>A knowledge base gives each type of alert its prerequisites and consequences. Links go through instantiated
 * facts, so the cost is O(n log n) in the aggregates; see {@link Preparations}.
 *
 * <p>It is blind to alerts without a type and to steps that raised none, and it takes every attempt to have succeeded
 * unless the environment says that it cannot have.
 */
public final class PrerequisitesModule implements AnalysisModule {
    public static final String ID = "prerequisites";

    static final Parameter<Integer> UNTYPED =
            Parameter.whole("untyped", 10, 1, 1_000_000, "How many of the signatures without a type are named.");

    private static final Parameter<List<Resource>> KNOWLEDGE =
            Parameter.files("knowledge", "Further knowledge bases, in YAML or NCSU's XML.");

    @Override
    public String id() {
        return ID;
    }

    @Override
    public String description() {
        return "Finds scenarios in which what one alert achieves is what a later one needs.";
    }

    @Override
    public Reads reads() {
        return Reads.AGGREGATES;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(KNOWLEDGE, UNTYPED);
    }

    @Override
    public Result run(Context context) {
        Environment environment = context.pool().environment();
        KnowledgeBase base = KnowledgeBase.with(context.get(KNOWLEDGE));
        Typing typing = context.shared(Typing.class, () -> Typing.of(context, base));
        List<LinkedAlerts> parts = LinkedAlerts.partsOf(context.compute()
                .overAggregates(
                        Alert.grouping(context),
                        Preparations.among(
                                context.aggregates(Alert.grouping(context)),
                                typing,
                                base.lifetimes(),
                                environment,
                                context.compute())));
        List<Finding> scenarios =
                context.compute().each(parts, part -> new Scenario(part, typing, environment).toFinding());
        return Result.of(scenarios).withNotes(typing.notes());
    }
}
