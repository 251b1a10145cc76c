package org.sal.web.jobs;

import io.swagger.v3.oas.annotations.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sal.engine.jobs.ContinuousModules;
import org.sal.engine.jobs.JobRequest;
import org.sal.web.api.Problems;
import org.sal.web.security.Audit;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/live")
final class ContinuousRoutes {
    private final ContinuousModules continuous;

    record ContinuousChoice(@Nullable List<JobRequest> modules) {}

    ContinuousRoutes(ContinuousModules continuous) {
        this.continuous = continuous;
    }

    @Operation(summary = "The modules that run continuously beside incidents, with their settings")
    @GetMapping
    ContinuousChoice chosen() {
        return new ContinuousChoice(continuous.chosen());
    }

    @Operation(summary = "Choose the modules that run continuously; each is written like a job")
    @PutMapping
    ContinuousChoice choose(@RequestBody ContinuousChoice choice) {
        List<JobRequest> requests = Problems.required("modules", choice.modules()).stream()
                .map(request -> Problems.required("module", request))
                .toList();
        Audit.note(requests.stream().map(JobRequest::module).toList().toString());
        continuous.choose(requests);
        return chosen();
    }

    @Operation(summary = "The latest run of each")
    @GetMapping("/results")
    List<ContinuousModules.LatestRun> latest() {
        return continuous.latest();
    }

    @Operation(summary = "The latest run of one")
    @GetMapping("/results/{module}")
    ContinuousModules.LatestRun latestOf(@PathVariable String module) {
        return continuous.latest(module);
    }
}
