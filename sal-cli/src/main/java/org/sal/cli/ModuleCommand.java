package org.sal.cli;

import java.io.IOException;
import org.sal.api.AnalysisModule;
import org.sal.api.Parameter;
import picocli.CommandLine.Command;

@Command(name = "module", synopsisSubcommandLabel = "COMMAND", description = "Shows the modules.")
final class ModuleCommand {
    @Command(name = "list", description = "Lists the modules and their parameters.")
    int list() throws IOException {
        Page page = new Page(Terminal.output());
        for (AnalysisModule module : Installation.modules().all()) {
            page.heading("", module.id());
            page.paragraph("  ", module.description());
            for (Parameter<?> parameter : module.parameters()) {
                page.paragraph("  --set ", module.id() + "." + parameter.name() + "=" + parameter.defaultText());
                page.paragraph("        ", parameter.description() + " Takes " + parameter.expected() + ".");
            }
            page.blankLine();
        }
        page.flush();
        return 0;
    }
}
