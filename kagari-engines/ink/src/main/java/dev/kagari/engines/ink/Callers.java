package dev.kagari.engines.ink;

import com.bladecoder.ink.runtime.RTObject;
import dev.kagari.api.story.Draw;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A term for each call in a story, by which a draw in a function is told from those of its other calls. */
final class Callers {
    private final Map<InstructionPosition, String> terms = new HashMap<>();
    private final Set<String> all = new HashSet<>();

    void add(InstructionPosition call) {
        String term = describe(call);
        terms.put(call, term);
        all.add(term);
    }

    /** Empty where there is no call, and for a tunnel that is given nothing. */
    String termOf(InstructionPosition call) {
        return terms.getOrDefault(call, "");
    }

    boolean has(String term) {
        return all.contains(term);
    }

    /** By its statement, which a patch elsewhere does not change. */
    private static String describe(InstructionPosition call) {
        List<RTObject> content = call.container().getContent();
        RTObject divert = content.get(call.index());
        if (CompilerPatterns.isFunctionCall(divert)) {
            Draw.Id sum = AuthoredText.idOfDraw('c', content, call.index());
            return AuthoredText.code(sum.shape() + "." + sum.details() + CompilerPatterns.targetOf(divert));
        }
        int start = CompilerPatterns.startOfStatement(content, call.index());
        return start == call.index()
                ? ""
                : AuthoredText.code(CompilerPatterns.term(content.subList(start, call.index() + 1)));
    }
}
