package dev.kagari.acceptance.generated;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A statement or expression of ink, as source and as what the compiler makes of it. */
record InkCode(String source, List<Object> compiled) {
    static InkCode of(String source, Object... compiled) {
        var flat = new ArrayList<Object>();
        for (Object item : compiled) {
            flat.addAll(item instanceof InkCode code ? code.compiled : List.of(item));
        }
        return new InkCode(source, flat);
    }

    static InkCode number(int value) {
        return of(String.valueOf(value), value);
    }

    static InkCode variable(String name) {
        return of(name, Map.of("VAR?", name));
    }

    static InkCode binary(InkCode left, String operator, InkCode right) {
        return of(left.source + " " + operator + " " + right.source, left, right, operator);
    }

    static InkCode text(String text) {
        return of(text, "^" + text);
    }

    static InkCode line(InkCode content) {
        return of(content.source, content, "\n");
    }

    static InkCode assign(String name, InkCode value) {
        var store = new TreeMap<String, Object>(Map.of("VAR=", name, "re", true));
        return of("~ " + name + " = " + value.source, "ev", value, "/ev", store);
    }

    static InkCode conditional(InkCode condition, InkCode content) {
        var rejoin = new InkContainer.Rejoin();
        InkContainer branch = new InkContainer().named("b");
        branch.content.addAll(content.compiled);
        branch.add(new InkContainer.Reference("->", rejoin));
        InkContainer test = InkContainer.of(divertIfTrue(branch)).with(branch);
        return of("{" + condition.source + ":" + content.source + "}", "ev", condition, "/ev", test, rejoin);
    }

    static InkCode sequence(List<String> texts) {
        var rejoin = new InkContainer.Rejoin();
        InkContainer sequence = InkContainer.of("ev", "visit", texts.size() - 1, "MIN", "/ev");
        sequence.flags = InkContainer.COUNT_VISITS | InkContainer.COUNT_AT_START_ONLY;
        for (int i = 0; i < texts.size(); i++) {
            InkContainer branch = InkContainer.of("pop", "^" + texts.get(i), new InkContainer.Reference("->", rejoin));
            sequence.add("ev", "du", i, "==", "/ev", divertIfTrue(branch)).with(branch.named("s" + i));
        }
        return of("{" + String.join("|", texts) + "}", sequence.add(rejoin));
    }

    /** Offers {@code [text]}, which is not printed when it is taken. */
    static InkCode bracketedOption(String text, InkCode condition, boolean sticky, InkContainer body) {
        body.add("\n");
        Object point = choicePoint(body, 4, condition, sticky);
        return of("[" + text + "]", "ev", "str", "^" + text, "/str", condition, "/ev", point);
    }

    /** Offers start content, which the menu and the body both call, with a way back in {@code $r}. */
    static InkCode echoedOption(String text, InkCode condition, boolean sticky, InkContainer body) {
        var back = new TreeMap<String, Object>(Map.of("->", "$r", "var", true));
        InkContainer start = InkContainer.of("^" + text, back).named("s");
        InkContainer inMenu = new InkContainer().named("$r1");
        InkContainer inBody = new InkContainer().named("$r2");
        var call = new InkContainer.Reference("->", start);
        Map<String, String> keep = Map.of("temp=", "$r");
        body.add("ev", new InkContainer.Reference("^->", inBody), "/ev", keep, call, inBody, "\n");
        InkContainer offer =
                InkContainer.of("ev", new InkContainer.Reference("^->", inMenu), keep, "str", call, inMenu, "/str");
        offer.content.addAll(condition.compiled);
        return of(
                text, offer.add("/ev", choicePoint(body, 2, condition, sticky)).with(start));
    }

    static InkCode fallback(InkContainer body) {
        body.add("\n");
        return of("->", choicePoint(body, 8, of(""), false));
    }

    private static Object choicePoint(InkContainer body, int kind, InkCode condition, boolean sticky) {
        int flags = kind | (condition.compiled.isEmpty() ? 0 : 1) | (sticky ? 0 : 16);
        return new InkContainer.Reference("*", body, Map.of("flg", flags));
    }

    private static Object divertIfTrue(InkContainer target) {
        return new InkContainer.Reference("->", target, Map.of("c", true));
    }
}
