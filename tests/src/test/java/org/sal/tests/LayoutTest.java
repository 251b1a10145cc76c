package org.sal.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private static final JavaClasses OURS = new ClassFileImporter()
            .importPaths(Stream.of(
                            "sal-core/api",
                            "sal-core/formats",
                            "sal-core/engine",
                            "sal-core/opencl",
                            "sal-core/mapreduce",
                            "sal-storage",
                            "sal-modules",
                            "sal-web",
                            "sal-cli")
                    .map(part -> Project.ROOT.resolve(part + "/target/classes"))
                    .toList());

    @Test
    void eachPartUsesOnlyThoseBelowIt() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("api")
                .definedBy("org.sal.api..")
                .layer("formats")
                .definedBy("org.sal.formats..", "org.sal.cee..")
                .layer("engine")
                .definedBy("org.sal.engine..")
                .layer("storage")
                .definedBy("org.sal.storage..")
                .layer("modules")
                .definedBy("org.sal.modules..")
                .layer("web")
                .definedBy("org.sal.web..")
                .layer("cli")
                .definedBy("org.sal.cli..")
                .layer("opencl")
                .definedBy("org.sal.opencl..")
                .layer("mapreduce")
                .definedBy("org.sal.mapreduce..")
                .whereLayer("opencl")
                .mayOnlyAccessLayers("api", "engine")
                .whereLayer("mapreduce")
                .mayOnlyAccessLayers("api", "formats", "engine", "storage")
                .whereLayer("formats")
                .mayOnlyAccessLayers("api")
                .whereLayer("engine")
                .mayOnlyAccessLayers("api", "formats")
                .whereLayer("storage")
                .mayOnlyAccessLayers("api", "formats", "engine")
                .whereLayer("modules")
                .mayOnlyAccessLayers("api")
                .whereLayer("web")
                .mayOnlyAccessLayers("api", "formats", "engine", "storage")
                .whereLayer("cli")
                .mayOnlyAccessLayers("api", "formats", "engine", "storage")
                .check(OURS);
    }

    @Test
    void theApiNeedsOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("org.sal.api..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("org.sal.api..", "java..", "org.jspecify..")
                .check(OURS);
    }
}
