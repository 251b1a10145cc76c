package org.sal.web.inputs;

import java.time.Duration;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * What holds for all inputs.
 *
 * @param silence after how long without an event a source is silent
 * @param reserve the free space on the disk below which no input is taken
 */
public record InputSettings(
        @DefaultValue("15m") Duration silence,
        @DefaultValue("256m") String reserve) {}
