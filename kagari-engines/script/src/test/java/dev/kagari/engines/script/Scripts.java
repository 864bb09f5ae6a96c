package dev.kagari.engines.script;

import dev.kagari.api.Option;
import dev.kagari.api.Value;
import dev.kagari.api.story.Effect;
import dev.kagari.api.story.Host;
import dev.kagari.api.story.Opening;
import dev.kagari.api.story.Run;
import dev.kagari.api.story.Step;
import dev.kagari.api.story.Story;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Compiles scripts from text, and runs them with no core. */
final class Scripts {
    static final Host SILENT = new Host() {
        @Override
        public Optional<Value> call(Request request) {
            return Optional.empty();
        }

        @Override
        public void emit(Effect effect) {}
    };

    private Scripts() {}

    static Story compile(Path folder, String source) throws IOException {
        return new ScriptEngine().read(Files.writeString(folder.resolve("main.kagari"), source));
    }

    /** A script whose entry has this body; other items come after {@code @@}. */
    static String scene(String bodyAndItems) {
        String[] parts = (bodyAndItems + "@@").split("@@", -1);
        return "#[entry] fn Main() { " + parts[0] + " }\n" + parts[1];
    }

    static Run start(Story story, long seed, Value... arguments) {
        return story.start(story.resolve(new Opening(seed, null, List.of(arguments), Map.of(), Map.of())), SILENT);
    }

    /** Plays to the end, taking each choice's last option and answering "Ann". */
    static String transcript(Run run) {
        var shown = new ArrayList<String>();
        for (Step step = run.advance(); !(step instanceof Step.End); step = run.advance()) {
            if (step instanceof Step.Line line) {
                shown.add(line.speaker() == null ? line.text() : line.speaker() + ": " + line.text());
            } else if (step instanceof Step.Choice choice) {
                shown.add(choice.options().stream().map(Option::text).toList().toString());
                run.choose(choice.options().size() - 1);
            } else {
                run.answer("Ann");
            }
        }
        return String.join(" / ", shown);
    }
}
