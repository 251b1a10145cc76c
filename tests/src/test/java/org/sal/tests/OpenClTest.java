package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.sal.engine.backends.Device;
import org.sal.engine.jobs.Backend;
import org.sal.engine.jobs.JobRequest;
import org.sal.engine.jobs.JobStatus;

/** Kernels of other people's modules, sound and faulty, and machines without a device. */
class OpenClTest {
    private static final String DOUBLES = "kernel void k(global int *n) { n[get_global_id(0)] *= 2; }";

    @TempDir
    Path folder;

    @BeforeAll
    static void needsADevice() {
        Twinned.requireDevice();
    }

    /** Its twin doubles each number, and its title is their sum. */
    private static byte[] module(String id, String source, String more, long seconds) {
        return TestJars.module(
                id,
                "int[] numbers = java.util.stream.IntStream.rangeClosed(1, 131).toArray();"
                        + "context.compute().offload(" + seconds + "_000_000_000L);"
                        + "context.compute().run(new Twice(), 0, new Buffers(new int[0]));"
                        + "context.compute().run(new Twice(), numbers.length, new Buffers(numbers)" + more + ");"
                        + "return titled(\"sum \" + Arrays.stream(numbers).sum());",
                "static class Twice implements Kernel { public String source() { return \"" + source + "\"; }"
                        + "public void run(int item, Buffers buffers) { buffers.ints(0)[item] *= 2; } }");
    }

    private static JobStatus run(JobLab lab, String module, Backend backend) {
        return lab.ended(submit(lab, module, backend));
    }

    private static String submit(JobLab lab, String module, Backend backend) {
        return lab.jobs
                .submit(new JobRequest(module, null, null, null, null, null, null, backend), "test")
                .id();
    }

    private JobLab lab() {
        JobLab lab = new JobLab(folder);
        lab.add("classification_text\nx\n");
        lab.library.upload(module("sound", DOUBLES, "", 1000));
        return lab;
    }

    private static void assertRuns(JobLab lab, JobStatus job, String backend, String reason) {
        assertThat(lab.title(job)).isEqualTo("sum " + 131 * 132);
        assertThat(lab.result(job).get("backend").asText()).isEqualTo(backend);
        assertThat(lab.result(job).get("backend_reason").asText()).contains(reason);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                Arguments.of(
                        "kernel void k(global int *n) {\\n n[0] = nonsense; }",
                        "",
                        "Made$Twice does not compile: line 2, column 9: use of undeclared identifier 'nonsense'"),
                Arguments.of(
                        "kernel void k(global int *n, global int *m) {}",
                        "",
                        "takes 2 arguments, and was given 1 buffer"),
                Arguments.of(
                        "kernel void k(global int *n, global int *m) {}",
                        ".withScratch(1L << 45)",
                        "is out of memory: the kernel Made$Twice needs 32.0 TB"),
                Arguments.of(
                        "kernel void k(global int *n) { n[get_global_id(0)] = 0; n[1L << 55] = 1; }",
                        "",
                        "kernel Made$Twice"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultyKernelFailsOnlyItsJobAndAutoGoesOnWithout(String source, String more, String message) {
        try (JobLab lab = lab()) {
            lab.library.upload(module("faulty", source, more, 1000));

            assertThat(run(lab, "faulty", Backend.OPENCL).error())
                    .contains(message)
                    .doesNotContain("Exception");
            assertRuns(lab, run(lab, "faulty", Backend.AUTO), "cpu", message);
            assertRuns(lab, run(lab, "sound", Backend.OPENCL), "opencl", "asked for");
        }
    }

    @Test
    void autoTakesADeviceOnlyForEnoughWork() {
        try (JobLab lab = lab()) {
            lab.library.upload(module("slight", DOUBLES, "", 2));

            assertRuns(lab, run(lab, "sound", Backend.AUTO), "opencl", "about 500 s on 2 threads");
            assertRuns(lab, run(lab, "slight", Backend.AUTO), "cpu", "about 1 s on 2 threads, and a device pays from");
            assertRuns(lab, run(lab, "sound", Backend.CPU), "cpu", "asked for");
            assertThat(lab.result(run(lab, "aggregate", Backend.OPENCL))
                            .get("backend")
                            .asText())
                    .isEqualTo("cpu");
        }
    }

    @Test
    void cancellingEndsAKernelThatLoops() {
        try (JobLab lab = lab()) {
            lab.library.upload(
                    module("endless", "kernel void k(volatile global int *n) { while (n[0] > 0) {} }", "", 1000));
            assertRuns(lab, run(lab, "sound", Backend.OPENCL), "opencl", "asked for");
            ProcessHandle kernels = ProcessHandle.current()
                    .children()
                    .filter(child -> child.info().commandLine().orElse("").contains("KernelServer"))
                    .findFirst()
                    .orElseThrow();
            Duration idle = kernels.info().totalCpuDuration().orElseThrow();

            String job = submit(lab, "endless", Backend.OPENCL);
            Served.until(
                    "the kernel to be busy",
                    () -> kernels.info().totalCpuDuration().orElseThrow().compareTo(idle.plusSeconds(1)) > 0);
            lab.jobs.cancel(job);

            Served.until("its process to end", () -> !kernels.isAlive());
            assertRuns(lab, run(lab, "sound", Backend.OPENCL), "opencl", "asked for");
        }
    }

    @Test
    void withoutADriverOpenClIsAnErrorAndAutoSaysThatItWentOn() throws IOException {
        Map<String, String> noDriver = Map.of(
                "OCL_ICD_VENDORS", Files.createDirectory(folder.resolve("none")).toString());
        Path jar = Files.write(folder.resolve("sound.jar"), module("sound", DOUBLES, "", 100_000));

        Run.with(noDriver, "", "analyze", "samples/alerts", "--backend", "opencl")
                .assertFails(1, "no OpenCL driver", "pocl-opencl-icd");
        Run auto = Run.with(noDriver, "", "analyze", "samples/alerts", "--module", jar);
        assertThat(auto.out()).contains("sum 17292", "Ran on cpu, because OpenCL was tried, but no OpenCL driver");
        Run doctor = Run.with(noDriver, "", "doctor");
        assertThat(doctor.out()).contains("Not usable: no OpenCL driver");
        assertThat(doctor.status()).isZero();
    }

    @Test
    void theDoctorListsDevicesAndTheDataFolder() {
        Run.sal("ingest", "samples/alerts", "--data", folder.resolve("data"));
        try (Device device = Device.open(2)) {
            assertThat(Run.sal("doctor", "--data", folder.resolve("data")).out())
                    .containsSubsequence(
                            "Java",
                            "Memory",
                            "1. " + device.all().get(0).name(),
                            "Jobs run on the local runner",
                            "holds 1,100 events");
        }
        assertThat(Run.sal("doctor", "--data", folder.resolve("absent")).status())
                .isOne();
        Run.with(Map.of("SAL_OPENCL_DEVICE", "abacus"), "", "analyze", "samples/alerts", "--backend", "opencl")
                .assertFails(1, "SAL_OPENCL_DEVICE is 'abacus'");
    }

    @Test
    void theSampleModulesKernelGivesItsTwinsAnswer() throws IOException {
        List<JsonNode> results = new ArrayList<>();
        for (String backend : List.of("cpu", "opencl")) {
            results.add(Run.sal(
                            "analyze",
                            "samples/alerts",
                            "--env",
                            "samples/network.yaml",
                            "--module",
                            ModuleCommandsTest.SAMPLE,
                            "--backend",
                            backend,
                            "--output",
                            "json")
                    .json()
                    .at("/results/0"));
        }
        assertThat(results.get(1).get("backend").asText()).isEqualTo("opencl");
        assertThat(results.get(1).at("/findings/0/reasons").toString()).contains("busiest hour");
        assertThat(results.get(1).get("digest")).isEqualTo(results.get(0).get("digest"));
    }
}
