package org.sal.web.inputs;

import java.time.Clock;
import org.sal.engine.Amounts;
import org.sal.engine.intake.Intake;
import org.sal.engine.intake.Sources;
import org.sal.storage.folder.DataFolder;
import org.sal.storage.state.RejectedTable;
import org.sal.storage.state.StateDatabase;
import org.sal.web.Settings;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the inputs share. */
@Configuration(proxyBeanMethods = false)
class IntakeBeans {
    @Bean
    RejectedTable rejectedTable(StateDatabase database) {
        return new RejectedTable(database);
    }

    @Bean
    Sources sources(DataFolder store, Settings settings) {
        return new Sources(store, Clock.systemUTC(), settings.inputs().silence());
    }

    @Bean
    DiskReserve diskReserve(Settings settings) {
        return new DiskReserve(
                settings.folder(),
                Amounts.size("inputs.reserve", settings.inputs().reserve()));
    }

    @Bean
    Intake intake(DataFolder store, RejectedTable rejected, Sources sources, DiskReserve reserve) {
        return new Intake(store, rejected, sources, reserve::require);
    }
}
