package org.sal.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sal.api.Finding;
import org.sal.api.Resource;
import org.sal.engine.Progress;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.Job;
import org.sal.engine.jobs.JobPlan;
import org.sal.engine.jobs.ModuleRun;

/** Runs modules with rules and feeds that are given as text, on events in small segments. */
final class DetectionLab {
    private static final ObjectMapper JSON = new ObjectMapper();

    final Lab lab;

    /** Each line is JSON, in which single quotes may stand for double ones. */
    DetectionLab(String... lines) {
        this(new Lab(String.join("\n", lines).replace('\'', '"') + "\n"));
    }

    DetectionLab(Lab lab) {
        this.lab = lab;
    }

    static DetectionLab of(List<? extends Map<String, ?>> events, int segmentRows, int threads) {
        return new DetectionLab(new Lab(
                events.stream()
                        .map(event -> Served.unchecked(() -> JSON.writeValueAsString(event)) + "\n")
                        .collect(Collectors.joining()),
                segmentRows,
                threads));
    }

    static Resource file(String name, String text) {
        return new Resource(name, text.getBytes(UTF_8));
    }

    /** Settings are written as {@code module.name=value}, and one whose value is FILES gets the files. */
    Job job(String module, List<Resource> files, String... settings) {
        Map<String, String> written = Stream.of(settings)
                .map(setting -> setting.split("=", 2))
                .collect(Collectors.toMap(parts -> parts[0], parts -> parts[1]));
        return new Job(
                new JobPlan(Lab.BUILT_IN, List.of(module), written, Backend.CPU, lab.environment, named -> files),
                lab.store.snapshot(),
                lab.workers,
                Progress.NONE);
    }

    ModuleRun sigma(String rules, String... settings) {
        return sigma(List.of(file("rules.yml", rules)), settings);
    }

    ModuleRun sigma(List<Resource> files, String... settings) {
        return job(
                        "sigma",
                        files,
                        Stream.concat(Stream.of("sigma.rules=FILES"), Stream.of(settings))
                                .toArray(String[]::new))
                .run()
                .get(0);
    }

    ModuleRun intel(Resource... feeds) {
        return job("intel", List.of(feeds), "intel.feeds=FILES").run().get(0);
    }

    /** The lines behind all findings. */
    Set<Long> lines(ModuleRun run) {
        return lab.lines(run).stream().flatMap(Set::stream).collect(Collectors.toCollection(TreeSet::new));
    }

    static Set<Long> numbers(String text) {
        return Stream.of(text.split(" ", -1))
                .filter(number -> !number.isEmpty())
                .map(Long::valueOf)
                .collect(Collectors.toCollection(TreeSet::new));
    }

    static String detail(Finding finding, String name) {
        return ((Finding.Single) finding.details().get(name)).value().text();
    }
}
