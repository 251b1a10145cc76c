package org.sal.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

class LayoutTest {
    private static final JavaClasses OURS = new ClassFileImporter()
            .importPackages(
                    "org.sal.api",
                    "org.sal.cee",
                    "org.sal.formats",
                    "org.sal.engine",
                    "org.sal.storage",
                    "org.sal.modules",
                    "org.sal.web",
                    "org.sal.cli");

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
