package dev.kagari.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.kagari.api.SaveFile;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import dev.kagari.api.Value;
import dev.kagari.api.state.Moment;
import dev.kagari.cli.text.TerminalText;
import dev.kagari.json.ValueJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "inspect", description = "Show what a save file holds.")
@SuppressWarnings("NullAway.Init") // picocli fills in the fields.
final class InspectCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "An exported save, or a file of a data folder.")
    Path file;

    @Option(names = "--thumbnail", paramLabel = "PNG", description = "Write the save's thumbnail to this file.")
    @Nullable
    Path thumbnailFile;

    // For the wiring's key. The rest is accepted so that a script can give every command the same options.
    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        SaveFile found = saves.builder().inspect(file);
        if (found instanceof SaveFile.Unreadable unreadable) {
            TerminalText.report(
                    spec.commandLine().getErr(),
                    file + ": " + unreadable.problem().describe());
            return Main.FAILED;
        }
        SlotInfo info = found instanceof SaveFile.StateSave state ? show(state) : show((SaveFile.StorySave) found);
        if (thumbnailFile != null) {
            write(info.thumbnail(), thumbnailFile);
        }
        return 0;
    }

    private void show(int formatVersion, SlotInfo info) {
        row("Format", "Kagari " + formatVersion);
        row("Saved", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(info.time()));
        row("Last line", TerminalText.spoken(info.speaker(), info.text()));
        row("Thumbnail", info.thumbnail() == null ? "none" : Thumbnail.WIDTH + "x" + Thumbnail.HEIGHT);
    }

    private SlotInfo show(SaveFile.StateSave save) throws IOException {
        show(save.formatVersion(), save.info());
        Moment moment = save.history().current();
        row("Name", save.info().name());
        row("Title", moment.title());
        row("Playthrough", save.playthrough());
        row("Origin", save.origin().isEmpty() ? "kagari" : save.origin());
        row("Schema", save.schemaVersion());
        row("History", save.history().undoable() + " to undo, " + save.history().redoable() + " to redo");
        row("Backlog", save.backlog().size());
        show("Variables", moment.variables());
        show("Parts", moment.parts());
        return save.info();
    }

    private void show(String label, Map<String, Value> values) throws IOException {
        row(label, values.size());
        for (var value : values.entrySet()) {
            row("", value.getKey() + " = " + new String(ValueJson.TAGGED.toBytes(value.getValue()), UTF_8));
        }
    }

    private SlotInfo show(SaveFile.StorySave save) throws IOException {
        show(save.formatVersion(), save.info());
        row("Engine", save.engine());
        row("Script hash", save.scriptHash());
        row("Playthrough", save.playthrough());
        row("Entry", Objects.requireNonNullElse(save.entry(), "the story's beginning"));
        row("Seed", save.seed());
        row("Steps", save.steps());
        row("Selections", save.selections().size());
        for (int i = 0; i < save.selections().size(); i++) {
            row("", (i + 1) + ". " + save.selections().get(i));
        }
        show("Variables", save.variables());
        return save.info();
    }

    private void write(@Nullable Thumbnail thumbnail, Path png) throws IOException {
        if (thumbnail == null) {
            throw new IOException(file + " has no thumbnail. Only a game that supplies pictures saves them.");
        } else if (Files.exists(png) && Files.isSameFile(png, file)) {
            throw new IllegalArgumentException("The thumbnail would replace the save. Give it a name of its own.");
        }
        try {
            Files.write(png, thumbnail.png());
        } catch (IOException e) {
            throw new IOException("Could not write " + png + ". Check that its folder exists and can be written.", e);
        }
    }

    private void row(String label, Object value) {
        spec.commandLine().getOut().println(TerminalText.line("%-12s %s".formatted(label, value)));
    }
}
