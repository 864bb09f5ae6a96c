package dev.kagari.cli;

import dev.kagari.api.Kagari;
import dev.kagari.api.SaveFile;
import dev.kagari.api.SlotInfo;
import dev.kagari.api.Thumbnail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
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

    // Accepted so that a script can give every command the same options.
    @Mixin
    SaveOptions saves;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() throws IOException {
        SaveFile found = Kagari.inspect(file);
        if (found instanceof SaveFile.Unreadable unreadable) {
            Main.report(
                    spec.commandLine().getErr(),
                    file + ": " + unreadable.problem().describe());
            return Main.FAILED;
        }
        var save = (SaveFile.StorySave) found;
        SlotInfo info = save.info();
        row("Format", "Kagari " + save.formatVersion());
        row("Saved", DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(info.time()));
        row("Last line", Plain.spoken(info.speaker(), info.text()));
        row("Thumbnail", info.thumbnail() == null ? "none" : Thumbnail.WIDTH + "x" + Thumbnail.HEIGHT);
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
        row("Variables", save.variables().size());
        for (var variable : save.variables().entrySet()) {
            row("", variable.getKey() + " = " + Replies.json(Replies.value(variable.getValue())));
        }
        if (thumbnailFile != null) {
            write(info.thumbnail(), thumbnailFile);
        }
        return 0;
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
        spec.commandLine().getOut().println(Plain.line("%-12s %s".formatted(label, value)));
    }
}
