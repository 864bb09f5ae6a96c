package dev.kagari.engines.script.run;

import static dev.kagari.api.backport.Streams.toImmutableList;

import dev.kagari.api.story.Site;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The instructions of a program that make steps, in the order in which each function has them. */
final class ScriptSites {
    private final List<Site> all = new ArrayList<>();
    private final IdentityHashMap<Instruction, Integer> indexes = new IdentityHashMap<>();

    ScriptSites(Program program) {
        List<String> answers = program.routines().stream()
                .flatMap(routine -> comparedTexts(routine.code).stream())
                .distinct()
                .collect(toImmutableList());
        for (Routine routine : program.routines()) {
            for (Instruction instruction : routine.code) {
                if (instruction.operand() instanceof Instruction.Say say
                        && !say.wording().isEmpty()) {
                    add(
                            instruction,
                            Site.line(routine.path, say.speaker(), say.wording().replace("{}", "…"))
                                    .writtenAs(say.written().strip()));
                } else if (instruction.operand() instanceof Instruction.Menu menu) {
                    List<String> options = menu.arms().stream()
                            .map(arm -> Objects.requireNonNullElse(arm.text(), "…"))
                            .collect(toImmutableList());
                    add(instruction, Site.choice(routine.path, options));
                } else if (instruction.operand() instanceof Instruction.Ask ask) {
                    String id = ask.id().substring(routine.path.length() + 1);
                    add(
                            instruction,
                            new Site(
                                    Site.Kind.QUESTION,
                                    routine.path,
                                    null,
                                    id,
                                    answers,
                                    ask.written().strip()));
                }
            }
        }
    }

    List<Site> all() {
        return List.copyOf(all);
    }

    List<Integer> of(Instruction instruction) {
        Integer index = indexes.get(instruction);
        return index == null ? List.of() : List.of(index);
    }

    private void add(Instruction instruction, Site site) {
        indexes.put(instruction, all.size());
        all.add(site);
    }

    /** The texts that stand on either side of a comparison, any of which may be a password. */
    private static List<String> comparedTexts(Instruction[] code) {
        return IntStream.range(0, code.length - 2)
                .filter(i -> code[i].op() == Op.PUSH && code[i].operand() instanceof String)
                .filter(i -> code[i + 1].op() == Op.COMPARE || code[i + 2].op() == Op.COMPARE)
                .mapToObj(i -> (String) code[i].operand())
                .collect(toImmutableList());
    }
}
