package org.sal.web;

import org.sal.engine.Amounts;
import org.sal.engine.jobs.AggregateCache;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.folder.FolderOptions;
import org.sal.storage.state.AuditTrail;
import org.sal.storage.state.StateDatabase;
import org.sal.storage.state.Tokens;
import org.sal.storage.state.Users;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.DependsOn;

/** What the server keeps. Spring closes these last, after all that uses them. */
@Configuration(proxyBeanMethods = false)
class Storage {
    @Bean
    DataFolder dataFolder(Settings settings) {
        return DataFolder.create(
                settings.folder(),
                settings.memory() == null
                        ? FolderOptions.usual()
                        : FolderOptions.withMemory(Amounts.size("memory", settings.memory())));
    }

    /** After the data folder, whose lock turns a second server away. */
    @Bean
    @DependsOn("dataFolder")
    StateDatabase database(Settings settings) {
        return StateDatabase.open(settings.folder());
    }

    @Bean
    Users users(StateDatabase database) {
        return new Users(database);
    }

    @Bean
    Tokens tokens(StateDatabase database) {
        return new Tokens(database);
    }

    @Bean
    AuditTrail auditTrail(StateDatabase database) {
        return new AuditTrail(database);
    }

    /** Shared by live correlation and jobs. */
    @Bean
    AggregateCache aggregateCache() {
        return new AggregateCache(Runtime.getRuntime().maxMemory() / 8);
    }
}
