package dev.kagari.cli;

import dev.kagari.api.tooling.ProviderInfo;
import dev.kagari.api.wiring.Setting;
import dev.kagari.cli.text.JsonObject;
import dev.kagari.cli.text.JsonOutput;
import dev.kagari.cli.text.TerminalText;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "providers", description = "List each provider that is found, with its settings.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class ProvidersCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Print them as JSON.")
    boolean json;

    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = spec.commandLine().getOut();
        List<ProviderInfo> providers = saves.tooling().providers();
        if (json) {
            out.println(JsonOutput.compact(
                    providers.stream().map(ProvidersCommand::toJson).toList()));
            return 0;
        }
        for (ProviderInfo provider : providers) {
            out.println(TerminalText.line("%-10s %-16s %s"
                    .formatted(provider.kind(), provider.name(), provider.description())
                    .strip()));
            for (Setting<?> setting : provider.settings()) {
                out.println(TerminalText.line(
                        "%13s%-14s %s%s".formatted("", setting.name(), setting.description(), need(setting))));
            }
        }
        return 0;
    }

    private static String need(Setting<?> setting) {
        if (setting.byDefault() == null) {
            return " Required.";
        }
        return setting.secret() || setting.byDefault().equals("") ? "" : " Default: " + setting.byDefault() + ".";
    }

    private static Object toJson(ProviderInfo provider) {
        return new JsonObject()
                .with("kind", provider.kind())
                .with("name", provider.name())
                .with("description", provider.description())
                .with("origin", provider.origin())
                .with(
                        "settings",
                        provider.settings().stream()
                                .map(ProvidersCommand::toJson)
                                .toList())
                .toMap();
    }

    private static Object toJson(Setting<?> setting) {
        return WiringSchema.valueOf(setting)
                .with("name", setting.name())
                .with("description", setting.description())
                .with("required", setting.byDefault() == null)
                .with("secret", setting.secret())
                .toMap();
    }
}
