package org.sal.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sal.api.UsageException;
import org.sal.engine.cases.Setting;
import org.sal.engine.ingest.Input;
import org.sal.engine.ingest.Inputs;
import org.sal.formats.InputFormat;

/** Turns the arguments of {@code analyze} into a case's settings, and back. */
final class CaseSettings {
    private CaseSettings() {}

    /** Those that are given. */
    static Map<Setting, List<String>> of(AnalyzeCommand command) {
        Map<Setting, List<String>> settings = new EnumMap<>(Setting.class);
        for (Setting setting : Setting.values()) {
            settings.put(setting, valuesOf(setting, command));
        }
        settings.values().removeIf(List::isEmpty);
        return settings;
    }

    private static List<String> valuesOf(Setting setting, AnalyzeCommand command) {
        return switch (setting) {
            case PATHS -> command.read.paths;
            // A database's URL is left out, since it may hold a password.
            case DATA ->
                given(command.read.paths.isEmpty() ? command.data.folderIfAny().orElse(null) : null);
            case TABLE -> given(command.data.table);
            case MAPPING -> given(command.data.mapping);
            case MODULE -> command.modules.modules;
            case SET, SET_FILE ->
                command.modules.settings.entrySet().stream()
                        .filter(set -> command.modules.parameterFiles.contains(set.getValue())
                                == (setting == Setting.SET_FILE))
                        .map(set -> set.getKey() + "=" + set.getValue())
                        .toList();
            case ENV -> command.modules.environment;
            case SUPPRESSIONS -> given(command.suppressions);
            case QUERY -> given(command.query);
            case SINCE -> given(command.selection.fixed(command.selection.since));
            case UNTIL -> given(command.selection.fixed(command.selection.until));
            case FORMAT -> given(command.read.format == InputFormat.AUTO ? null : command.read.format);
            case TIMEZONE -> given(command.read.zone);
            case YEAR -> given(command.read.year);
            case DATE_ORDER -> given(command.read.dateOrder);
            case ENCODING -> given(command.read.encoding);
            case FIELDS -> given(command.read.fields);
            case PATTERNS -> given(command.read.patterns);
        };
    }

    private static List<String> given(@Nullable Object value) {
        return value == null || value.toString().isBlank() ? List.of() : List.of(value.toString());
    }

    static void apply(Setting setting, String value, AnalyzeCommand command) {
        switch (setting) {
            case PATHS ->
                command.read.paths = Stream.concat(command.read.paths.stream(), Stream.of(value))
                        .toList();
            case DATA -> command.data.data = Objects.requireNonNullElse(command.data.data, value);
            case TABLE -> command.data.table = value;
            case MAPPING -> command.data.mapping = Path.of(value);
            case MODULE -> command.modules.modules.add(value);
            case SET, SET_FILE -> {
                require(value.contains("="), setting, "like ID.NAME=VALUE", value);
                command.modules.settings.put(
                        value.substring(0, value.indexOf('=')), value.substring(value.indexOf('=') + 1));
            }
            case ENV -> command.modules.environment.add(value);
            case SUPPRESSIONS -> command.suppressions = Path.of(value);
            case QUERY -> command.query = value;
            case SINCE -> command.selection.since = value;
            case UNTIL -> command.selection.until = value;
            case FORMAT -> {
                Optional<InputFormat> format = Stream.of(InputFormat.values())
                        .filter(known -> known.toString().equalsIgnoreCase(value))
                        .findFirst();
                require(format.isPresent(), setting, "one of " + List.of(InputFormat.values()), value);
                command.read.format = format.orElseThrow();
            }
            case TIMEZONE -> command.read.zone = value;
            case DATE_ORDER -> command.read.dateOrder = value;
            case ENCODING -> command.read.encoding = value;
            case FIELDS -> command.read.fields = value;
            case PATTERNS -> command.read.patterns = value;
            case YEAR -> {
                require(value.matches("[0-9]{4}"), setting, "a year", value);
                command.read.year = Integer.valueOf(value);
            }
        }
    }

    private static void require(boolean isRight, Setting setting, String expected, String value) {
        if (!isRight) {
            throw new UsageException(setting.key() + " must be " + expected + ", not '" + value + "'.");
        }
    }

    /** Every file besides the alerts that the result depends on. */
    static List<Input> otherFiles(AnalyzeCommand command) {
        List<String> paths = new ArrayList<>(command.modules.environment);
        paths.addAll(command.modules.parameterFiles);
        command.modules.modules.stream().filter(Setting::namesJar).forEach(paths::add);
        paths.addAll(given(command.suppressions));
        paths.addAll(given(command.read.patterns));
        paths.addAll(given(command.data.mapping));
        return paths.isEmpty() ? List.of() : Inputs.of(paths);
    }
}
