package org.sal.modules.prerequisites;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A predicate with its arguments: in a type {@code source} and {@code target}, and in an alert's fact, hosts. */
record Fact(String predicate, List<String> arguments) implements Serializable {
    static final String SOURCE = "source";
    static final String TARGET = "target";

    Fact {
        arguments = List.copyOf(arguments);
    }

    /** With other arguments in place of these. */
    Fact with(UnaryOperator<String> replacement) {
        return new Fact(predicate, arguments.stream().map(replacement).toList());
    }

    /** Which of an alert's two hosts an argument stands for. */
    @Nullable
    String hostAt(int argument, @Nullable String source, @Nullable String target) {
        return arguments.get(argument).equals(SOURCE) ? source : target;
    }
}
