package dev.kagari.cli;

import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "login", description = "Sign this device in to the player's Dropbox, Google Drive or OneDrive.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class LoginCommand implements Callable<Integer> {
    @Parameters(paramLabel = "BACKEND", description = "Its name in the wiring, or its type if no other has it.")
    String backend;

    @Option(names = "--no-browser", description = "Only print the address to open.")
    boolean noBrowser;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        saves.namedBuilder().signIn(backend, this::show);
        spec.commandLine().getOut().println("Signed in.");
        return 0;
    }

    private void show(URI page) {
        PrintWriter out = spec.commandLine().getOut();
        out.println("To sign in, open this address in a browser on this machine:");
        out.println(page.toASCIIString());
        // A plugin's address is not trusted to be a page: the system would open a program just as well.
        if (!noBrowser && ("https".equals(page.getScheme()) || "http".equals(page.getScheme()))) {
            try {
                new ProcessBuilder(opener(page.toASCIIString()))
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .getOutputStream()
                        .close();
            } catch (IOException e) {
                TerminalText.report(
                        spec.commandLine().getErr(), "No browser could be started. Open the address yourself.");
            }
        }
    }

    /** Through no shell, which would split the address at its ampersands. */
    private static List<String> opener(String address) {
        String system = System.getProperty("os.name", "");
        if (system.startsWith("Windows")) {
            return List.of("rundll32", "url.dll,FileProtocolHandler", address);
        }
        return List.of(system.startsWith("Mac") ? "open" : "xdg-open", address);
    }
}
