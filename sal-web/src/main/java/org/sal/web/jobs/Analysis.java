package org.sal.web.jobs;

import org.sal.engine.jobs.EnvironmentHost;
import org.sal.web.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/** The engine's parts that run modules. */
@Configuration(proxyBeanMethods = false)
class Analysis {
    @Bean
    @DependsOn("dataFolder")
    EnvironmentHost environmentHost(Settings settings) {
        return new EnvironmentHost(settings.serverFolder());
    }
}
