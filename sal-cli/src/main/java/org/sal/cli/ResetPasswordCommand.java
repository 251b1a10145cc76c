package org.sal.cli;

import java.io.IOException;
import java.util.concurrent.Callable;
import org.sal.api.SalException;
import org.sal.storage.state.AuditTrail;
import org.sal.storage.state.StateDatabase;
import org.sal.storage.state.Users;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "reset-password",
        sortOptions = false,
        description = "Gives a user of the server a new one-time password. The server may be running.")
final class ResetPasswordCommand implements Callable<Integer> {
    @Parameters(paramLabel = "USER", arity = "0..1", description = "Default: admin.")
    String user = Users.FIRST;

    @Mixin
    DataArguments data = new DataArguments();

    @Override
    public Integer call() throws IOException {
        if (!StateDatabase.existsIn(data.folder())) {
            throw new SalException("no server has run on " + data.folder() + ", so it has no users.");
        }
        Page page = new Page(Terminal.output());
        try (StateDatabase database = StateDatabase.open(data.folder())) {
            page.paragraph("", "Log in as " + user + " with the one-time password " + new Users(database).reset(user));
            new AuditTrail(database).add("(command line)", "", "sal reset-password", 200, user);
        }
        page.flush();
        return 0;
    }
}
