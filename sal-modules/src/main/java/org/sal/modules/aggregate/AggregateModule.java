package org.sal.modules.aggregate;

import java.util.List;
import org.sal.api.Aggregate;
import org.sal.api.AnalysisModule;
import org.sal.api.Context;
import org.sal.api.Description;
import org.sal.api.Finding;
import org.sal.api.Grouping;
import org.sal.api.Parameter;
import org.sal.api.Result;
import org.sal.api.Times;
import org.sal.api.Value;
import org.sal.api.Words;
import org.sal.modules.common.Phrases;

/** Lists aggregates, the largest first. The engine computes them, since every other module starts from them too. */
public final class AggregateModule implements AnalysisModule {
    private static final Parameter<List<String>> FIELDS = Parameter.fields(
            "fields",
            "classification_text,source_address,target_address",
            "The fields on which events must agree; absent agrees with absent.");
    private static final Parameter<Long> GAP =
            Parameter.duration("gap", "60s", "Events less than this apart are related.");

    @Override
    public String id() {
        return "aggregate";
    }

    @Override
    public String description() {
        return "Folds events that agree on some fields and follow each other closely into one finding.";
    }

    @Override
    public Reads reads() {
        return Reads.AGGREGATES;
    }

    @Override
    public List<Parameter<?>> parameters() {
        return List.of(FIELDS, GAP);
    }

    @Override
    public Result run(Context context) {
        Grouping grouping = new Grouping(context.get(FIELDS), context.get(GAP));
        String fields = grouping.fields().isEmpty() ? "Any events" : "The same " + Words.list(grouping.fields(), 10);
        List<String> reasons = List.of(fields
                + (grouping.gap() == Times.UNLIMITED
                        ? ", at any time."
                        : ", with pauses shorter than "
                                + Times.duration(grouping.gap()).replace("under ", "") + "."));
        return Result.of(context.compute()
                .each(
                        context.aggregates(grouping),
                        aggregate -> Finding.of(
                                (double) aggregate.count(),
                                List.of(aggregate),
                                () -> new Description.Plain(title(aggregate), reasons))));
    }

    private static String title(Aggregate aggregate) {
        StringBuilder title = new StringBuilder();
        for (int i = 0; i < aggregate.key().size(); i++) {
            String field = aggregate.fields().get(i);
            Value value = aggregate.key().get(i);
            title.append(i == 0 ? "" : ", ").append(value == null ? "no " + field : Phrases.of(field, value));
        }
        return title.isEmpty() ? "All events" : title.toString();
    }
}
